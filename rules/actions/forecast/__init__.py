"""Playing an encounter out on a copy of the campaign, to see how it is likely to go."""
