"""The stand-in Telegram, on virtual time."""

import json

import pytest

from playground import Settings
from playground.core import Event, Recording
from playground.simulation import run_of
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.log import Log
from playground.watch.stand_ins.telegram.api import body_of
from playground.watch.stand_ins.telegram.chat import TelegramChat


class Bot:
    def __init__(self, **settings):
        self.log = Log(Settings.from_dict(settings))
        self.chat = TelegramChat(self.log.settings, user_id=7)
        self.asked = self.chat.say("Hello")["message_id"]

    def __call__(self, at_ms, method, **params):
        """The result, or the body of the refusal."""
        try:
            return self.chat.call(self.log, method, {"chat_id": "7"} | params, at_ms)
        except Refusal as refusal:
            return body_of(refusal)

    def lane(self, text):
        recording = Recording([Event(0, "message", text)])
        return run_of(recording, self.log.observed(0)).delivered_lane

    def kinds(self, text):
        return [finding.kind for finding in self.lane(text).findings]


def test_calls_are_numbered_in_the_order_of_sending():
    bot = Bot()
    bot(0, "sendChatAction", action="typing")
    status = bot(10, "sendMessage", text="…")["message_id"]
    bot(20, "sendMessageDraft", draft_id=5, text="One")
    answer = bot(1000, "sendMessage", text="One.")["message_id"]
    bot(2000, "editMessageText", message_id=str(answer), text="One. Two.")
    assert bot(3000, "deleteMessage", message_id=status) is True
    lane = bot.lane("One. Two.")
    assert [call[1:] for call in lane.calls] == [
        ("typing", 0, ""),
        ("send", 0, "…"),
        ("draft", 1, "One"),
        ("send", 1, "One."),
        ("edit", 1, "One. Two."),
        ("delete", 0, ""),
    ]
    assert (lane.metrics.first_text_ms, lane.findings) == (20, [])


def test_length_counts_code_points_after_parsing():
    bot, text = Bot(), "😀\n" * 2047 + "<。"
    quoted = f"<blockquote>{text.replace('<', '&lt;')}</blockquote>"
    assert "too long" in bot(0, "sendMessage", text=text + "a")["description"]
    assert bot(0, "sendMessage", text=quoted, parse_mode="HTML")["text"] == text
    assert bot.kinds(text) == ["too_long"]


def test_a_rich_message_has_its_own_limit():
    bot, text = Bot(), "A sentence of some length. " * 400
    assert "message_id" in bot(0, "sendRichMessage", rich_message={"markdown": text})
    assert bot.kinds(text) == []
    assert (
        "too long" in bot(0, "sendRichMessage", rich_message={"markdown": text * 4})["description"]
    )
    for many in ("a\n\n" * 600, "|a" * 25 + "\n" + "|-" * 25):
        assert bot(0, "sendRichMessage", rich_message={"markdown": many})["error_code"] == 400


def test_an_edit_must_change_the_text_its_formatting_or_the_buttons():
    bot = Bot()
    sent = {"message_id": bot(0, "sendMessage", text="One.")["message_id"]}
    assert "not modified" in bot(1000, "editMessageText", **sent, text="One. \n")["description"]
    bold = sent | {"text": "<b>One.</b>", "parse_mode": "HTML"}
    assert "message_id" in bot(2000, "editMessageText", **bold)
    same = sent | {"text": r"*One\.*", "parse_mode": "MarkdownV2"}
    assert "not modified" in bot(3000, "editMessageText", **same)["description"]
    buttons = json.dumps({"inline_keyboard": [[{"text": "Stop", "callback_data": "x"}]]})
    assert "message_id" in bot(4000, "editMessageText", **same, reply_markup=buttons)
    (finding,) = bot.lane("One.").findings
    assert (finding.kind, finding.t) == ("not_modified", 1000)
    assert "2 of the calls" in finding.message


def test_past_the_rate_it_answers_429_and_that_is_one_finding():
    bot, words = Bot(), ["One", "two", "three", "four", "five", "six."]
    sent = {"message_id": bot(0, "sendMessage", text="One")["message_id"]}
    answers = [
        bot(100 * count, "editMessageText", **sent, text=" ".join(words[:count]))
        for count in range(2, 7)
    ]
    assert [each.get("error_code") for each in answers] == [None, None, 429, 429, 429]
    assert answers[-1]["parameters"] == {"retry_after": 1}
    assert "message_id" in bot(1600, "editMessageText", **sent, text=" ".join(words))
    assert bot.kinds(" ".join(words)) == ["rate_limited"]


