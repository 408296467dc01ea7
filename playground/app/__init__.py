"""Qt-free state and use cases."""

__all__: list[str] = []
