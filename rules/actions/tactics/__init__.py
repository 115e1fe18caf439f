"""Tactics: choosing among the offers for someone whom nobody is playing."""
