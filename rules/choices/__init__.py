"""What may be done and what it would risk: one legality check, and all that asks it."""
