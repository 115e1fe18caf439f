"""What can be done now. Buttons show these offers, and an NPC's tactics pick among them."""
