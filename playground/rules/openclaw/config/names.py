"""The names in an openclaw.json that matter here, as `openclaw config schema` gives them."""

from playground.core.phrase import Phrase
from playground.rules.openclaw.rules import PROFILES

ROOT_KEYS = frozenset(
    """$schema $include meta env wizard diagnostics logging update telemetry browser ui secrets auth
    accessGroups acp models nodeHost agents worktreeRoot worktreeAcceleration tools security
    bindings broadcast attachments messages tts commands approvals session cron transcripts hooks
    channels discovery talk gateway cloudWorkers desktop memory mcp skills plugins surfaces
    proxy""".split()  # noqa: SIM905
)
COVERED = tuple(dict.fromkeys(profile.key for profile in PROFILES.values() if profile.key))
# Any other channel needs a plugin, which brings its own keys.
BUILT_IN_CHANNELS = frozenset(
    """a2a buzz clickclack discord feishu googlechat imessage irc line matrix mattermost msteams
    nextcloud-talk nostr qa-channel raft reef signal slack sms synology-chat telegram tlon twitch
    whatsapp zalo zalouser""".split()  # noqa: SIM905
)
PLUGIN_CHANNELS = frozenset(("qq", "qqbot", "dingtalk", "wecom"))
NOT_CHANNELS = ("defaults", "modelByChannel", "$include")  # in `channels`, but not channels
# Our channels that a config knows under another name.
OTHER_NAMES = {"qq": "qqbot", "teams": "msteams"}

AGENT_KEYS = (
    "blockStreamingDefault",
    "blockStreamingBreak",
    "blockStreamingChunk",
    "blockStreamingCoalesce",
    "humanDelay",
)
LEGACY_IN_CHANNEL = {
    "streamMode": "streaming.mode",
    "blockStreaming": "streaming.block.enabled",
    "blockStreamingCoalesce": "streaming.block.coalesce",
    "chunkMode": "streaming.chunkMode",
    "draftChunk": "streaming.preview.chunk",
    "nativeStreaming": "streaming.nativeTransport",
}
ONE_CHANNEL_KEYS = {
    "maxLinesPerMessage": "discord",
    "richMessages": "telegram",
    "renderMode": "feishu",
}
CHANNEL_KEYS = ("streaming", "textChunkLimit", *ONE_CHANNEL_KEYS, *LEGACY_IN_CHANNEL)
STREAMING_KEYS = frozenset((*AGENT_KEYS, *CHANNEL_KEYS))

# Objects with one entry for each id. Those of direct chats can be phone numbers.
GROUP_LISTS = ("groups", "guilds", "topics", "channels", "rooms")
CHAT_LISTS = (*GROUP_LISTS, "direct", "dms")


def not_covered(channel: str) -> Phrase:
    return Phrase("This program cannot predict what OpenClaw sends on {channel}.", channel=channel)
