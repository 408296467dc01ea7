"""Runs as files to take away: a replay page and a table."""

__all__: list[str] = []
