"""The odds of an exchange."""
