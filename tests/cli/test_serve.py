import socket
import subprocess

import pytest

from playground.cli import main
from playground.formats import load
from tests.cli.test_record import COMMAND


def test_a_served_file_is_recorded_again_under_its_name(tmp_path):
    (tmp_path / "回复.md").write_text("你好，世界。", "utf-8")
    words = ["serve", tmp_path / "回复.md", "--port", "0", "--speed", "20"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().split()[-1].decode()
            assert url.startswith("http://127.0.0.1:")
            output = str(tmp_path / "again.jsonl")
            code = main(["record", "--url", url, "--model", "回复", "--prompt", "P", "-o", output])
        finally:
            server.terminate()
            server.communicate()
    assert (code, load(output).text) == (0, "你好，世界。")


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"port {port}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words", [["--port", "70000"], ["--speed", "0"], ["--profile", "nope"], ["missing.jsonl"]]
)
def test_bad_input_exits_2(words, capsys):
    assert main(["serve", *words]) == 2
    assert capsys.readouterr().err.count("\n") == 1
