"""Pools, difficulties, opposed rolls and the points that are spent on them."""
