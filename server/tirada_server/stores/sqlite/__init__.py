"""The embedded store: one SQLite file, served by one process."""
