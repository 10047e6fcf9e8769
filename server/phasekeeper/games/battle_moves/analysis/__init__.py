"""The odds of a roll, and what the autopilot chooses."""
