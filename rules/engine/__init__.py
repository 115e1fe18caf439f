"""State, transactions, events and dice. Nothing here knows any game."""
