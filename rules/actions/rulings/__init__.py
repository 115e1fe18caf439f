"""Answers, rulings and undo: all that acts on an earlier entry."""
