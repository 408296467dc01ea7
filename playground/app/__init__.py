"""Holds the window's state and the actions that change it, without importing Qt."""

__all__: list[str] = []
