"""Saving, starting and ending an encounter."""
