"""Exact odds, and how combatants play by themselves."""
