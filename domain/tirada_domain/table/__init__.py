"""The state of a table: the world, which rewinds, and the ledger, which does not."""
