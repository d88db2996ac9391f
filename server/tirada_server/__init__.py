"""The service around the game. Its interface is the command line and the wire: all else is private."""

__all__: list[str] = []
