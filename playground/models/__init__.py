"""Sends questions to models, and manages the profiles that say how to reach them.

Import `client` and `listing` directly. They are not imported here because they load httpx.
"""

from playground.models.conversation import Ending, Question, Turn
from playground.models.presets import PRESETS, key_env_for
from playground.models.profile import APP_APIS, Profile, parse_extra
from playground.models.store import (
    check_storable,
    delete_profile,
    find_profile,
    load_profiles,
    save_profile,
)
from playground.models.tools import Tool

__all__ = [
    "APP_APIS",
    "PRESETS",
    "Ending",
    "Profile",
    "Question",
    "Tool",
    "Turn",
    "check_storable",
    "delete_profile",
    "find_profile",
    "key_env_for",
    "load_profiles",
    "parse_extra",
    "save_profile",
]
