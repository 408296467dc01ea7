from playground.core import from_text
from playground.ui.chat import warm_up


def test_a_reply_s_lexers_are_loaded_before_its_code_is_on_show(window, qtbot, monkeypatch):
    loaded = []
    monkeypatch.setattr(warm_up, "lexer_for", lambda _code, language: loaded.append(language))
    window.session.replies.open(
        [from_text("Wait.\n\n```Rust\na\n```\n\n~~~ c++\nb\n~~~\n\n```rust\n```")]
    )
    window.session.playhead.pause()
    qtbot.waitUntil(lambda: len(loaded) == 2)
    assert loaded == ["rust", "c++"]
