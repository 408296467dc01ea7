"""Previews: a draft message that is edited, a status message for tools, and how each ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from playground.lanes import Reason, Sent, Waits
from playground.rules.openclaw.chunker import GatewayChunker
from playground.rules.openclaw.cutting import Bounds
from playground.rules.openclaw.outbound import SplitOptions, split
from playground.rules.openclaw.replies import send_cuts, whole
from playground.rules.openclaw.request_queue import RequestQueue
from playground.rules.openclaw.rules import GatewayRules
from playground.rules.openclaw.turn import AssistantMessage, GatewayTurn
from playground.rules.openclaw.units import SPACE, VISIBLE, hard_cut

_BACKTICK_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)
_HEADLINE_CHARS = 120
_STATUS_LINES = 8
_STATUS_LINGERS_MS, _STATUS_SHORTEST_MS = 1500, 4000
_SLACK_EDIT_BYTES = 4000
_NEVER = 2**62


class _Growth(NamedTuple):
    """How much of a message the preview has been given, and when."""

    times: Sequence[int]
    ends: Sequence[int]


class _GatewayDraft(NamedTuple):
    number: int
    text: str
    message: AssistantMessage


def preview(turn: GatewayTurn, rules: GatewayRules) -> Sent:
    if rules.settings.preview.mode == "off":
        return Sent()
    return _GatewayPreview(turn, rules).run()


class _GatewayPreview:
    def __init__(self, turn: GatewayTurn, rules: GatewayRules) -> None:
        self._turn, self._rules, self._settings = turn, rules, rules.settings.preview
        self._chat = RequestQueue(rules.settings.channel)
        self._chat.typing_until_ms = turn.ended_ms
        self._channel = rules.profile.key
        # Telegram keeps its draft as the first page. Discord always replaces it.
        self._pages = self._channel in ("telegram", "")
        paged_by_block = self._channel == "telegram" and self._settings.mode == "block"
        limit = self._settings.max_chars if paged_by_block else rules.text_limit
        self._form = SplitOptions.of(rules)._replace(limit=limit)
        self._draft: _GatewayDraft | None = None
        self._status: int | None = None  # its message number
        self._status_ms = 0
        self._status_text = ""
        self._status_lines: list[str] = []

    def run(self) -> Sent:
        turn = self._turn
        for message in turn.messages:
            if self._settings.mode != "progress":
                self._follow(message)
            if message.tools:
                self._show_tools(message)
        if turn.ended_ms is not None:
            self._finish(turn.ended_ms)
        return self._chat.sent()

    def _growth(self, message: AssistantMessage) -> _Growth:
        times, ends = message.times, message.ends
        if self._rules.api == "openai-completions":
            # This adapter holds text back after thinking, and from the start of a code fence.
            if (count := message.deltas_before_thinking) is not None:
                times, ends = times[:count], ends[:count]
            if fence := _BACKTICK_FENCE.search(message.text):
                count = bisect_left(ends, fence.end())
                times, ends = times[: count + 1], ends[:count]
                ends += [max([fence.start(), *ends[-1:]])] * (len(times) - len(ends))
        if self._settings.mode != "block" or self._channel in ("telegram", "slack"):
            return _Growth(times, ends)
        bounds = Bounds(self._settings.min_chars, self._settings.max_chars, "paragraph")
        cuts = list(GatewayChunker(message.text, bounds).stream(ends, 0, len(ends)))
        return _Growth([times[index] for index, _ in cuts], [cut.end for _, cut in cuts])

    def _follow(self, message: AssistantMessage) -> None:
        """Send and edit the draft, at most once in each throttle period, while the text grows."""
        (times, ends), chat, text = self._growth(message), self._chat, message.text
        start = len(text) - len(text.lstrip(SPACE))
        until_ms = message.tools[0].t if message.tools else message.answered_ms
        until_ms = _NEVER if until_ms is None else until_ms
        index = bisect_left(ends, start + max(self._settings.first_chars, 1))
        free_ms, interval_ms, shown = chat.last_ms, self._settings.interval_ms, ""
        while index < len(times) and (at_ms := max(times[index], free_ms)) < until_ms:
            index = bisect_right(times, at_ms, index)
            snapshot = text[start : ends[index - 1]].rstrip(SPACE)
            if is_full := not self._fits(snapshot):
                if not self._pages:
                    return
                snapshot = split(snapshot, self._form, "preview")[0].text
            if snapshot != shown:
                self._show(message, at_ms, snapshot)
                # Text that came while the request stood in the queue follows it at once.
                overdue = index < len(times) and times[index] < chat.last_ms
                free_ms, shown = chat.last_ms + (0 if overdue else interval_ms), snapshot
            elif not is_full:  # only white space has come
                visible = VISIBLE.search(text, ends[index - 1])
                index = bisect_left(ends, visible.end(), index) if visible else len(ends)
            if is_full:
                return
            if len(snapshot) > 20_000:
                # Only without a channel; every edit repeats the text, which must not fill memory.
                index = max(index, bisect_left(ends, len(snapshot) * 9 // 8))

    def _fits(self, text: str) -> bool:
        if self._channel == "slack" and len(text.encode(errors="replace")) > _SLACK_EDIT_BYTES:
            return False
        return len(text) <= self._form.limit

    def _show(self, message: AssistantMessage, at_ms: int, units: str) -> None:
        chat, text, draft = self._chat, message.plain(units), self._draft
        number = draft.number if draft else chat.send(at_ms, text)
        if not draft:
            chat.reasons[number] = Reason("preview", Waits(rate_ms=chat.waits.since(at_ms)))
        elif text != draft.text:
            chat.request(at_ms, "edit", number, text)
        if draft and draft.message is not message:  # its waits were those of the earlier text
            chat.reasons[number] = Reason("preview", Waits())
        self._draft = _GatewayDraft(number, text, message)

    def _show_tools(self, message: AssistantMessage) -> None:
        began_ms = message.tools[0].t
        headline = _headline(message)
        if self._settings.mode == "progress":
            if headline:
                self._set_status(began_ms, f"**{headline}**")
            return
        lines = self._status_lines
        if headline and not self._draft:
            lines.append(f"**Preamble** {headline}")
            self._set_status(began_ms, "\n".join(["**Working**", *lines[-_STATUS_LINES:]]))
        for at_ms, kind, name in message.tools:
            line = f"🛠️ `{' '.join(name[:80].replace('`', ' ').split()) or 'tool'}`"
            recent = lines[-_STATUS_LINES:]
            if kind == "tool_start":
                recent.append(f"{line} *running*")
            elif f"{line} *running*" in recent:
                recent[recent.index(f"{line} *running*")] = line
            lines[:] = recent[-_STATUS_LINES:]
            self._set_status(at_ms, "\n".join(["**Working**", *lines]))
            self._delete_draft(at_ms)

    def _set_status(self, at_ms: int, text: str) -> None:
        if self._status is None:
            self._status = self._chat.send(at_ms, text)
            self._status_ms = self._chat.last_ms
        elif text != self._status_text:
            self._chat.request(at_ms, "edit", self._status, text)
        self._status_text = text

    def _finish(self, ended_ms: int) -> None:
        chat, answer = self._chat, self._turn.answer
        part = whole(answer, ended_ms, "preview" if self._draft else "final") if answer else None
        if part and part.text:
            cuts = split(part.text, self._form, part.block.cause)
            if self._draft and (
                self._pages or (self._channel == "slack" and self._fits(part.text))
            ):
                first, *cuts = cuts
                self._show(part.message, ended_ms, first.text)
                self._draft = None
            send_cuts(chat, [part], cuts, ended_ms, ended_ms)
            self._delete_draft(ended_ms)
        if self._status is not None:
            at_ms = max(ended_ms + _STATUS_LINGERS_MS, self._status_ms + _STATUS_SHORTEST_MS)
            chat.request(at_ms, "delete", self._status)

    def _delete_draft(self, at_ms: int) -> None:
        if self._draft:
            number, self._draft = self._draft.number, None
            self._chat.request(at_ms, "delete", number)


def _headline(message: AssistantMessage) -> str:
    """The text before a tool call on one line, cut to the length of a status line."""
    line = " ".join(message.text[: 10 * _HEADLINE_CHARS].split())
    if len(line) > _HEADLINE_CHARS:
        line = line[: hard_cut(line, 0, _HEADLINE_CHARS - 1)]
        line = f"{line.rpartition(' ')[0] or line}…"
    return message.plain(line)
