"""Predicts what an OpenClaw gateway sends, faults included, and reads and writes its config."""

from playground.rules.openclaw.config.checking import Config, ConfigReport, import_config
from playground.rules.openclaw.config.patching import patch_config
from playground.rules.openclaw.config.reading import Decision
from playground.rules.openclaw.config.writing import export_config, refuse_existing
from playground.rules.openclaw.controls import idle_settings
from playground.rules.openclaw.gateway import FEATURES, predict, refusal
from playground.rules.openclaw.notices import FATAL_KINDS, warnings_for
from playground.rules.openclaw.rules import PROFILES, VERSION

__all__ = [
    "FATAL_KINDS",
    "FEATURES",
    "PROFILES",
    "VERSION",
    "Config",
    "ConfigReport",
    "Decision",
    "export_config",
    "idle_settings",
    "import_config",
    "patch_config",
    "predict",
    "refusal",
    "refuse_existing",
    "warnings_for",
]
