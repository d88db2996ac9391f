"""What crosses the network: HTTP, websockets, and the frames on them."""
