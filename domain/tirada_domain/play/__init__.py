"""From a command to its events: offers, steps, and questions that wait."""
