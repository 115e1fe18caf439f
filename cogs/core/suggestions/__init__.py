"""What each kind of option suggests."""
