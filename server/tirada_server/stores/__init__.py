"""Where logs are kept: one interface, over Redis Streams or SQLite."""
