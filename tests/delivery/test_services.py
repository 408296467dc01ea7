"""What is particular to each service."""

import asyncio

import pytest

from playground import InputError, Settings, connect, relay
from playground.delivery.services import SERVICES
from tests.delivery.fake import ADDRESSES, HOOK_TOKEN, SIGNING, TOKEN
from tests.delivery.test_sending import QUICK, THREAD, outcomes, send

TYPED = [(0, "typing", 0, ""), (0, "send", 0, "a")]
DRAFTED = [(0, "draft", 0, "# a"), (0, "send", 0, "# a **b**")]


@pytest.mark.parametrize("service", SERVICES)
def test_relay_keeps_every_word_of_a_long_reply_and_shows_no_secret(fake, service):
    words = [f"词{number}<" for number in range(3000)]
    chat = fake.chat(service)
    settings = Settings.from_dict(
        {"block.enabled": False, "limits.rate_ms": 0, "preview.mode": "off"}
    )
    report = asyncio.run(relay([" ".join(words)], settings, chat))
    shown = " ".join(fake.texts).replace("&lt;", "<").replace("\u200b", "")
    assert shown.split() == words and report.complete
    assert "not-a-real" not in repr(chat) + repr(report)


@pytest.mark.parametrize(
    ("service", "more", "action"),
    [
        ("telegram", {}, "sendChatAction"),
        ("discord-bot", {}, "POST"),
        ("slack", THREAD, "assistant.threads.setStatus"),
        ("whatsapp", {"incoming": "wamid.7"}, "POST"),
    ],
)
def test_typing_is_sent_where_there_is_any(fake, service, more, action):
    assert fake.target(service, **more).fitted(Settings(typing=True)).typing
    report = send(fake, service, TYPED, **more)
    assert (fake.actions[0], len(fake.actions), fake.texts) == (
        action,
        2,
        ["a"],
    ) and report.complete
    assert outcomes(report)[0] == "done" or report.rows[1].actual_ms >= 1000  # on a busy machine


@pytest.mark.parametrize("service", ["slack", "whatsapp", "discord-webhook", "feishu"])
def test_typing_is_left_out_where_it_cannot_be_sent(fake, service):
    assert not fake.target(service).fitted(Settings(typing=True)).typing


def test_what_telegram_is_sent_is_what_aiogram_knows(fake):
    import aiogram.methods  # here, because it takes seconds to import

    rich = Settings.from_dict({"channel": "telegram-rich"})
    assert fake.target("telegram").fitted(rich) == rich
    send(fake, "telegram-draft", DRAFTED, thread="7")
    send(fake, "telegram-rich", [*DRAFTED, (300, "edit", 0, "|a|\n|-|\n|b|")])
    send(fake, "telegram", TYPED)
    assert [text for _, text in fake.drafts] == ["a", "# a"]
    assert fake.texts == ["a b", "| a |  \n| --- |  \n| b |", "a"]
    for _, action, body in fake.requests:
        method = getattr(aiogram.methods, action[0].upper() + action[1:])
        assert not method.model_validate(body).model_extra


def test_relay_streams_the_answer_in_a_slack_thread_and_posts_a_tool_summary(fake):
    async def model():
        yield {"type": "tool_end", "name": "search"}
        for word in ("One", " two"):
            await asyncio.sleep(0.1)
            yield word

    values = {"block.enabled": False, "preview.interval_ms": 50, "tool_summaries": True}
    report = asyncio.run(relay(model(), Settings.from_dict(values), fake.chat("slack", **THREAD)))
    assert (fake.texts, fake.streaming, report.complete) == (
        ["🔧 `search`", "One two"],
        set(),
        True,
    )
    assert fake.actions[:2] == ["chat.postMessage", "chat.startStream"]


def test_a_draft_that_fails_costs_no_text(fake):
    fake.faults = {0: "502"}
    report = send(fake, "telegram-draft", DRAFTED)
    assert (outcomes(report), fake.texts, report.complete) == (["refused", "done"], ["a b"], True)


def test_a_webhook_in_a_forum_needs_a_thread(fake):
    fake.is_forum, calls = True, [(0, "send", 0, "a"), (0, "edit", 0, "ab")]
    assert "needs a thread" in send(fake, "discord-webhook", calls).error
    assert send(fake, "discord-webhook", calls, thread="5").complete and fake.texts == ["ab"]


@pytest.mark.parametrize("service", ["dingtalk", "feishu-webhook"])
@pytest.mark.parametrize("signing", ["", "SECwrong"])
def test_a_bad_signature_inside_an_http_200_is_a_failure(fake, service, signing):
    report = send(fake, service, TYPED[1:], chat=fake.target(service).connect(HOOK_TOKEN, signing))
    assert "signing secret" in report.error and not fake.texts


def test_a_feishu_message_that_has_had_its_edits_is_replaced(fake):
    fake.edits["1"] = 20
    assert send(fake, "feishu", [(0, "send", 0, "a"), (0, "edit", 0, "ab")]).complete
    assert (fake.actions, fake.texts) == (["POST", "PUT", "POST", "DELETE"], ["ab"])


