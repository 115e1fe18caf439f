"""The map, its walls and its doors."""
