"""d20 combat: 3.5, Iron Heroes and D&D Lite."""
