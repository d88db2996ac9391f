"""d20 piloting and sector shields."""
