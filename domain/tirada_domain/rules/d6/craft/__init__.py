"""Vehicles and starships (D6-37 to D6-42)."""
