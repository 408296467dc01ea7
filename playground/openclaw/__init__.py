"""What an OpenClaw gateway would send, faults included, and its config in and out."""

from playground.openclaw.controls import KEY_HELP, idle_settings
from playground.openclaw.rules import VERSION

__all__ = ["KEY_HELP", "VERSION", "idle_settings"]
