"""Ironclaw, second edition, with the house rules."""
