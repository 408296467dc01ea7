import csv
import io
import json
import pickle

import pytest

from playground import InputError, load_all, simulate
from playground.core import from_text
from playground.formats import dumps, parse
from playground.formats.ambiguous_input import NotUnderstood
from playground.formats.past import json_records
from tests.wire.bodies import lines, sse


def said(role, content, **more):
    return {"role": role, "content": content, **more}


def node(key, parent, role, *parts, content=None, **more):
    message = {"author": {"role": role}, "content": content or {"parts": parts}, **more}
    return key, {"id": key, "parent": parent, "message": message}


def entry(key, parent, role, *parts, **more):
    message = said(role, [{"type": "text", "text": part} for part in parts], **more)
    return {"type": "message", "id": key, "parentId": parent, "message": message}


def discord(key, name, content, kind="Default", **more):
    author = {"name": name, "isBot": "bot" in name}
    return {"id": key, "type": kind, "content": content, "author": author, **more}


def read(text, name="f", **how):
    return [(each.prompt, each.thinking, each.text) for each in parse(text, name, **how)]


CHATGPT = {
    "current_node": "a",
    "mapping": dict(
        [
            node("a", "web", "assistant", "Yes \ue200cite\ue202turn0\ue201.", recipient="all"),
            node("old", "u", "assistant", "No."),
            ("root", {"id": "root", "parent": None, "message": None}),
            node("u", "root", "user", {"content_type": "image_asset_pointer"}, "Is it?"),
            node("t", "u", "assistant", content={"thoughts": [{"content": "Hm."}]}),
            node("recap", "t", "assistant", content={"content": "Thought for 2 s"}),
            node("call", "recap", "assistant", "search()", recipient="web"),
            node("web", "call", "tool", "A page"),
        ]
    ),
}
CLAUDE = [
    {"uuid": "u", "parent_message_uuid": "0", "sender": "human", "text": "Is it?", "content": []},
    {"uuid": "old", "parent_message_uuid": "u", "sender": "assistant", "text": "No."},
    {
        "uuid": "a",
        "parent_message_uuid": "u",
        "sender": "assistant",
        "text": "Hm. Not supported. Yes.",
        "content": [
            {"type": "thinking", "thinking": "Hm."},
            {"type": "tool_use", "name": "search"},
            {"type": "tool_result", "text": "A page"},
            {"type": "text", "text": "Yes."},
        ],
    },
]
DETAILS = (
    '<details type="reasoning" done="true">\n<summary>Thought</summary>\n> Hm.\n</details>\n'
    '<details type="tool_calls" name="search">\n<summary>Done</summary>\n</details>\nYes.'
)
WEBUI = {
    "a": said("assistant", DETAILS, id="a", parentId="u"),
    "u": said("user", "Is it?", id="u", parentId=None),
    "old": said("assistant", "No.", id="old", parentId="u"),
}
MESSAGES = [
    said("system", "Be brief."),
    said("user", [{"type": "image_url"}, {"type": "text", "text": "Is it?"}]),
    said("assistant", None, tool_calls=[{"function": {"name": "search"}}]),
    said("tool", "A page"),
    said("assistant", "Yes.", reasoning_content="Hm."),
]
RESPONSE = {"id": "chatcmpl-1", "choices": [{"index": 0, "message": MESSAGES[-1]}]}
INLINE = "<think>Hm.</think>\n\nYes."
SHAREGPT = [("human", "Is it?"), ("function_call", "{}"), ("observation", "x"), ("gpt", INLINE)]
RECORDS = {
    "chatgpt": [CHATGPT, {"mapping": {}}],
    "claude": [{"chat_messages": []}, {"chat_messages": CLAUDE}],
    "open webui": [{"chat": {"history": {"currentId": "a", "messages": WEBUI}}}],
    "openai": [{"messages": MESSAGES}],
    "hermes": [{"role": "session_meta", "tools": []}, *MESSAGES],
    "sharegpt": [{"conversations": [{"from": a, "value": b} for a, b in SHAREGPT]}],
    "litellm": [
        {"call_type": "aembedding", "response": {"data": []}},
        {
            "call_type": "acompletion",
            "messages": [said("user", "Hi"), said("assistant", "Hello"), MESSAGES[1]],
            "response": RESPONSE,
        },
    ],
    "openclaw": [
        {"type": "session", "version": 3, "cwd": "."},
        entry("u", None, "user", "Is it?"),
        entry("old", "u", "assistant", "No."),
        entry("tool", "u", "toolResult", "blockStreaming: true"),
        entry("a", "tool", "assistant", INLINE),
        entry("copy", None, "assistant", "Yes.", model="delivery-mirror"),
    ],
    "keys": [{"id": "chatcmpl-1", "Question": "Is it?", "Answer": INLINE}, {"Answer": " "}],
    "failed call": [{"response": None, "error": "Busy"}, {"prompt": "Is it?", "response": INLINE}],
    "request and reply": [{"messages": MESSAGES[:2], "reply": INLINE}],
    "envelope": [{"count": 1, "data": [{"query": "Is it?", "response": {"text": INLINE}}]}],
}
LAYOUTS = {
    "lines": lambda records: lines(*records),
    "array": json.dumps,
    "pretty": lambda records: "\ufeff" + json.dumps(records, indent=1).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("source", RECORDS)
def test_each_export_gives_the_reply_that_the_user_saw(source, layout):
    assert read(LAYOUTS[layout](RECORDS[source])) == [("Is it?", "Hm.", "Yes.")]


def test_the_shared_files_give_what_is_expected(shared):
    for name, expected in json.loads((shared / "files/expected.json").read_bytes()).items():
        data = (shared / "files" / name).read_bytes()
        saved = b"\xef\xbb\xbf" + data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        for each in [data] if name.endswith("zip") else [data, saved.replace(b"\n", b"\r\n")]:
            found = parse(each, name)
            thinking = [reply.thinking for reply in found]
            failed = any(event.type == "flow_error" for event in found[0].events)
            assert [reply.text for reply in found] == expected["replies"], name
            assert thinking == expected.get("thinking", thinking), name
            assert failed == expected.get("error", False), name


def test_a_past_reply_plays_like_the_same_text():
    text = "One sentence here. " * 30
    [recording] = parse(json.dumps([text]), "f.json")
    assert recording.events == from_text(text).events
    assert simulate(recording).to_dict() == simulate(from_text(text)).to_dict()
    assert parse(dumps(recording), "f") == [recording] == [pickle.loads(pickle.dumps(recording))]


def test_openclaw_keeps_a_mirror_that_is_the_only_record_and_an_error():
    sent = entry("1", None, "assistant", "Sent.", model="delivery-mirror")
    failed = entry("2", "1", "assistant", "Half", stopReason="error", errorMessage="Busy")
    first, second = parse(lines(sent, failed), "f")
    assert (first.text, second.text, second.events[-2].text) == ("Sent.", "Half", "Busy")


def test_discord_takes_every_bot_or_the_one_named():
    messages = [
        discord("1", "ann", "First?"),
        discord("2", "bob", "Second?"),
        discord("3", "bot", "One", "Reply", reference={"messageId": "1"}),
        discord("4", "bot", "Pinned a message.", "ChannelPinnedMessage"),
        discord("5", "bot", ""),
        discord("6", "dicebot", "Two", "20"),
    ]
    text = json.dumps({"guild": {}, "messages": messages})
    assert read(text) == [("First?", "", "One"), ("Second?", "", "Two")]
    assert [reply for *_, reply in read(text, column="DiceBot")] == ["Two"]


def test_telegram_gets_its_markdown_back_and_a_group_needs_the_bots_name():
    entities = [
        {"type": "bold", "text": "Run "},
        {"type": "text_link", "text": "this", "href": "https://a.io"},
        {"type": "pre", "text": "ls", "language": "sh"},
        "Done",
    ]
    messages = [
        {"from": "Ann", "from_id": "user1", "text": "How?"},
        {"type": "service", "from_id": "user7", "text": "Pinned"},
        {"from": "Helper", "from_id": "user7", "text": entities},
    ]
    chat = {"type": "bot_chat", "id": 7, "messages": messages}
    friend = {**chat, "type": "personal_chat"}
    expected = [("How?", "", "**Run** [this](https://a.io)\n```sh\nls\n```\nDone")]
    assert read(json.dumps({"chats": {"list": [friend, chat]}})) == expected
    with pytest.raises(NotUnderstood, match="senders is the bot: Ann, Helper"):
        parse(json.dumps(friend), "f")
    assert read(json.dumps(friend), column="Helper") == expected


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("above", ["", "sep={}\r\n", "Replies of May\r\n\r\n"])
def test_csv_as_spreadsheets_save_it(separator, above):
    text, file = 'A, b; "c"\n\n- d' + "e" * 140_000, io.StringIO()
    rows = [["QUESTION", " Reply ", ""], ["Is it?", text, ""], ["", "", ""], ["Empty?", "", ""]]
    csv.writer(file, delimiter=separator).writerows(rows)
    data = (above.format(separator) + file.getvalue()).encode("utf-8-sig")
    assert read(data, "f.CSV") == [("Is it?", "", text)]


@pytest.mark.parametrize(
    ("text", "name", "replies"),
    [
        ("id,reply\n1,Yes.\n2,No.", "pasted", ["Yes.", "No."]),
        ("Reply\nYes, do.\nNo.", "f.csv", ["Yes, do.", "No."]),
        ('id, reply\n1, "Yes, do."', "f.csv", ["Yes, do."]),
        ("Role,Text\nuser,Is it?\nAssistant,Yes.", "f.csv", ["Yes."]),
        ("问题,回答\n好吗？,好。", "f.csv", ["好。"]),
        ('"Yes."\n"No."\n', "f.jsonl", ["Yes.", "No."]),
        ('{"replies": ["Yes.", "No."]}', "f", ["Yes.", "No."]),
        ('{"reply": "Yes."}\n{"reply": 42}\n{"reply": "N', "f", ["Yes.", "42"]),
    ],
)
def test_other_tables(text, name, replies):
    assert [each.text for each in parse(text, name)] == replies


@pytest.mark.parametrize(
    ("text", "name", "column", "cause"),
    [
        ("a,b\nx,Yes.", "f.csv", "B", "holds the replies: a, b"),
        ("a,b\nx,Yes.\nx,\nx,", "pasted", "b", "holds the replies: a, b"),
        ("Is it?,Yes.", "f.csv", "2", "holds the replies: 1, 2"),
        ("answer,response\nx,Yes.", "f.csv", "response", "holds the replies: answer, response"),
        ('[{"out": [{"said": "Yes."}]}, {}]', "f", "out.0.said", "with the keys out"),
    ],
)
def test_an_unclear_column_is_asked_for(text, name, column, cause, tmp_path):
    with pytest.raises(NotUnderstood, match=f"{cause}.*--column") as refusal:
        parse(text, name)
    assert refusal.value.columns[column.lower()][0] == "Yes."
    (tmp_path / name).write_text(text)
    assert [each.text for each in load_all(tmp_path / name, column=column)] == ["Yes."]
    with pytest.raises(NotUnderstood, match="no column “z”"):
        parse(text, name, column="z")


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Ada", "choices": ["tea", "coffee"]}',
        '{\n  "name": "Ada"\n}\n',
        '{"answer": "Paris", "confidence": 0.9}',
        "[1, 2, 3]",
        "[]",
        lines(*({"type": "piece", "text": word} for word in ("Hello there", "my friend"))),
        lines(*({"text": word} for word in ("Hello", " there", " friend"))),
        lines(*({"response": word, "is_finished": False} for word in ("你好", "朋友"))),
        lines(*(said("assistant", word) for word in ("Hello", " there", " friend"))),
        sse({"token": {"text": "Hello"}}, {"token": {"text": " there"}}),
        sse("Hello", "there"),
        sse({"piece": "Hello"}, {"error": "Busy"}),
        sse(*({"event": event, "data": "Hello"} for event in ("start", "chunk", "end"))),
        lines(*(said("assistant", word, id="1") for word in ("绿茶要用", "八十度的水"))),
    ],
)
def test_what_is_not_understood_is_refused_but_opens_as_plain_text(text):
    with pytest.raises(NotUnderstood, match=r"^f.md: it is .*(JSON|event stream).*We read"):
        parse(text, "f.md")
    assert [each.text for each in parse(text, "f.md", plain=True)] == [text]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n{"reply": "a"},\n{"reply": "b', "line 3: not valid JSON"),
        ('{"reply": "a"}\n{"reply": oops}\n{"reply": "c"}', "line 2: not valid JSON"),
        ('id,reply\n1,a\n2,"b\n3,c', "line 3: not valid CSV"),
        ("id,reply\n1,a\n2,b, and c", "line 3: 3 cells under a header of 2"),
        (json.dumps({"chat_messages": CLAUDE[:1]}), "no reply with text"),
        (json.dumps(["x" * 1_000_001, "A reply."]), "longer than 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_table_names_the_cause(text, cause):
    with pytest.raises(InputError, match=f"^f.csv.*{cause}"):
        parse(text, "f.csv")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_records_are_the_same_wherever_the_window_ends(layout, monkeypatch):
    records = [{"a": "x" * size, "b": [True, -1.5e3, "😀"]} for size in range(0, 200, 7)]
    monkeypatch.setattr(json_records, "MAX_VALUES", 50)
    assert list(json_records.JsonRecords([LAYOUTS[layout](records)], "f")) == records


@pytest.mark.parametrize("role", ["assistnat", "助手", None])
def test_an_unknown_role_that_answers_a_question_is_asked_about(role):
    def chat(*rows):
        return json.dumps({"messages": [{"role": who, "content": text} for who, text in rows]})

    known = chat(("user", "Hi?"), ("planner", "Greet."), ("assistant", "One."))
    unanswered = chat(("user", "Hi?"), ("tool", "Failed."))
    text = "\n".join([known, unanswered, chat(("user", "Hi?"), (role, "Two."))])
    name = role or "(no role)"
    with pytest.raises(InputError, match="unknown role") as refusal:
        parse(text, "f")
    assert refusal.value.columns == {name: ["Two."], "assistant": ["One."]}
    assert [each.text for each in parse(text, "f", column=name)] == ["One.", "Two."]
    assert [each.text for each in parse(text, "f", column="assistant")] == ["One."]


def test_a_fence_around_replies_is_dropped_in_a_json_file_and_noted_elsewhere():
    text = '```json\n[{"text": "One is here."}, {"text": "Two is here."}]\n```\n'
    assert [each.text for each in parse(text, "f.json")] == ["One is here.", "Two is here."]
    [reply] = parse(text, "f.md")
    assert reply.text == text and "remove the ```" in reply.notes[0]
    assert not parse('```json\n{"total": 3}\n```', "f.md")[0].notes
