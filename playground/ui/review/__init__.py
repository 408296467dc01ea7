"""The Review mode: which of the open replies go wrong."""
