"""A bot's calls as a workspace keeps them."""

from typing import Any, get_args, get_type_hints

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Notice, Past
from playground.lanes.given_calls import checked_calls
from playground.settings import Settings
from playground.simulation import Observed, Refused
from playground.watch.refusals import MEANINGS, notice_of

_REFUSAL = {"kind": str, "reason": str, "count": int, "t": int}


def observed_dict(observed: Observed) -> dict[str, Any]:
    return {
        "name": observed.name,
        "settings": observed.settings.to_dict(),
        "calls": [call._asdict() for call in observed.calls],
        "refusals": [_refusal_dict(notice) for notice in observed.notices],
        "refused": [each._asdict() for each in observed.refused],
    } | ({"past": observed.past} if observed.past else {})


def _refusal_dict(notice: Notice) -> dict[str, Any]:
    """Stores a refusal's values, not its sentence, so that it can be shown in any language."""
    values = notice.message.values if isinstance(notice.message, Phrase) else {}
    reason, count = values.get("reason", notice.message), values.get("count", 1)
    names = {key: str(values[key]) for key in ("method", "service") if key in values}
    return {"kind": notice.kind, "reason": reason, "count": count, "t": notice.t} | names


def observed_from(given: object) -> Observed:
    if not isinstance(given, dict) or not isinstance(given.get("calls"), list):
        raise InputError(Phrase('"{key}" must be a list', key="calls"))
    for key in ("refusals", "refused"):
        if not isinstance(given.get(key, []), list):
            raise InputError(Phrase('"{key}" must be a list', key=key))
    return Observed(
        checked_calls(given["calls"]),
        Settings.from_dict(given.get("settings", {})),
        str(given.get("name", ""))[:80],
        tuple(map(_notice, given.get("refusals", []))),
        given["past"] if given.get("past") in get_args(Past) else "",
        tuple(map(_refused, given.get("refused", []))),
    )


def _notice(given: Any) -> Notice:
    is_whole = isinstance(given, dict) and all(type(given.get(k)) is v for k, v in _REFUSAL.items())
    if not is_whole or given["kind"] not in MEANINGS or abs(given["t"]) > 2**40:
        raise InputError(Phrase("a refusal needs a known kind, a reason, a count and t"))
    names = str(given.get("method", "")), str(given.get("service", "Telegram"))
    return notice_of(given["kind"], given["reason"], given["count"], given["t"], *names)


def _refused(given: Any) -> Refused:
    kinds = get_type_hints(Refused)
    if not isinstance(given, dict) or any(type(given.get(k)) is not v for k, v in kinds.items()):
        raise InputError(Phrase("a refused call needs {keys}", keys=", ".join(kinds)))
    return Refused(*(given[key] for key in kinds))
