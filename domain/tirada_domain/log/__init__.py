"""The stored form of a table: events, entries and the hash chain."""
