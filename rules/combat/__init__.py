"""The steps of a fight that every ruleset shares."""
