"""The saved profiles, in one JSON file."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import data_dir, read_text, write_atomically
from playground.models.profile import Profile
from playground.models.tools import tools_of
from playground.secrets import forget_secret

_FORMAT, _VERSION = "stream-playground-profiles", 1
# Not every "…key" or "…token": prompt_cache_key and stop_token are plain settings.
_SECRET_FIELD = re.compile(
    r"(.*(api|access|auth|secret)[-_]?)?(key|token)|.*(secret|password|authorization)", re.I
)


def _path() -> Path:
    return data_dir() / "profiles.json"


def load_profiles() -> list[Profile]:
    path = _path()
    if not os.path.exists(path):
        return []
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["version"] <= _VERSION:
            return [_profile(entry) for entry in stored["profiles"]]
    except json.JSONDecodeError as error:
        cause = str(error)
    except InputError as error:
        cause = error.message
    except (KeyError, TypeError, ValueError, RecursionError):
        cause = Phrase("it is not a list of profiles")
    else:
        raise InputError(
            Phrase("{file} was saved by a newer Stream Playground. Update it.", file=str(path))
        )
    raise InputError(
        Phrase("{file} is damaged ({cause}). Mend or delete it.", file=str(path), cause=cause)
    )


def _profile(entry: dict[str, Any]) -> Profile:
    values: dict[str, Any] = {"tools": tools_of({**entry}.get("tools", []))}
    for name, default in asdict(Profile()).items():
        if name in values:
            continue
        values[name] = entry.get(name, default)
        if not isinstance(values[name], (int, float) if name == "timeout_s" else type(default)):
            raise InputError(Phrase("{key} has a value of the wrong kind", key=name))
    return Profile(**values)


def find_profile(name: str) -> Profile:
    profiles = load_profiles()
    for profile in profiles:
        if profile.name.casefold() == name.casefold():
            return profile
    names = ", ".join(profile.name for profile in profiles) or Phrase("none")
    raise InputError(Phrase("No profile is called {name}. Saved: {names}", name=name, names=names))


def save_profile(profile: Profile, *, replacing: str = "") -> None:
    """Saves a profile. Rereads the file first, since it may have changed or become unreadable."""
    check_storable(profile)
    others = [each for each in load_profiles() if each.name not in (profile.name, replacing)]
    _write(sorted([*others, profile], key=lambda each: each.name.casefold()))


def delete_profile(name: str) -> None:
    """Deletes a profile, and also its key unless another profile uses the same server."""
    profiles = load_profiles()
    kept = [each for each in profiles if each.name != name]
    _write(kept)
    with suppress(InputError):  # a URL spoilt by hand has no key
        unused = {each.secret_name for each in profiles} - {each.secret_name for each in kept}
        for secret_name in unused:
            forget_secret(secret_name)


def _write(profiles: Sequence[Profile]) -> None:
    stored = {"format": _FORMAT, "version": _VERSION, "profiles": [asdict(p) for p in profiles]}
    write_atomically(_path(), json.dumps(stored, ensure_ascii=False, indent=2) + "\n")


def check_storable(profile: Profile) -> None:
    profile.check()
    if profile.address.secrets:
        raise InputError(
            Phrase("The URL holds a key or password, and URLs are saved. Move it to the Key field.")
        )
    if _names_a_secret(profile.extra):
        raise InputError(
            Phrase("The extra fields hold a key, and they are saved. Move it to the Key field.")
        )


def _names_a_secret(fields: dict[str, Any]) -> bool:
    return any(
        _names_a_secret(value) if isinstance(value, dict) else _SECRET_FIELD.fullmatch(name)
        for name, value in fields.items()
    )
