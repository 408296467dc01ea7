"""Exports runs as files: an HTML replay page, an animated GIF or a CSV table."""

__all__: list[str] = []
