"""The rows that a chat shows at one moment, each made when it is first needed."""

import numpy as np

from playground.analysis import Lane, Run
from playground.channels.pricing import charged
from playground.ui import explanations
from playground.ui.chat.message import MessageRow
from playground.ui.chat.replay import ChatReplay
from playground.ui.chat.rows import ChatRow, ChatStyle, Gap, Note, Typing
from playground.ui.chat.why_card import Before, WhyCard
from playground.ui.translate import remark, tr, translate

_ROW_WEIGHT = 80  # a row's frame is about as tall as this many characters
_FRESH_MS = 1000  # how long the final edit stays highlighted if the turn continues
_KEPT_ROWS = 120


class ChatState:
    """Holds what a lane's chat contains at one moment. `ChatLayout` decides how it looks."""

    def __init__(self, run: Run, lane: Lane, prompt: str, earlier: tuple[str, ...] = ()) -> None:
        self.run, self.lane = run, lane
        # Earlier messages, alternating between the user and the bot.
        self.said = [text.strip() for text in (*earlier, prompt)]
        self.replay = ChatReplay(lane)
        self.typing = self.fresh = self.over = False
        self._last_ms = max(run.transcript.last_ms, lane.calls[-1].t if lane.calls else 0)
        self._end_ms = run.end_ms
        self._why_off = "" if lane.calls else _why_off(run, lane)

    def seek(self, at_ms: int) -> bool:
        """Moves to `at_ms`, and returns whether the chat changed."""
        before = self.typing, self.fresh, self.over
        replay, ended = self.replay, self.run.transcript.ended
        changed = replay.seek(at_ms)
        to_come = replay.made < len(replay.calls) or not ended
        self.over = ended and at_ms >= self._last_ms
        self.typing = bool(replay.status) or replay.log.is_typing(at_ms)
        growing = self.lane.name == "preview" and len(replay.shown) > 0
        self.fresh = growing and (to_come or at_ms < min(self._last_ms + _FRESH_MS, self._end_ms))
        return changed or before != (self.typing, self.fresh, self.over)

    @property
    def error(self) -> str:
        error = remark(self.run.transcript.error or "")
        return tr("The turn ended in an error: {error}", error=error) if error and self.over else ""

    @property
    def hint(self) -> str:
        """Why the lane is empty."""
        if self._why_off or self.lane.calls or not self.over or self.error:
            return self._why_off
        if not self.run.transcript.text.strip():
            return tr("The model sent no answer text.")
        return tr("Nothing is sent here with these settings.")


def _why_off(run: Run, lane: Lane) -> str:
    if lane.name != "preview":
        return ""
    if run.settings.channel_limits.preview == "none":
        return tr("This channel cannot edit a message, so it has no preview.")
    if run.settings.preview.mode == "off":
        return tr(
            "The preview is off. Choose a preview mode to see one message grow as it is written."
        )
    return ""


class ChatLayout:
    def __init__(
        self,
        chat: ChatState,
        look: ChatStyle,
        selected: int | None,
        annotated: bool,
        before: Before | None = None,
    ) -> None:
        self._before = before
        self._chat, self._look, self._selected, self._annotated = chat, look, selected, annotated
        self._messages = chat.replay.shown
        self._rows: dict[int, ChatRow] = {}
        self._head: list[ChatRow] = [Gap(look.px(4 if look.skin.avatar else 10))]
        self._head += [
            MessageRow(look, it, mine=at % 2 == 0) for at, it in enumerate(chat.said) if it
        ]
        self.typing = Typing(look, translate(chat.replay.status)) if chat.typing else None
        self._tail: list[ChatRow] = [self.typing] if self.typing else []
        if chat.hint:
            self._tail.append(Note(look, chat.hint))
        if chat.error:
            self._tail.append(Note(look, chat.error, alarming=True))
        self._tail.append(Gap(look.px(8)))
        head = [0, *(len(text) for text in chat.said if text)]
        sizes = np.concatenate((head, chat.replay.sizes, [0] * len(self._tail)))
        self.weights: list[int] = [0, *(sizes + _ROW_WEIGHT).cumsum().tolist()]

    def row(self, row: int) -> ChatRow:
        if row not in self._rows:
            if len(self._rows) > _KEPT_ROWS:  # each cached row keeps its images in memory
                del self._rows[next(iter(self._rows))]
            position = row - len(self._head)
            if position < 0:
                self._rows[row] = self._head[row]
            elif position < len(self._messages):
                self._rows[row] = self._message(position)
            else:
                self._rows[row] = self._tail[position - len(self._messages)]
        return self._rows[row]

    def row_of(self, index: int) -> int | None:
        """Returns the row of the bubble at `index`, or None if it is not in the chat."""
        places = np.flatnonzero(self._chat.lane.log.bubbles_of(self._messages) == index)
        return len(self._head) + int(places[0]) if index >= 0 and len(places) else None

    def _message(self, position: int) -> MessageRow:
        chat, replay, message = self._chat, self._chat.replay, int(self._messages[position])
        history = replay.history(message)
        text = translate(replay.text(message))  # a status is a Phrase; the model's text never is
        index = replay.log.bubble_of(message)
        sent_ms = next((call.t for call in history if call.op == "send"), history[0].t)
        selected = index is not None and index == self._selected
        is_newest = replay.log.written_by(replay.made - 1) == message
        fresh = chat.fresh and len(history) > 1 and is_newest
        row = MessageRow(
            self._look,
            text,
            first=position == 0,
            last=position == len(self._messages) - 1 and not chat.typing,
            time=tr("draft") if history[-1].op == "draft" else explanations.duration(sent_ms),
            edited=explanations.duration(history[-1].t) if history[-1].op == "edit" else "",
            added=len(text) - replay.unchanged(message) if fresh else 0,
            index=index,
            selected=selected,
        )
        if self._annotated:
            row.caption = self._caption(message, index)
            # A bubble from a chat export has no known waits to explain.
            if selected and index is not None and not chat.run.past:
                row.why = WhyCard(
                    self._look, chat.run, index, chat.lane.bubbles[index], self._before
                )
        return row

    def _segments(self, text: str) -> str:
        if not self._look.channel.segments:
            return ""
        count = charged(text, self._look.channel)
        return " · " + (tr("1 segment") if count == 1 else tr("{count} segments", count=count))

    def _caption(self, message: int, index: int | None) -> str:
        chat, replay = self._chat, self._chat.replay
        history = replay.history(message)
        if index is not None and len(history) == 1:
            bubble = chat.lane.bubbles[index]
            if bubble.cause != "preview" and bubble.text == history[0].text:
                return explanations.caption(index, bubble) + self._segments(bubble.text)
        streamed = history[-1].op == "send" and replay.log.is_streamed(message)
        method = explanations.method(chat.run.settings.channel, history[-1].op, streamed=streamed)
        number, count = replay.rank(message)
        if count > 1:
            method = tr("{method} · {number} of {count}", method=method, number=number, count=count)
        return tr("{call} · deleted later", call=method) if index is None else method
