"""What every game here is made of: campaigns, combatants, encounters and ammunition."""
