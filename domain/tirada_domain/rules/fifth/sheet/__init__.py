"""What is written on a character sheet, and the form that fills it in."""
