"""Star Wars D6."""
