"""Wounds, conditions, standing modifiers and time."""
