"""What every command, button and form goes through, from the interaction to the reply."""
