"""Dice: how they are written, drawn and scored."""
