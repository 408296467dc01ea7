"""Everything that has a socket or a clock: the model client, the server and real chats."""

__all__: list[str] = []