GROWN = [(0, "send", 0, "a"), (50, "edit", 0, "ab"), (200, "edit", 0, "abc")]


def test_where_feishu_cannot_edit_at_all_only_the_final_text_is_sent_anew(fake):
    fake.faults = {1: (400, {"code": 230073})}
    assert send(fake, "feishu", GROWN).complete
    assert (fake.actions, fake.texts) == (["POST", "PUT", "POST", "DELETE"], ["abc"])


@pytest.mark.parametrize("faults", [{}, {0: "cut"}, {1: "cut"}, {2: "cut"}, {2: "expired"}])
def test_a_feishu_card_grows_and_is_closed(fake, faults):
    fake.faults = faults
    assert fake.target("feishu").fitted(Settings(channel="feishu-card")).channel == "feishu-card"
    assert send(fake, "feishu-card", GROWN).complete
    assert (fake.texts, fake.streaming, fake.actions[-1]) == (["abc"], set(), "PATCH")


@pytest.mark.parametrize(
    ("service", "answer"),
    [
        ("whatsapp", (400, {"error": {"code": 80007}})),
        ("whatsapp", (400, {"error": {"code": 4}})),
        ("slack", (200, {"ok": False, "error": "service_unavailable"})),
        ("feishu", (400, {"code": 99991664})),
    ],
)
def test_a_refusal_that_passes_is_waited_out(fake, service, answer):
    fake.faults = {0: answer}
    assert send(fake, service, TYPED[1:]).complete and fake.texts == ["a"]


@pytest.mark.parametrize(
    ("service", "fault", "cause"),
    [("dingtalk", "rate", "10 minutes"), ("feishu", (400, {"code": 230028}), "audit")],
)
def test_a_refusal_that_lasts_is_explained(fake, service, fault, cause):
    fake.faults = {0: fault}
    assert cause in send(fake, service, TYPED[1:]).error and len(fake.requests) == 1


def test_telegram_follows_a_group_that_moved_and_names_no_general_topic(fake):
    fake.chat_id = -10042
    assert send(fake, "telegram", GROWN, thread="1").complete and fake.texts == ["abc"]


def test_telegram_keeps_the_indentation_of_tabs(fake):
    send(fake, "telegram", [(0, "send", 0, "```go\nif a {\n\tb()\n}\n```")])
    assert fake.texts == ["if a {\n    b()\n}"]


def test_a_rich_message_that_is_refused_goes_as_ordinary_ones(fake):
    fake.takes_rich = False
    assert send(fake, "telegram-rich", [(0, "send", 0, "# Hi\n\n" + "**word** " * 1500)]).complete
    assert fake.actions == ["sendRichMessage", "sendMessage", "sendMessage"]
    assert " ".join(fake.texts).split() == ["Hi"] + ["word"] * 1500


@pytest.mark.parametrize(("text", "is_rtl"), [("Python یک زبان برنامه است", True), ("Hi אב", None)])
def test_a_rich_message_says_its_direction(fake, text, is_rtl):
    send(fake, "telegram-rich", [(0, "send", 0, text)])
    assert fake.requests[0].body["rich_message"].get("is_rtl") is is_rtl


def test_discord_shows_no_link_previews(fake):
    send(fake, "discord-webhook", GROWN)
    assert {request.body["flags"] for request in fake.requests} == {4}


def test_a_slack_agent_gets_the_newer_status_which_ends_with_the_reply(fake):
    fake.is_agent = True
    send(fake, "slack", TYPED, QUICK._replace(typing_s=10), **THREAD)
    statuses = [it.body["status"] for it in fake.requests if it.action.startswith("agents.")]
    assert statuses == ["processing", "active"]


def test_feishu_gets_no_more_than_it_takes(fake):
    assert send(fake, "feishu", [(0, "send", 0, '"a"\n' * 6000)]).complete
    assert "".join(fake.texts).count("a") == 6000
    fake.messages.clear()
    assert send(fake, "feishu-webhook", [(0, "send", 0, "|a|\n|-|\n|b|\n\n" * 5)]).complete
    assert [text.count("| a |\n| --- |\n| b |") for text in fake.texts] == [3, 2]


def test_connect_takes_what_a_bot_has_at_hand(fake, monkeypatch):
    monkeypatch.setenv("DINGTALK_WEBHOOK_URL", fake.secret("dingtalk"))
    monkeypatch.setenv("DINGTALK_SECRET", SIGNING)
    assert connect("dingtalk", base_url=f"{fake.url}/dingtalk") == fake.chat("dingtalk")
    chat = connect("telegram", token=TOKEN, to=42, thread=None, base_url=f"{fake.url}/telegram")
    assert chat == fake.chat("telegram")
    for service, more in [("sms", {}), ("wecom", {"to": 1}), ("wecom", {"secret": SIGNING})]:
        with pytest.raises(InputError):
            connect(service, token=TOKEN, base_url=fake.url, **ADDRESSES.get(service, {}) | more)
