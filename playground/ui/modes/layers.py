"""The Layers mode, which shows tokens, blocks and preview side by side."""

from playground.analysis import Run
from playground.app.changes import Change
from playground.app.results import Results, ShownLane
from playground.ui import theme
from playground.ui.modes.panes import ChatPane, Heading, TokenPane
from playground.ui.translate import tr
from playground.ui.widgets import PaneRow
from playground.ui.window import MainWindow


class LayersMode(PaneRow):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        session, scheduler = window.session, window.scheduler
        self._latest = session.results
        self.tokens = TokenPane(session, scheduler)
        self.blocks = ChatPane(session, scheduler, _blocks)
        self.preview = ChatPane(session, scheduler, _preview)
        # A folded pane is not refreshed, but its tab needs a title.
        titles = {self.tokens: tr("Tokens"), self.blocks: tr("Blocks"), self.preview: tr("Preview")}
        for pane, title in titles.items():
            pane.header.set_title(title)
            self.add(pane, pane.header)
        scheduler.follow(self, self._refresh, Change.RESULTS)

    def _refresh(self, _change: Change) -> None:
        if results := self._latest.now:
            self.prefer(self.blocks if results.runs["a"].delivered == "block" else self.preview)


def _blocks(results: Results) -> Heading:
    run = results.runs["a"]
    title = tr("Blocks") if run.settings.block.enabled else tr("Final reply")
    badge = _badge(run.delivered == "block", tr("Not sent: the preview is in use"))
    return Heading(ShownLane("a", run, run.block), title, theme.current().accent, badge)


def _preview(results: Results) -> Heading:
    run = results.runs["a"]
    badge = _badge(run.delivered == "preview", _why_no_preview(run))
    return Heading(ShownLane("a", run, run.preview), tr("Preview"), theme.current().preview, badge)


def _badge(is_delivered: bool, otherwise: str) -> tuple[str, str]:
    colors = theme.current()
    return (
        (tr("Sent to the reader"), colors.good)
        if is_delivered
        else (otherwise, theme.warning(colors))
    )


def _why_no_preview(run: Run) -> str:
    if run.settings.channel_limits.preview == "none":
        return tr("Not possible on this channel")
    if run.settings.preview.mode == "off":
        return tr("off")
    return tr("Not sent: block streaming is on")
