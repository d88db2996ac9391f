"""The service around the game. The command line and the wire are public; all else is private."""

__all__: list[str] = []
