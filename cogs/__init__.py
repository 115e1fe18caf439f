"""Discord: commands, cards, buttons, pictures and the one road they all take."""
