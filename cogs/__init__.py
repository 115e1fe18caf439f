"""Discord. Each module here is a cog, with its commands and its buttons; `core` is what they share."""
