"""The game itself. Nothing here knows of Discord, files or the clock."""
