"""The goals as the window holds them, and what the heat map shows."""

from dataclasses import dataclass

from playground.tuning import FIGURES, SEARCHED, Goals
from playground.tuning.goals import AIMS, SHARES
from playground.tuning.points import Over

STORED_AS = "tune"  # the key in the preferences
HIGHEST_COST = 1_000_000
MOST_BUBBLES = 1000
LATEST_FIRST_TEXT_MS = 600_000


@dataclass
class TuningOptions:
    """The options of the Tune mode. A goal keeps its number while it is switched off."""

    limit_bubbles: bool = True
    bubbles: int = 6
    limit_first_text: bool = False
    first_text_ms: int = 3000
    limit_reader_wait: bool = False
    reader_wait_ms: int = 3000
    limit_cost: bool = False
    cost: float = 0.05
    no_split_code: bool = False
    clean_cuts: bool = False
    few_findings: bool = True
    locked: tuple[str, ...] = ()
    over: Over = "p95"
    aim: str = "reader-wait"
    allow_preview: bool = True
    metric: str = "reader_wait_ms"
    x_key: str = "block.min_chars"
    y_key: str = "block.max_chars"

    @classmethod
    def restored(cls, stored: object) -> "TuningOptions":
        """Builds options from `stored`, using the default for any value that is not valid."""
        options = cls()
        allowed = {
            "bubbles": range(1, MOST_BUBBLES + 1),
            "first_text_ms": range(1, LATEST_FIRST_TEXT_MS + 1),
            "reader_wait_ms": range(1, LATEST_FIRST_TEXT_MS + 1),
            "over": tuple(SHARES),
            "aim": tuple(AIMS),
            "metric": FIGURES,
            "x_key": SEARCHED,
            "y_key": SEARCHED,
        }
        for name, value in stored.items() if isinstance(stored, dict) else ():
            if name == "locked" and isinstance(value, list | tuple):
                options.locked = tuple(key for key in SEARCHED if key in value)
            elif name == "cost" and type(value) in (int, float) and 0 <= value <= HIGHEST_COST:
                options.cost = value
            elif (
                name in vars(options)
                and type(value) is type(getattr(options, name))
                and value in allowed.get(name, (False, True))
            ):
                setattr(options, name, value)
        if options.x_key == options.y_key:
            options.x_key, options.y_key = cls.x_key, cls.y_key
        return options

    @property
    def goals(self) -> Goals:
        return Goals(
            self.bubbles if self.limit_bubbles else None,
            self.first_text_ms if self.limit_first_text else None,
            self.no_split_code,
            self.clean_cuts,
            self.few_findings,
            max_cost=self.cost if self.limit_cost else None,
            max_reader_wait_ms=self.reader_wait_ms if self.limit_reader_wait else None,
            over=self.over,
            aim=AIMS[self.aim],
            allow_preview=self.allow_preview,
        )
