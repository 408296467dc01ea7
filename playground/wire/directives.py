"""What OpenClaw's gateway takes out of an answer, as seen in runs of the real one."""

from playground.wire.internals import COMMON, SPECIAL_TOKENS, Internal, Internals

_FIRST, _LINE_START, _WORD_START = r"(?<=\0\s*)", r"(?<=[\n\0] *)", r"(?<=[\s\0])"

DIRECTIVES = Internals(
    "[<\\[\ue200-\ue206]|(?<!\\w)[HMNm]",
    (
        *COMMON,
        *SPECIAL_TOKENS,
        Internal("</?final>"),
        Internal("</function>"),
        Internal(r"(?i)\[\[ ?(?:reply_to_current|reply_to ?:[^\]\n]{1,99}+|audio_as_voice) ?\]\]"),
        Internal(r"\[\[tts:text\]\]", r"\[\[/tts:text\]\]"),
        Internal(r"\[\[tts:[^\]\n]{1,200}+\]\]"),
        Internal(r"(?:NO_REPLY|HEARTBEAT_OK)\s{0,8}+(?=\0)", "", _WORD_START),
        Internal(r"NO_REPLY(?:\.(?=\0)|(?=[\r\nA-Za-z]))|HEARTBEAT_OK(?=\s)", "", _FIRST),
        # A line that names a file or an address is an attachment.
        Internal(
            r"(?i)media: ?(?=[^\s\0]{0,300}[/.]\w)[^\n\0]{1,999}+(?:\n|(?=\0))", "", _LINE_START
        ),
    ),
)
