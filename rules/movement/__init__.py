"""Moving on the map: what a square costs, and which route to take."""
