"""A bot that knows only the real addresses. It crashes when Telegram refuses a call."""

import os
import socket
import subprocess
import sys

import httpx

helper = subprocess.Popen(
    [sys.executable, "-c", "import time; time.sleep(600)"],
    stdout=subprocess.DEVNULL,
    stderr=subprocess.DEVNULL,
)
print("\x1b[32mstarted", helper.pid, [name for _, name in socket.if_nameindex()])
client, offset = httpx.Client(timeout=60), 0
telegram = f"https://api.telegram.org/bot{os.environ['TELEGRAM_BOT_TOKEN']}"
for address in ("https://updates.invalid/", f"{telegram}/flyAway"):
    try:
        client.get(address)
    except httpx.ProxyError:
        print("no updates")
while True:
    for update in client.get(f"{telegram}/getUpdates?offset={offset}&timeout=30").json()["result"]:
        offset, message = update["update_id"] + 1, update["message"]
        asked = {"messages": [{"role": "user", "content": message["text"]}]}
        answer = client.post("https://api.openai.com/v1/chat/completions", json=asked).json()
        sent = {
            "chat_id": message["chat"]["id"],
            "text": answer["choices"][0]["message"]["content"],
        }
        client.post(f"{telegram}/sendMessage", json=sent).raise_for_status()
