"""Discord's objects, with the fields without which its SDKs fail."""

import time
from datetime import UTC, datetime
from itertools import count

from playground.wire.values import Json

BOT_ID, GUILD_ID, CHANNEL_ID, DM_ID = (f"10000000000000000{n}" for n in range(1, 5))
_EPOCH_MS = 1_420_070_400_000
_serials = count()


def new_id() -> str:
    """Returns a snowflake id for the current time, since SDKs read a message's age from it."""
    return str((int(time.time() * 1000) - _EPOCH_MS << 22) + next(_serials) % 4096)


def user(user_id: str, name: str) -> Json:
    return {
        "id": user_id,
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


BOT = user(BOT_ID, "watched_bot") | {"bot": True}
MEMBER = {
    "roles": [],
    "joined_at": "2020-01-01T00:00:00+00:00",
    "deaf": False,
    "mute": False,
    "flags": 0,
}
CHANNEL = {
    "id": CHANNEL_ID,
    "guild_id": GUILD_ID,
    "type": 0,
    "name": "general",
    "position": 0,
    "permission_overwrites": [],
}


def application(owner: Json) -> Json:
    names = {"id": BOT_ID, "name": "watched_bot", "description": "", "icon": None, "verify_key": ""}
    return names | {
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": owner,
        "flags": 0,
    }


def guild(reader: Json) -> Json:
    everyone = {"id": GUILD_ID, "name": "@everyone", "permissions": "8", "position": 0, "color": 0}
    return {
        "id": GUILD_ID,
        "name": "Watch",
        "owner_id": reader["id"],
        "unavailable": False,
        "member_count": 2,
        "members": [MEMBER | {"user": each} for each in (BOT, reader)],
        "roles": [everyone | {"colors": {"primary_color": 0}}],
        "channels": [CHANNEL],
        **{key: [] for key in ("emojis", "stickers", "features", "threads", "presences")},
    }


def thread(thread_id: str, name: str) -> Json:
    state = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": MEMBER["joined_at"],
    }
    counts = {"message_count": 0, "member_count": 2, "thread_metadata": state}
    return (
        CHANNEL
        | counts
        | {"id": thread_id, "type": 11, "name": name, "parent_id": CHANNEL_ID, "owner_id": BOT_ID}
    )


def message(channel_id: str, author: Json, content: str) -> Json:
    return {
        "id": new_id(),
        "channel_id": channel_id,
        "author": author,
        "content": content,
        "timestamp": datetime.now(UTC).isoformat(),
        "edited_timestamp": None,
        "type": 0,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **{key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")},
    }
