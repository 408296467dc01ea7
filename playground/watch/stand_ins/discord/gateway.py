"""One connection to Discord's gateway, on which a bot gets its events."""

import json
import zlib
from collections.abc import AsyncIterator

from aiohttp import WSMsgType, web

from playground.watch.stand_ins.base import number_in
from playground.watch.stand_ins.discord import objects
from playground.wire.values import Json, as_dict, json_or_text

_EVENT, _HEARTBEAT, _IDENTIFY, _RESUME, _MEMBERS, _INVALID, _HELLO, _ACK = 0, 1, 2, 6, 8, 9, 10, 11
_GUILD_MESSAGES = 1 << 9


class GatewayConnection:
    def __init__(self, request: web.Request, url: str, reader: Json) -> None:
        self._request, self._url, self._reader = request, url, reader
        self.socket = web.WebSocketResponse(compress=False)
        # SDKs that ask for another compression also take plain text.
        self._packer = (
            zlib.compressobj() if request.query.get("compress") == "zlib-stream" else None
        )
        self._sequence = 0
        self.hears_guild = False

    async def identified(self) -> AsyncIterator[None]:
        """Serves the connection until the bot leaves, and yields once the bot has identified."""
        await self.socket.prepare(self._request)
        await self._send(_HELLO, {"heartbeat_interval": 41_250})
        async for frame in self.socket:
            is_text = frame.type == WSMsgType.TEXT
            said = as_dict(json_or_text(frame.data)) if is_text else {}
            op, data = said.get("op"), as_dict(said.get("d"))
            if op == _HEARTBEAT:
                await self._send(_ACK, None)
            elif op == _RESUME:
                await self._send(_INVALID, False)
            elif op == _MEMBERS:
                members = objects.guild(self._reader)["members"]
                chunk = {"members": members, "chunk_index": 0, "chunk_count": 1}
                await self.tell(
                    "GUILD_MEMBERS_CHUNK",
                    chunk | {"guild_id": objects.GUILD_ID, "nonce": data.get("nonce")},
                )
            elif op == _IDENTIFY:
                self.hears_guild = bool(number_in(data, "intents") & _GUILD_MESSAGES)
                await self._welcome()
                yield

    async def _welcome(self) -> None:
        ready = {
            "v": 10,
            "user": objects.BOT,
            "guilds": [{"id": objects.GUILD_ID, "unavailable": True}],
            "session_id": "watched",
            "resume_gateway_url": self._url,
            "application": {"id": objects.BOT_ID, "flags": 0},
            "shard": [0, 1],
        }
        await self.tell("READY", ready)
        await self.tell("GUILD_CREATE", objects.guild(self._reader))

    async def tell(self, event: str, data: Json) -> None:
        self._sequence += 1
        await self._send(_EVENT, data, event)

    async def _send(self, op: int, data: object, event: str | None = None) -> None:
        text = json.dumps({"op": op, "d": data, "t": event, "s": self._sequence if event else None})
        if packer := self._packer:
            await self.socket.send_bytes(
                packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
            )
        else:
            await self.socket.send_str(text)
