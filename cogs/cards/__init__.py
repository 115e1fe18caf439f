"""Cards: what the viewer filter lets through, set out for Discord."""
