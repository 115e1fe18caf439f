"""Running a campaign, and rolls that change nothing."""
