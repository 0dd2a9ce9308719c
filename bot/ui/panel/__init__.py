"""The private panel from which a turn, an interrupt or a queued turn is played by thumb."""