def test_drafts_have_a_rate_of_their_own_and_limits_can_be_changed():
    bot = Bot()
    drafts = [bot(at, "sendMessageDraft", draft_id=1, text="a") for at in range(21)]
    assert drafts.count(True) == 20
    assert "message_id" in bot(30, "sendMessage", text="a")
    free = Bot(limits={"rate_ms": 0})
    assert all("message_id" in free(0, "sendMessage", text="a") for _ in range(9))


@pytest.mark.parametrize(
    ("method", "params", "reason"),
    [
        ("sendMessage", {"text": ""}, "message text is empty"),
        ("sendMessage", {"text": " \u200b\u2800"}, "text must be non-empty"),
        ("sendMessage", {"text": "a", "reply_to_message_id": 99}, "to be replied not found"),
        ("sendMessage", {"text": "a", "reply_parameters": {"message_id": 99}}, "to be replied"),
        ("sendMessage", {"text": "a", "message_thread_id": 5}, "message thread not found"),
        ("sendChatAction", {"action": "thinking"}, "wrong parameter action"),
        ("sendMessage", {"text": "a", "chat_id": 8}, "chat not found"),
        ("sendMessage", {"text": "\ud83d"}, "UTF-8"),
        ("editMessageText", {"text": "a", "message_id": 99}, "message to edit not found"),
        ("deleteMessage", {}, "message to delete not found"),
    ],
)
def test_any_other_refusal_is_a_finding_too(method, params, reason):
    bot = Bot()
    assert reason in bot(0, method, **params)["description"]
    assert bot.kinds("") == ["refused"]


def test_a_late_edit_of_the_last_reply_is_no_part_of_the_next():
    bot = Bot()
    old = bot(0, "sendMessage", text="One")["message_id"]
    bot.log = Log(Settings())
    assert bot(10, "editMessageText", message_id=old, text="One.")["text"] == "One."
    assert bot.log.calls == []


def test_a_bot_may_delete_the_users_message_and_its_own_at_no_cost():
    bot = Bot()
    ids = [bot(0, "sendMessage", text=text)["message_id"] for text in ("a", "b", "One.")]
    assert bot(1, "deleteMessage", message_id=bot.asked) is True
    assert bot(2, "deleteMessages", message_ids=json.dumps([*ids[:2], 999])) is True
    assert [each.text for each in bot.lane("One.").bubbles] == ["One."] and not bot.kinds("One.")


def test_files_topics_and_answers():
    bot = Bot(limits={"rate_ms": 0})
    topic = bot(0, "createForumTopic", name="a")["message_thread_id"]
    photo = bot(0, "sendPhoto", caption="😀 <b>a</b>", parse_mode="HTML", message_thread_id=topic)
    assert photo["photo"] and photo["caption_entities"] == [
        {"type": "bold", "offset": 3, "length": 1}
    ]
    sent = {"message_id": photo["message_id"]}
    assert "no text in the message" in bot(0, "editMessageText", **sent, text="b")["description"]
    assert bot(0, "editMessageCaption", **sent, caption="b")["caption"] == "b"
    assert "video" in bot(0, "editMessageMedia", **sent, media={"type": "video", "caption": "c"})
    assert bot(0, "forwardMessage", **sent)["caption"] == "c" and bot(0, "copyMessage", **sent)
    assert len(bot(0, "sendMediaGroup", media=[{"type": "photo"}] * 2)) == 2
    assert "message_id" in bot(0, "sendPoll", question="Which?")
    sent = {"message_id": bot(0, "sendMessage", text="a")["message_id"]}
    assert (
        bot(0, "editMessageText", **sent, text="a" * 4097)["description"]
        == "Bad Request: MESSAGE_TOO_LONG"
    )
    finding = bot.lane("").findings[-1]
    assert "to editMessageText" in finding.message and bot.log.refused[-1].text.startswith("aaa")
