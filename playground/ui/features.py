"""Lists the mode pages and features that plug into the window, in the order they are added."""

from playground.app.modes import COMPARE, EVERY_CHANNEL, LAYERS, REVIEW, TUNE

# Each mode's page takes the window. A part that is slow to build stands before it, and is made
# in a turn of its own and then passed to the page.
PAGES = {
    LAYERS: ("playground.ui.modes.layers:LayersMode",),
    COMPARE: ("playground.ui.modes.compare:CompareMode",),
    TUNE: ("playground.ui.tune.front:FrontPlot", "playground.ui.tune.mode:TuneMode"),
    REVIEW: ("playground.ui.review.mode:ReviewMode",),
    EVERY_CHANNEL: ("playground.ui.channels.mode:ChannelsMode",),
}
# The window calls `install(window)` of each.
FEATURES = (
    "playground.ui.commands",
    "playground.ui.ask",
    "playground.ui.watch",
    "playground.ui.events",
    "playground.ui.present",
    "playground.ui.export",
    "playground.ui.openclaw",
    "playground.ui.send",
    "playground.ui.help",
)
