"""The local table: the real bot on a simulated Discord, for demos, scripts and tests."""
