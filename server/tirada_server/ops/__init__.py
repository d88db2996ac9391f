"""The requests of the wire protocol. A module here is found by itself: mark handlers with `op`."""
