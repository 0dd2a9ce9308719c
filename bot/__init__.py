"""Riposte on Discord: it turns commands into the rules' terms, and their events into messages."""

__version__ = "0.1.0"
