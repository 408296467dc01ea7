"""The colours of each chat app."""

from typing import NamedTuple


class Skin(NamedTuple):
    wall: str
    bot: str
    user: str
    ink: str
    faint: str
    brand: str


FLAT = ("discord", "slack")  # rows with an avatar instead of bubbles
SKINS = {  # light, dark
    "telegram": (
        Skin("#dde8f0", "#ffffff", "#e3fdc9", "#14181d", "#7d8791", "#2481cc"),
        Skin("#0e1621", "#182533", "#2b5278", "#f5f7fa", "#9199a1", "#6ab3f3"),
    ),
    "whatsapp": (
        Skin("#efeae2", "#ffffff", "#d9fdd3", "#111b21", "#667781", "#00a884"),
        Skin("#0b141a", "#202c33", "#005c4b", "#e9edef", "#8696a0", "#00a884"),
    ),
    "discord": (
        Skin("#ffffff", "none", "none", "#2e3338", "#68727f", "#5865f2"),
        Skin("#36393e", "none", "none", "#dcddde", "#9ca1a9", "#5865f2"),
    ),
    "slack": (
        Skin("#ffffff", "none", "none", "#1d1c1d", "#616061", "#4a154b"),
        Skin("#1a1d21", "none", "none", "#d1d2d3", "#ababad", "#7c3085"),
    ),
    "none": (
        Skin("#eceff3", "#ffffff", "#d5e1fb", "#1b1f27", "#5f6b7a", "#2e6cec"),
        Skin("#14171c", "#2a3039", "#27324b", "#e7eaef", "#9aa5b4", "#5b91ff"),
    ),
}


def skin_rules() -> str:
    """CSS that gives each `.chat` its channel's colours as variables."""
    light, dark = (
        "".join(
            f".{name}{{{';'.join(f'--{k}:{v}' for k, v in pair[shade]._asdict().items())}}}"
            for name, pair in SKINS.items()
        )
        for shade in (0, 1)
    )
    return f"{light}@media (prefers-color-scheme:dark){{{dark}}}"
