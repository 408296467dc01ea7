import asyncio
import logging
import socket

import pytest

from playground import Settings
from playground.delivery.player import RetryLimits
from playground.delivery.report import Report
from playground.delivery.sending import send_calls
from playground.delivery.services import SERVICES
from playground.delivery.target import Target
from playground.lanes.call_log import Call
from tests.delivery.fake import HOOK_TOKEN, TOKEN

EDITING = ["telegram", "telegram-rich", "discord-webhook", "discord-bot", "slack", "feishu"]
KEYED = ["discord-bot", "feishu", "feishu-card"]
QUICK = RetryLimits(first_pause_s=0.01, outage_s=0)
THREAD = {"thread": "1.5", "user": "U42", "team": "T1"}


def send(fake, service, calls, patience=QUICK, secret="", chat=None, **more):
    report = Report(len(calls))
    chat = chat or fake.chat(service, secret, **more)
    calls = [Call(*call) for call in calls]
    asyncio.run(send_calls(calls, unpaced(chat), chat, report, patience=patience))
    return report


def unpaced(chat):
    return chat.fitted(Settings.from_dict({"limits.rate_ms": 0}))


def outcomes(report):
    return [row.outcome for row in report.rows]


@pytest.mark.parametrize("service", SERVICES)
def test_bubbles_arrive_in_order_and_never_early(fake, service):
    report = send(fake, service, [(0, "send", 0, "One"), (150, "send", 1, "二")])
    assert fake.texts == ["One", "二"]
    assert report.complete
    assert [row.predicted_ms for row in report.rows] == [0, 150]
    assert all(row.late_ms >= 0 for row in report.rows)


@pytest.mark.parametrize("service", EDITING)
def test_edits_and_deletes_reach_their_own_message(fake, service):
    calls = [(0, "send", 0, "a"), (0, "send", 1, "b"), (0, "edit", 1, "b!"), (0, "delete", 0, "")]
    report = send(fake, service, calls)
    assert (fake.texts, report.messages, report.complete) == (["b!"], ["b!"], True)


@pytest.mark.parametrize("service", EDITING)
def test_retry_after_is_obeyed_and_only_the_newest_text_follows(fake, service):
    fake.faults = {0: "rate"}
    calls = [(0, "send", 0, "a"), (50, "edit", 0, "ab"), (99, "edit", 0, "abc")]
    report = send(fake, service, calls)
    assert fake.requests[1].at_s - fake.requests[0].at_s >= fake.retry_after_s
    assert outcomes(report) == ["done", "unchanged", "unchanged"]
    assert (fake.texts, len(fake.requests), report.complete) == (["abc"], 2, True)


@pytest.mark.parametrize("service", ["whatsapp", "wecom"])
def test_where_no_wait_is_named_the_pause_grows(fake, service):
    fake.faults = {0: "rate", 1: "rate"}
    send(fake, service, [(0, "send", 0, "a")], RetryLimits(first_pause_s=0.05))
    first, second, third = (request.at_s for request in fake.requests)
    assert second - first >= 0.05 and third - second >= 0.2
    assert fake.texts == ["a"]


def test_discord_is_not_called_while_its_budget_is_spent(fake):
    fake.faults = {0: "spent"}
    send(fake, "discord-bot", [(0, "send", 0, "a"), (0, "send", 1, "b")])
    assert fake.requests[1].at_s - fake.requests[0].at_s >= fake.retry_after_s


def test_a_wait_of_an_hour_ends_the_sending(fake):
    fake.faults, fake.retry_after_s = {0: "rate"}, 3600
    assert "3600 s" in send(fake, "telegram", [(0, "send", 0, "a")]).error
    assert len(fake.requests) == 1


def test_endless_refusals_end_the_sending(fake):
    fake.faults, fake.retry_after_s = dict.fromkeys(range(99), "rate"), 0
    assert "rate limit" in send(fake, "slack", [(0, "send", 0, "a")]).error
    assert len(fake.requests) == QUICK.refusals + 1


@pytest.mark.parametrize("fault", ["cut", "502"])
@pytest.mark.parametrize("service", SERVICES)
def test_a_send_without_an_answer_is_repeated_with_its_key_or_reported(fake, service, fault):
    fake.faults = {0: fault}
    report = send(fake, service, [(0, "send", 0, "a"), (0, "send", 1, "b")])
    if service in KEYED:
        assert (fake.texts, outcomes(report)) == (["a", "b"], ["done", "done"]) and report.complete
    else:
        assert (fake.texts, outcomes(report)) == (["a", "a", "b"], ["repeated", "done"])
        assert not report.complete and "doubled" in report.summary[-1]


def test_after_a_time_out_a_preview_is_found_by_its_key_and_brought_up_to_date(fake):
    fake.faults = {0: "silence"}
    calls = [(0, "send", 0, "**One**"), (50, "edit", 0, "**One two** three")]
    report = send(fake, "discord-bot", calls, QUICK._replace(answer_s=1))
    assert fake.texts == report.messages == ["**One two** three"] and report.complete


def test_an_edit_is_repeated_and_not_modified_counts_as_success(fake):
    fake.faults = {1: "cut"}
    assert send(fake, "telegram", [(0, "send", 0, "a"), (0, "edit", 0, "ab")]).complete
    assert fake.actions == ["sendMessage", "editMessageText", "editMessageText"]


