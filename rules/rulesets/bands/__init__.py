"""The `bands` rules, in metres: five range bands and a Success Target."""
