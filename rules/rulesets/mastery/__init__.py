"""The `mastery` rules, in feet: compatible with Song of Heroic Lands."""
