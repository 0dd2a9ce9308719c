"""Attachments in and out, as bytes. Nothing here knows Discord."""
