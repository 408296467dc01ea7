"""The settings panel at the left of every mode."""

from playground.ui.panel.catalogue import key_title, value_title
from playground.ui.panel.panel import SettingsPanel

__all__ = ["SettingsPanel", "key_title", "value_title"]
