"""What the worst-case benchmark plays."""
