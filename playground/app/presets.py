"""The presets that come with the program, and the user's own."""

from pathlib import Path

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import data_dir, load_settings, presets, save_settings
from playground.formats.bundled import preset_values
from playground.settings import Settings

_NOT_IN_FILE_NAMES = '\\/:*?"<>|'
_LONGEST_NAME = 60


class Presets:
    """Lists, applies and saves presets. Each user preset is a settings file named after it."""

    def __init__(self) -> None:
        self._bundled = presets()
        self.own: dict[str, Settings] = {}
        self.problems: list[str] = []
        for path in sorted(self._folder().glob("*.toml")):
            try:
                self.own[path.stem] = load_settings(path)
            except InputError as error:
                self.problems.append(error.message)

    @staticmethod
    def _folder() -> Path:
        return data_dir() / "presets"

    @property
    def names(self) -> list[str]:
        return list(self._bundled | self.own)

    def applied(self, name: str, settings: Settings) -> Settings:
        """Returns `settings` with the preset `name` applied.

        A bundled preset keeps the channel and the rules. A user's preset replaces every setting.
        """
        if name in self.own:
            return self.own[name]
        return settings.updated(preset_values(self._bundled[name]))

    def matches(self, name: str, settings: Settings) -> bool:
        if name in self.own:
            return self.own[name] == settings
        return preset_values(self._bundled[name]) == preset_values(settings)

    def save(self, name: str, settings: Settings) -> None:
        if not 0 < len(name) <= _LONGEST_NAME or any(
            each in _NOT_IN_FILE_NAMES or each < " " for each in name
        ):
            raise InputError(
                Phrase(
                    "A preset's name needs 1 to {count} characters, and none of {signs}",
                    count=_LONGEST_NAME,
                    signs=" ".join(_NOT_IN_FILE_NAMES),
                )
            )
        if name in self._bundled:
            raise InputError(Phrase("A built-in preset is called {name} already.", name=name))
        save_settings(settings, self._folder() / f"{name}.toml")
        self.own[name] = settings

    def delete(self, name: str) -> None:
        try:
            (self._folder() / f"{name}.toml").unlink(missing_ok=True)
        except OSError as error:
            message = Phrase("cannot delete {name}: {cause}", name=name, cause=error.strerror)
            raise InputError(message) from None
        del self.own[name]
