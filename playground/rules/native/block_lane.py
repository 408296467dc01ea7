"""Block streaming: chunker, coalescer and outbox, driven by a transcript that may still grow."""

from collections.abc import Iterator

from playground.lanes.derived import Derived
from playground.lanes.outcome import Block, Cause, Sent
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.chunker import Chunker, Cut
from playground.rules.native.coalescer import Coalescer
from playground.rules.native.outbox import Outbox
from playground.rules.native.reader import ReaderSource
from playground.settings import Settings


class BlockSource:
    """The blocks of a transcript and its marks, in the order in which they happen."""

    def __init__(
        self, transcript: Transcript, chunker: Chunker, boundary: Cause, *, drops: bool = False
    ) -> None:
        """Cuts at `boundary`: "text_end", "message_end", or "final" for the end of the turn.

        If `drops` is true, text still waiting for its boundary is left out when a tool starts.
        """
        self._drops = drops
        self._transcript, self._chunker, self._boundary = transcript, chunker, boundary
        self._marks_read = 0
        self._cut_to = 0
        self._known = 0
        self._markers: list[Mark] = []  # cut markers that wait for the end of their message

    @classmethod
    def final_reply(cls, transcript: Transcript, settings: Settings) -> "BlockSource":
        chunker = Chunker.at_limit(transcript.structure, settings.channel_limits)
        return cls(transcript, chunker, "final", drops=settings.drops_narration)

    def read(self) -> Iterator[tuple[Block, Cut] | Mark]:
        """Yields the blocks and marks that are new since the last call."""
        marks, boundary = self._transcript.marks, self._boundary
        while self._marks_read < len(marks):
            mark = marks[self._marks_read]
            self._marks_read += 1
            if mark.type == "marker" and boundary != "text_end":
                if boundary == "message_end":  # a final reply is cut only at the channel's limit
                    self._markers.append(mark)
                continue
            if mark.type == "tool_start" and self._drops and boundary != "text_end":
                self._cut_to, self._markers = mark.offset, []
            elif boundary in ("text_end", mark.type) or mark.type == "turn_end":
                for marker in self._markers:
                    yield from self._blocks(late := marker._replace(t=mark.t))
                    yield late
                self._markers.clear()
                yield from self._blocks(mark)
            yield mark
        if boundary == "text_end":
            yield from self._blocks(None)

    def _blocks(self, flush: Mark | None) -> Iterator[tuple[Block, Cut]]:
        transcript, boundary = self._transcript, self._boundary
        stop = flush.offset if flush else NEVER
        flushes = flush and boundary == "text_end"
        filler_start = transcript.answer_end(stop) if flushes else NEVER
        last: Cause = "marker" if flush and flush.type == "marker" else boundary
        while cut := self._chunker.cut(self._cut_to, stop, last):
            # A block cannot leave before the one that it follows.
            self._known = max(self._known, cut.known)
            at_ms = transcript.time_at(self._known - 1)
            if flush and boundary != "text_end":
                at_ms = flush.t
            self._cut_to = end = cut.draft.end
            cause = cut.cause
            if cut.known > filler_start and transcript.is_flushed(end, cut.known):
                cause = last
            yield Block(at_ms, cut.text, cut.opening.start, end, cause, cut.forced, cut.kept), cut


class BlockLane:
    def __init__(
        self, transcript: Transcript, settings: Settings, derived: Derived | None = None
    ) -> None:
        self._settings = settings
        block, channel = settings.block, settings.channel_limits
        self._outbox = Outbox(transcript, settings)
        self._coalescer = Coalescer(transcript.structure, settings, self._outbox)
        self._blocks: list[Block] = []
        self.calls = self._outbox.calls  # a call may be listed before its time
        self._reader: ReaderSource | None = None
        self._streams = block.enabled and channel.blocks  # through the coalescer, with pacing
        if self._streams and block.boundary == "reader":
            self._reader, self._streams = ReaderSource(transcript, settings, self._outbox), False
            return
        if self._streams and block.boundary != "reader":
            eager_at = block.break_preference if block.boundary == "text_end" else None
            bounds = block.min_chars, block.max_chars
            chunker = Chunker(transcript.structure, channel, *bounds, eager_at=eager_at)
            source = BlockSource(
                transcript, chunker, block.boundary, drops=settings.drops_narration
            )
        else:
            source = BlockSource.final_reply(transcript, settings)
        self._read = source.read
        if derived:
            key = block, channel, settings.tool_narration
            items = iter(derived.stage(key, lambda: tuple(source.read())))
            self._read = lambda: items

    @property
    def due_ms(self) -> int | None:
        dues = ((self._reader or self._coalescer).due_ms, self._outbox.due_ms)
        return min((each for each in dues if each is not None and each != NEVER), default=None)

    @property
    def is_cut_short(self) -> bool:
        return self._outbox.is_cut_short

    def advance(self, now_ms: int) -> None:
        """Catch up with the transcript, which must hold every event up to `now_ms`."""
        if self._reader:
            for item in self._reader.read(now_ms):
                if isinstance(item, Mark):
                    self._on_mark(item)
                else:
                    self._blocks.append(item)
        else:
            self._take_fixed_blocks(now_ms)
        self._outbox.wake(now_ms)

    def _take_fixed_blocks(self, now_ms: int) -> None:
        coalescer = self._coalescer
        for item in self._read():
            if isinstance(item, Mark):
                coalescer.wake(item.t - 1)
                self._on_mark(item)
                continue
            block, cut = item
            self._blocks.append(block)
            if self._streams:
                coalescer.wake(block.t - 1)
                coalescer.feed(block, cut)
            else:
                self._outbox.send(block.t, block.text, (block,), "", paced=False)
        coalescer.wake(now_ms)

    def sent(self) -> Sent:
        return self._outbox.sent(self._blocks)

    def _on_mark(self, mark: Mark) -> None:
        if mark.type == "turn_end":
            self._coalescer.release(mark.t, "end")
            self._outbox.close(mark.t, paced=self._streams)
        elif mark.type == "marker":
            self._coalescer.release(mark.t, "marker")
        elif mark.type == "tool_start" and self._settings.drops_narration:
            self._coalescer.drop()
            self._outbox.drop(mark)
        elif mark.type == "tool_start" and not self._settings.coalesce.across_tools:
            self._coalescer.release(mark.t, "tool")
        elif mark.type == "tool_end" and self._settings.tool_summaries:
            self._outbox.send_summary(mark.t, mark.name)
