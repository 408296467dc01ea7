import io
import json

import pytest

from playground.cli import main
from playground.rules.openclaw import PROFILES
from playground.settings import KEYS

RECIPE = """{agents: {defaults: {blockStreamingDefault: "on",
  blockStreamingChunk: {minChars: 10, maxChars: 30}}},
  channels: {telegram: {botToken: "123:SECRET"}, discord: {}}}"""


@pytest.fixture
def call(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "openclaw.json").write_text(RECIPE)
    (tmp_path / "reply.md").write_text("This is the first one. This is the second one.")

    def run(line):
        code, (out, err) = main(line.split()), capsys.readouterr()
        assert "SECRET" not in out + err
        return code, out, err

    return run


def test_check_exits_1_only_where_text_is_lost(call):
    code, out, _ = call("openclaw check openclaw.json")
    assert code == 1
    assert 'Set channels.telegram.streaming.mode to "partial"' in out
    assert "agents.defaults.blockStreamingChunk.maxChars" in out
    assert call("openclaw check openclaw.json --channel discord")[0] == 0


def test_check_as_json_covers_each_channel_of_the_file(call):
    results = json.loads(call("openclaw check openclaw.json --json --set openclaw.api=ollama")[1])
    kinds = {each["channel"]: [w["kind"] for w in each["warnings"]] for each in results}
    assert kinds == {"telegram": ["text_lost"], "discord": []}


@pytest.mark.parametrize(
    ("channel", "texts"),
    [
        ("telegram", ["This is the second one."]),
        ("discord", ["This is the first one.", "This is the second one."]),
    ],
)
def test_simulate_chooses_the_channel_before_it_resolves(call, channel, texts):
    line = f"--openclaw-config openclaw.json --set channel={channel} --set openclaw.api=ollama"
    run = json.loads(call(f"simulate reply.md --json {line}")[1])
    assert [bubble["text"] for bubble in run["block"]["bubbles"]] == texts


