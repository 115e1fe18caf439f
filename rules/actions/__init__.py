"""Everything that someone can do, one module to a subject."""
