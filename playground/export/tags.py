"""HTML in which every string is escaped unless it is marked as markup."""

from html import escape


class Html(str):
    """Markup that is safe as it stands."""


def joined(*children: str) -> Html:
    return Html("".join(each if isinstance(each, Html) else escape(each) for each in children))


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """`tag("p.note", "text", data_id=1)`: classes follow the name, and None leaves a value out."""
    name, *classes = filter(None, name.split("."))
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{joined(*children)}</{name}>")
