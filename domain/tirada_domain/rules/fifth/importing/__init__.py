"""Monsters from 5e-bits JSON, and the spellings of a roster."""
