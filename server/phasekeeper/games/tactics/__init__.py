"""Tactical exchanges: both sides declare a tactic blind, and one roll each is both offense and defense."""
