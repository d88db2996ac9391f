"""Characters as people write them: stat blocks, and the spellings of a roster."""
