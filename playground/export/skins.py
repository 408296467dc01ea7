"""What each chat app looks like, in the window and on an exported page."""

from typing import Literal, NamedTuple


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
    "none": Skin("#eceff3", "#ffffff", "#d5e1fb", "#1b1f27", "#5f6b7a", "#2e6cec", "#f3f4f6", 10),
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
    "none": Skin("#14171c", "#2a3039", "#27324b", "#e7eaef", "#9aa5b4", "#5b91ff", "#1d2128", 10),
}


def skin_of(channel: str, dark: bool) -> Skin:
    return (_DARK if dark else _LIGHT)[channel.removesuffix("-group")]


def skin_rules() -> str:
    """CSS that gives each `.chat` its channel's colours as variables."""
    light, dark = (
        "".join(
            f".{name}{{--wall:{skin.background};--bot:{skin.bot or 'none'};"
            f"--user:{skin.user or 'none'};--ink:{skin.text};--faint:{skin.muted};"
            f"--brand:{skin.avatar or skin.link}}}"
            for name, skin in skins.items()
        )
        for skins in (_LIGHT, _DARK)
    )
    return f"{light}@media (prefers-color-scheme:dark){{{dark}}}"
