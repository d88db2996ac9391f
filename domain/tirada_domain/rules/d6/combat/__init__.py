"""A fight, from initiative to wounds."""
