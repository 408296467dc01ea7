"""Small widgets in the window's look, for every mode and dialog."""

from playground.ui.widgets.basics import Choice, IconButton, button, label, on_card, rule, tooltip
from playground.ui.widgets.card import Card
from playground.ui.widgets.figures import Figures
from playground.ui.widgets.pane_row import PaneRow
from playground.ui.widgets.segmented import Segmented
from playground.ui.widgets.slider import NumberBox, Slider
from playground.ui.widgets.switch import Switch

__all__ = [
    "Card",
    "Choice",
    "Figures",
    "IconButton",
    "NumberBox",
    "PaneRow",
    "Segmented",
    "Slider",
    "Switch",
    "button",
    "label",
    "on_card",
    "rule",
    "tooltip",
]
