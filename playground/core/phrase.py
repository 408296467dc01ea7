"""English text that remembers how it was made, so that the window can translate it."""

from typing import Any, Self

__all__ = ["Phrase"]


class Phrase(str):
    """`Phrase("{count} bubbles", count=3)` is the string "3 bubbles".

    The template must be a literal: translations are extracted from the source.
    """

    __slots__ = ("chinese", "template", "values")  # a run may have thousands of findings

    template: str
    values: dict[str, object]
    chinese: str  # the translation, for text from a data file that the catalogue lacks

    def __new__(cls, template: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, template.format(**values) if values else template)
        phrase.template, phrase.values, phrase.chinese = template, values, ""
        return phrase

    @classmethod
    def in_both(cls, english: str, chinese: str) -> Self:
        phrase = cls(english)
        phrase.chinese = chinese
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values
