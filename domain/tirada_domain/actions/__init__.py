"""The actions that every table has, whatever its rules."""