def test_export_prints_a_fragment_that_passes_the_check(call, tmp_path):
    (tmp_path / "tuned.toml").write_text("[block]\nmin_chars = 120\n")
    code, out, err = call("openclaw export --settings tuned.toml")
    assert code == 0
    assert json.loads(out)["agents"]["defaults"]["blockStreamingChunk"]["minChars"] == 120
    assert "The cuts will differ" in err
    assert call("openclaw export --settings tuned.toml --output new.json")[0] == 0
    assert call("openclaw check new.json")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("openclaw export -o openclaw.json", "exists"),
        ("openclaw export --channel none", "choose the channel"),
        ("openclaw check reply.md", "reply.md, line 1"),
        ("openclaw check missing.json", "no such file"),
        ("simulate openclaw.json", "--openclaw-config"),
    ],
)
def test_bad_input_is_one_line_and_the_config_stays(call, tmp_path, line, cause):
    code, out, err = call(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert (tmp_path / "openclaw.json").read_text() == RECIPE


@pytest.fixture
def check(call, tmp_path):
    def run(text, flags=""):
        (tmp_path / "c.json5").write_text(text, encoding="utf-8")
        code, out, err = call(f"openclaw check c.json5 --json {flags}")
        return code, json.loads(out) if out else err

    return run


def messages(result):
    return " ".join(warning["message"] for warning in result["warnings"])


@pytest.mark.parametrize(
    "name", ["feishu", "qqbot", "matrix", "dingtalk-connector", "企业微信", "none"]
)
def test_a_channel_without_rules_is_named_with_its_keys_and_no_prediction(check, call, name):
    text = f"""{{agents: {{defaults: {{blockStreamingDefault: 'on'}}}},
      channels: {{'{name}': {{appSecret: 'SECRET', streaming: {{mode: 'partial'}}}}}}}}"""
    code, [result] = check(text)
    assert (code, result["channel"], result["state"]) == (0, name, "not_covered")
    assert {each["key"]: each["value"] for each in result["values"]} == {
        f"channels.{name}.streaming.mode": "partial",
        "agents.defaults.blockStreamingDefault": "on",
    }
    assert "cannot predict what OpenClaw sends" in messages(result)
    assert check(text, f"--channel {name}")[1] == [result]
    assert "telegram" not in call("openclaw check c.json5")[1].lower()
    code, _, err = call("simulate reply.md --openclaw-config c.json5")
    assert (code, f"cannot predict what OpenClaw sends on {name}" in err) == (2, True)


def test_a_misspelt_channel_gets_its_right_name(check):
    assert "Did you mean discord?" in messages(check("{channels: {Discrod: {}}}")[1][0])


def test_a_channel_that_the_file_lacks_is_refused(check, call):
    code, err = check("{channels: {discord: {}}}", "--channel telegram")
    assert (code, "has no channel telegram; it has: discord" in err) == (2, True)
    run = json.loads(call("simulate reply.md --json --openclaw-config c.json5")[1])
    assert run["settings"]["channel"] == "discord"


def test_a_file_without_a_channel_is_judged_only_for_a_chosen_one(check):
    text = "{agents: {defaults: {blockStreamingDefault: 'on'}}}"
    code, [result] = check(text)
    assert (code, result["channel"], result["state"]) == (0, None, "not_covered")
    assert check(text, "--channel telegram")[0] == 1


def test_what_is_disabled_is_not_judged(check):
    loses = "streaming: {block: {enabled: true}}"
    code, [result] = check(f"{{channels: {{telegram: {{enabled: false, {loses}}}}}}}")
    assert (code, result["state"], result["values"]) == (0, "disabled", [])
    accounts = f"accounts: {{old: {{enabled: false, {loses}}}, new: {{}}}}"
    code, results = check(f"{{channels: {{slack: {{enabled: false}}, telegram: {{{accounts}}}}}}}")
    assert (code, [(r["channel"], r["account"]) for r in results]) == (0, [("telegram", "new")])


def test_a_key_that_stops_the_gateway_exits_1_even_on_a_disabled_channel(check):
    code, [result] = check(
        "{channels: {slack: {}, discord: {enabled: false, guilds: {'7': {textChunkLimit: 9}}}}}"
    )
    assert (code, result["warnings"][-1]["kind"]) == (1, "rejected")


def test_check_for_one_account(check):
    text = "{channels: {discord: {}, slack: {accounts: {客服: {}, shop: {}}}}}"
    assert [(r["channel"], r["account"]) for r in check(text, "--account 客服")[1]] == [
        ("slack", "客服")
    ]
    assert "it has: 客服, shop" in check(text, "--channel slack --account nobody")[1]


def test_export_for_one_account(call):
    out = call("openclaw export --channel slack --account 客服")[1]
    assert '"客服"' in out
    account = json.loads(out)["channels"]["slack"]["accounts"]["客服"]
    assert (account["streaming"]["mode"], account["streaming"]["block"]["enabled"]) == ("off", True)


@pytest.mark.parametrize("channel", sorted(set(KEYS["channel"].choices) - set(PROFILES)))
def test_export_refuses_a_channel_without_rules(call, channel):
    code, out, err = call(f"openclaw export --channel {channel}")
    assert (code, out) == (2, "")
    assert f"do not cover {channel}" in err


@pytest.mark.parametrize(
    ("flag", "typed", "writes"),
    [("", None, False), ("", "\n", False), ("", "y\n", True), ("--yes", None, True)],
)
def test_a_patch_is_written_only_when_confirmed(call, tmp_path, monkeypatch, flag, typed, writes):
    path, before = tmp_path / "openclaw.json", ("\ufeff" + RECIPE.replace("\n", "\r\n")).encode()
    path.write_bytes(before)
    path.chmod(0o600)
    mode, stdin = path.stat().st_mode, io.StringIO(typed or "y\n")
    stdin.isatty = lambda: typed is not None
    monkeypatch.setattr("sys.stdin", stdin)
    code, out, _ = call(f"openclaw export --patch openclaw.json {flag}")
    assert (code, '{ mode: "partial"' in out) == (0, True)
    after = path.read_bytes()
    assert (after != before) is writes
    assert (after[:3], after.count(b"\r\n"), after.count(b"\n")) == (
        before[:3],
        *[after.count(b"\n")] * 2,
    )
    assert path.stat().st_mode == mode
    assert call("openclaw check openclaw.json")[0] == (0 if writes else 1)
