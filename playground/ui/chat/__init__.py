"""Draws a chat as it would look at a given moment of a run."""

from playground.ui.chat.chat_view import ChatView

__all__ = ["ChatView"]
