"""The grid: squares, terrain, tokens and the geometry between them."""
