"""One chat as each app exports it. A row is (seconds, who, text), and perhaps more keys."""

import json
from datetime import UTC, datetime

START = 1_772_442_000
QUESTION = "How do I get there?"
CUT = [
    "You can come by train or by bus. The steps are as follows:",
    "Take the train to the main station, and then walk along the river until you",
    "reach the old bridge. The cafe is on the left.",
]
WHOLE = f"{CUT[0]}\n\n{CUT[1]} {CUT[2]}"
CHAT = [
    (0, "Ann", QUESTION),
    *((at, "bot", text) for at, text in zip((4, 6, 9), CUT, strict=True)),
    (60, "Ann", "Can I bring a dog?"),
    (63, "bot", "Yes, dogs are welcome on the terrace."),
]


def _at(seconds):
    return datetime.fromtimestamp(START + seconds, UTC)


def _messages(rows, make):
    return [make(n, *row[:3]) | dict(*row[3:]) for n, row in enumerate(rows, 1)]


def telegram(rows=CHAT):
    def message(number, at, who, text):
        when = {"date": _at(at).isoformat()[:19], "date_unixtime": str(START + at)}
        sender = (
            {"from": "Cafe Bot", "from_id": "user7"}
            if who == "bot"
            else {"from": who, "from_id": "user1"}
        )
        return {"id": number, "type": "message", **when, **sender, "text": text}

    return json.dumps(
        {"name": "Cafe", "type": "bot_chat", "id": 7, "messages": _messages(rows, message)}
    )


def discord(rows=CHAT):
    def message(number, at, who, text):
        author = {"name": "Cafe Bot" if who == "bot" else who, "isBot": who == "bot"}
        return {
            "id": str(number),
            "timestamp": _at(at).isoformat(),
            "author": author,
            "content": text,
        }

    return json.dumps({"channel": {"id": "2", "name": "ask"}, "messages": _messages(rows, message)})


def slack(rows=CHAT):
    def message(_, at, who, text):
        sender = {"bot_id": "B1", "username": "Cafe Bot"} if who == "bot" else {"user": who}
        return {"type": "message", "ts": f"{START + at}.000000", **sender, "text": text}

    return json.dumps(_messages(rows, message))


def whatsapp(rows=CHAT, stamp="[%d.%m.%y, %H:%M:%S]"):
    lines = (
        f"{_at(at):{stamp}} {'Meta AI' if who == 'bot' else who}: {text}\n"
        for at, who, text in rows
    )
    return "".join(lines)


APPS = {"telegram": telegram, "discord": discord, "slack": slack, "whatsapp": whatsapp}
