"""What each chat app looks like."""

from typing import Literal, NamedTuple

from playground.ui.colors import Colors


class Skin(NamedTuple):
    background: str
    bot: str
    user: str
    text: str
    muted: str
    link: str
    code: str
    radius: int  # of a bubble, or of the avatar where rows are flat
    tail: Literal["", "first", "last"] = ""  # which bubble of a run has one
    avatar: str = ""  # set where the app shows flat rows instead of bubbles
    tag: str = ""  # behind "APP", if not the avatar's colour


_LIGHT = {
    "telegram": Skin(
        "#dde8f0", "#ffffff", "#e3fdc9", "#14181d", "#7d8791", "#2481cc", "#f1f4f8", 12, "last"
    ),
    "whatsapp": Skin(
        "#efeae2", "#ffffff", "#d9fdd3", "#111b21", "#667781", "#027eb5", "#f3f4f5", 8, "first"
    ),
    "discord": Skin(
        "#ffffff", "", "", "#2e3338", "#68727f", "#006ce7", "#f2f3f5", 16, avatar="#5865f2"
    ),
    "slack": Skin(
        "#ffffff",
        "",
        "",
        "#1d1c1d",
        "#616061",
        "#1264a3",
        "#f5f5f5",
        6,
        avatar="#4a154b",
        tag="#ededed",
    ),
}
_DARK = {
    "telegram": Skin(
        "#0e1621", "#182533", "#2b5278", "#f5f7fa", "#9199a1", "#6ab3f3", "#101a26", 12, "last"
    ),
    "whatsapp": Skin(
        "#0b141a", "#202c33", "#005c4b", "#e9edef", "#8696a0", "#53bdeb", "#151f25", 8, "first"
    ),
    "discord": Skin(
        "#36393e", "", "", "#dcddde", "#9ca1a9", "#00a8fc", "#2b2d31", 16, avatar="#5865f2"
    ),
    "slack": Skin(
        "#1a1d21",
        "",
        "",
        "#d1d2d3",
        "#ababad",
        "#1d9bd1",
        "#25292e",
        6,
        avatar="#7c3085",
        tag="#303338",
    ),
}


def skin_of(channel: str, colors: Colors) -> Skin:
    skins = _DARK if colors.dark else _LIGHT
    return skins.get(channel.removesuffix("-group")) or Skin(
        background=colors.window if colors.dark else colors.raised,
        bot=colors.raised if colors.dark else colors.card,
        user=colors.token if colors.dark else "#d5e1fb",
        text=colors.text,
        muted=colors.muted,
        link=colors.accent,
        code=colors.card if colors.dark else colors.window,
        radius=10,
    )