def test_an_edit_that_converts_to_the_same_message_is_not_made(fake):
    report = send(fake, "telegram", [(0, "send", 0, "a"), (0, "edit", 0, "a\n\n```\n```")])
    assert (outcomes(report), fake.actions) == (["done", "unchanged"], ["sendMessage"])


@pytest.mark.parametrize("service", EDITING)
def test_a_preview_that_the_reader_deleted_is_sent_anew(fake, service):
    fake.faults = {1: "deleted"}
    assert send(fake, service, [(0, "send", 0, "a"), (0, "edit", 0, "ab")]).complete
    assert fake.texts == ["ab"]


def test_markup_that_is_refused_goes_as_plain_text(fake):
    assert send(fake, "telegram", [(0, "send", 0, "[app](http://refused.example/x)")]).complete
    assert fake.texts == ["app (http://refused.example/x)"]


def test_a_link_that_telegram_would_refuse_is_written_out(fake):
    assert send(fake, "telegram", [(0, "send", 0, "[app](http://localhost/x)")]).complete
    assert fake.texts == ["app (http://localhost/x)"]


def test_text_that_outgrows_the_limit_by_escaping_is_split_and_not_doubled_by_a_retry(fake):
    fake.faults, fake.retry_after_s = {1: "rate"}, 0
    assert send(fake, "slack", [(0, "send", 0, "a<b " * 1000)]).complete
    assert len(fake.texts) == 2
    assert " ".join(fake.texts).split() == ["a&lt;b"] * 1000


def test_an_overflow_message_goes_when_an_edit_makes_it_needless(fake):
    send(fake, "slack", [(0, "send", 0, "a<b " * 1000), (0, "edit", 0, "short")])
    assert fake.texts == ["short"]


STREAM = [(0, "send", 0, "Hi <"), (0, "append", 0, "!here> "), (0, "append", 0, "**you**")]
STREAM += [(300, "stop", 0, "")]


def test_slack_streams_in_a_thread_and_a_mention_cut_in_two_stays_inert(fake):
    assert send(fake, "slack", STREAM, **THREAD).complete
    assert fake.texts == ["Hi <\u200b!here> **you**"]
    assert (fake.actions[0], fake.actions[-1]) == ("chat.startStream", "chat.stopStream")
    assert fake.requests[0].body["recipient_team_id"] == "T1"
    assert not fake.streaming


def test_slack_posts_and_updates_where_there_is_no_thread(fake):
    assert send(fake, "slack", STREAM).complete
    assert fake.texts == ["Hi &lt;!here&gt; *you*"]
    assert fake.actions == ["chat.postMessage", "chat.update"]


@pytest.mark.parametrize("fault", ["deleted", "expired", "rate", (503, {})])
@pytest.mark.parametrize("at", [0, 1])
def test_a_stream_holds_each_piece_once_after_a_clear_failure(fake, fault, at):
    fake.faults, fake.retry_after_s = {at: fault}, 0
    send(
        fake, "slack", [(0, "send", 0, "a"), (0, "append", 0, "b"), (99, "stop", 0, "c")], **THREAD
    )
    assert "".join(fake.texts) == "abc"


def test_a_full_stream_rolls_over(fake):
    text = "汉字。" * 3000
    assert send(fake, "slack", [(0, "send", 0, "a"), (0, "stop", 0, text)], **THREAD).complete
    assert ("".join(fake.texts), fake.streaming) == ("a" + text, set())


def test_a_cancel_closes_the_stream_and_keeps_the_rows(fake):
    calls, report = [Call(0, "send", 0, "a"), Call(60_000, "stop", 0, "")], Report(2)

    def cancel(row):
        asyncio.current_task().cancel()

    chat = fake.chat("slack", **THREAD)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(send_calls(calls, unpaced(chat), chat, report, cancel))
    assert (outcomes(report), fake.texts, fake.streaming) == (["done"], ["a"], set())


@pytest.mark.parametrize("service", SERVICES)
def test_a_wrong_secret_stops_at_once_and_is_in_no_message_or_log(fake, service, caplog):
    caplog.set_level(logging.DEBUG)
    secret = fake.secret(service).replace("not-a-real", "mistyped")
    report = send(fake, service, [(0, "send", 0, "a"), (0, "send", 1, "b")], secret=secret)
    assert "refused" in report.error and "send_request_body" in caplog.text
    assert "mistyped" not in report.error + caplog.text
    # Feishu refuses the log-in, before any call.
    assert (len(fake.requests), report.rows) == (int(service not in ("feishu", "feishu-card")), [])


def test_a_webhook_needs_no_base_url(fake):
    secret = f"{fake.url}/discord/webhooks/7/{HOOK_TOKEN}?thread_id=5"
    send(fake, "", [(0, "send", 0, "a")], chat=Target("discord-webhook").connect(secret))
    assert fake.texts == ["a"]


def test_a_closed_port_is_named(fake):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        target = Target(
            "telegram", "42", base_url="http://{}:{}".format(*unlistening.getsockname())
        )
        report = send(fake, "telegram", [(0, "send", 0, "a")], chat=target.connect(TOKEN))
    assert report.error.startswith("Cannot reach 127.0.0.1")
