"""What an OpenClaw gateway would send, faults included, and its config in and out."""

from playground.openclaw.config_in import Config, Decision, ImportedConfig, import_config
from playground.openclaw.config_out import Export, export_config, refuse_existing
from playground.openclaw.controls import KEY_HELP, idle_settings
from playground.openclaw.gateway import predict
from playground.openclaw.notices import warnings_for
from playground.openclaw.rules import VERSION

__all__ = [
    "KEY_HELP",
    "VERSION",
    "Config",
    "Decision",
    "Export",
    "ImportedConfig",
    "export_config",
    "idle_settings",
    "import_config",
    "predict",
    "refuse_existing",
    "warnings_for",
]
