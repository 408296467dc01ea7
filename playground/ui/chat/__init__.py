"""A chat as it stands at one moment of a run."""

from playground.ui.chat.view import ChatView

__all__ = ["ChatView"]
