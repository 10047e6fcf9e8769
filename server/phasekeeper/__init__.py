"""Phasekeeper runs tabletop combat, in Foundry VTT or without it."""
