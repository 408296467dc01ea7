"""Lets the window talk to a model, adding each reply to the session as it streams in."""

from playground.app.asking.conversation import Asking
from playground.app.asking.demo import demo_profile, is_demo

__all__ = ["Asking", "demo_profile", "is_demo"]
