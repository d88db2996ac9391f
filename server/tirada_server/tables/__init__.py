"""Tables in play: loading them, deciding and appending, and telling whoever is watching."""
