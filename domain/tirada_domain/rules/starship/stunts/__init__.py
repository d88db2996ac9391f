"""The manoeuvres that need a Pilot check (ST-7 to ST-13)."""
