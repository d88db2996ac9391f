"""Characters from files: rosters, stat blocks and our own exports, and the way back out."""
