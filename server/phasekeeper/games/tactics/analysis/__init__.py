"""The odds of an exchange, and what the autopilot declares."""
