"""Everything that someone can do, by subject."""
