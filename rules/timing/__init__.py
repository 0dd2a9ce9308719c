"""Waits, deadlines and dates, as arithmetic. The time is always an argument."""
