"""The game, with no I/O, clock, randomness or async.

`tirada_domain.kit` is the public interface, for rulesets. Every other module is private.
"""

__all__: list[str] = []
