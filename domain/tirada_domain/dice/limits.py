"""How large a formula may be. Each limit lies far above real play."""

MOST_CHARACTERS = 1_000
MOST_NESTING = 32
MOST_DICE = 1_000
MOST_SIDES = 1_000_000

MOST_EXPLOSIONS = 5_000
"""After this many in one roll, dice stop exploding: no refusal may depend on a face.

Fair dice never get there, not even `1000d2!`. With `MOST_CHARACTERS`, it also keeps every total
under the 4,300 digits that Python agrees to print.
"""
