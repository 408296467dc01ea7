"""Bytes from a model's API in, events out. No I/O, so files and sockets share every line."""

__all__: list[str] = []
