"""Extracts the text of the messages from a bot's request to a model, whatever the API."""


def said_by(body: object, *roles: str) -> list[str]:
    """The text of each message from one of `roles`. A tool's result has none."""
    if not isinstance(body, dict):
        return []
    given: object = next(
        (body[key] for key in ("messages", "input", "contents") if key in body), []
    )
    messages = given if isinstance(given, list) else [{"content": given}]
    texts = (
        _text(each.get("content") or each.get("parts"))
        for each in messages
        if isinstance(each, dict) and each.get("role", "user") in roles
    )
    return [text for text in texts if text]


def last_said(body: object) -> str:
    return "".join(said_by(body, "user")[-1:])


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(_text(part.get("text")) for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""
