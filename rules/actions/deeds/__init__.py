"""What a combatant does in a fight."""
