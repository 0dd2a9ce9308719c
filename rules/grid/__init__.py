"""Geometry: squares, walls, reach and lines. It knows nothing of fighters or game systems."""
