import gzip
import io
import json
import zipfile

import pytest

from playground import InputError, load_all
from playground.formats import files_under, parse


def export(*replies):
    return json.dumps([{"chat_messages": [{"sender": "assistant", "text": r}]} for r in replies])


EXPORT = {
    "May/conversations-001.json": export("Three"),
    "May/conversations-000.json": export("One", "Two"),
    "May/user.json": '{"id": 1}',
    "May/chat.html": "<html>",
    "May/uploads/notes.txt": "Not a reply",
    "May/cat.png": b"\x89PNG\0\0",
}
MIXED = {
    "b/deep.csv": "reply\nThree",
    "a.md": "One",
    "a2.jsonl.gz": gzip.compress(b'{"reply": "Two"}'),
    "README.md": "About these",
    ".git/config": "[core]",
    "__MACOSX/._a.md": b"\0\5",
}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("files", [EXPORT, MIXED])
def test_a_folder_and_its_zip_give_the_same_replies_in_order(files, tmp_path):
    write(tmp_path / "folder", files)
    write(tmp_path / "zips", {"all.zip": zipped(files)})
    for path in ("folder", "zips", "zips/all.zip"):
        assert [each.text for each in load_all(tmp_path / path)] == ["One", "Two", "Three"]
    assert files_under([tmp_path / "zips", "x.md"]) == [
        tmp_path / "zips/all.zip",
        type(tmp_path)("x.md"),
    ]


def test_a_bad_file_in_a_folder_is_named_and_skipped(tmp_path):
    write(tmp_path, {"a.json": '{"a": 1}', "b.md": "Good"})
    skipped = []
    assert [each.text for each in load_all(tmp_path, skipped=skipped.append)] == ["Good"]
    assert [str(error).partition(": ")[0] for error in skipped] == [str(tmp_path / "a.json")]
    with pytest.warns(UserWarning, match=r"skipped .*a\.json"):
        load_all(tmp_path)
    (tmp_path / "b.md").unlink()
    with pytest.raises(InputError, match=r"a\.json"):
        load_all(tmp_path)
    (tmp_path / "a.json").unlink()
    with pytest.raises(InputError, match="holds no file of replies"):
        load_all(tmp_path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.md": "x" * 600, "b.md": "x" * 600}), "larger than the limit"),
        (zipped({"a.md.gz": gzip.compress(b"x" * 2000)}), "larger than the limit"),
        (zipped({"a.md": "x"})[:-9], "damaged"),
        (zipped({"a.md": "x"}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"a.png": "x", "b.zip": zipped({"a.md": "x"})}), "no file of replies"),
        (zipped({"[Content_Types].xml": "x"}), "Excel"),
        (zipped({"a.md": "x", "b.json": '{"a": 1}'}), "/b.json: it is JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_names_the_cause(data, cause, monkeypatch):
    monkeypatch.setattr("playground.formats.files.MAX_EXPORT_BYTES", 1000)
    with pytest.raises(InputError, match=f"^f.zip.*{cause}"):
        parse(data, "f.zip")


def test_only_what_is_read_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr("playground.formats.files.MAX_EXPORT_BYTES", 1000)
    assert len(parse(zipped(EXPORT | {"May/chat.html": "x" * 2000}), "f.zip")) == 3
