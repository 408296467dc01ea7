import tomllib
from pathlib import Path

from playground import load_settings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "settings-v1.toml"


def test_a_released_settings_file_or_preset_opens_with_every_value():
    settings = load_settings(FIXTURE)
    for name, stored in tomllib.loads(FIXTURE.read_text(encoding="utf-8")).items():
        if isinstance(stored, dict):
            assert {key: settings.get(f"{name}.{key}") for key in stored} == stored
        else:
            assert settings.get(name) == stored
