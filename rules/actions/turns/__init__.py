"""The turn order, and what can be done on a turn."""
