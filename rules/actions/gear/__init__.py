"""Quivers, the bench, searching a field, and homebrew."""
