"""Lists the mode pages and features that plug into the window, in the order they are added."""

from playground.app.modes import COMPARE, EVERY_CHANNEL, LAYERS, REVIEW, TUNE

# Each class is called with the window and the parts listed before it, and the last is the page. A
# slow part is listed separately, so that it is built in its own turn of the event loop.
PAGES = {
    LAYERS: ("playground.ui.modes.layers:LayersMode",),
    COMPARE: ("playground.ui.modes.compare:CompareMode",),
    TUNE: ("playground.ui.tune.front:FrontPlot", "playground.ui.tune.mode:TuneMode"),
    REVIEW: ("playground.ui.review.mode:ReviewMode",),
    EVERY_CHANNEL: ("playground.ui.channels.mode:ChannelsMode",),
}
# The window calls `install(window)` in each of these modules.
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
