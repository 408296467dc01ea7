"""A Telegram bot with the usual faults, to try the trials on. It needs only Python.

stream-playground watch --trials -- python3 docs/examples/naive_bot.py
"""

import json
import os
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TELEGRAM = f"https://api.telegram.org/bot{os.environ['TELEGRAM_BOT_TOKEN']}"
MODEL = "https://api.openai.com/v1/chat/completions"


def post(url: str, body: dict, **headers: str) -> dict:
    request = Request(
        url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers}
    )
    with urlopen(request, timeout=60) as response:
        return json.load(response)


def answer(message: dict) -> None:
    question = {"model": "any", "messages": [{"role": "user", "content": message["text"]}]}
    reply = post(MODEL, question, Authorization=f"Bearer {os.environ['OPENAI_API_KEY']}")
    text = reply["choices"][0]["message"]["content"]
    # It does not split a long reply, convert Markdown, hide thinking or try again.
    post(f"{TELEGRAM}/sendMessage", {"chat_id": message["chat"]["id"], "text": text})


offset = 0
while True:
    for update in post(f"{TELEGRAM}/getUpdates", {"offset": offset, "timeout": 30})["result"]:
        offset = update["update_id"] + 1
        try:
            answer(update["message"])
        except HTTPError as error:
            print("The reply was lost:", error, flush=True)
