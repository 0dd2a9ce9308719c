"""The screens behind the commands, each with the handlers of its controls."""
