"""What each viewer is shown: panels, and lines of the log."""
