"""2d6 lightsaber duels."""
