"""Which files of a folder or a zip may hold replies."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.files import check_export_size, fault, name_of, unreadable

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
MAX_FILES = 100_000

_NO_REPLY = re.compile(
    r"\..*|~\$.*|__macosx|__pycache__|node_modules|thumbs\.db|desktop\.ini|sessions\.json"
    r"|(?:readme|licen[cs]es?)(?:\..*)?|.*\.(?:html?|css|js|py|sh|toml|ini|xml|lock)"
    r"|.*\.bak(?:[-.]?\d.*)?|.*\.(?:checkpoint\.[\w-]+|trajectory)\.jsonl"  # copies of a session
    r"|.*\.(?:db|sqlite3?)-(?:wal|shm|journal)"
    r"|.*\.json_files",  # the last is DiscordChatExporter's pictures
    re.IGNORECASE,
)
_MAY_BE_TEXT = re.compile(
    r"[^.]*|.*\.(?:jsonl?|ndjson|csv|tsv|md|markdown|txt|log|sse|har|ya?ml)(?:\.gz)?", re.IGNORECASE
)
# Each pair is a pattern for an export's chat files, and the names that identify that export. In a
# folder that has one of those names, only the chat files are read.
_EXPORTS = (
    (re.compile(r"(?!__MACOSX)[^.]+"), {"integration_logs.json"}),  # Slack's channels
    (
        re.compile(r"conversations(?:-\d+)?\.json", re.IGNORECASE),
        {"user.json", "users.json", "chat.html", "projects.json", "message_feedback.json"},
    ),
    (
        re.compile(r"result\.json", re.IGNORECASE),
        {
            "photos",
            "files",
            "stickers",
            "voice_messages",
            "video_files",
            "profile_pictures",
            "chats",
        },
    ),
)


def files_under(paths: Iterable[str | Path]) -> list[Path]:
    """Each path, or if it is a folder, the files in it and below it in the order of their names."""
    found = []
    for path in paths:
        if str(path) == "-" or not os.path.isdir(path):
            found.append(Path(path))
        elif files := list(_walk(Path(path))):
            found += sorted(files)
        else:
            raise fault(name_of(path), Phrase("the folder holds no file of replies"))
    return found


def _walk(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise unreadable(error.filename, error)

    count = 0
    for folder, folders, files in os.walk(top, onerror=refuse):
        wanted = _wanted([*folders, *files])
        folders[:] = [name for name in folders if name in wanted]
        if (count := count + len(files)) > MAX_FILES:
            raise fault(name_of(top), Phrase("more than {count} files", count=f"{MAX_FILES:,}"))
        paths = (Path(folder, name) for name in files if name in wanted)
        yield from (path for path in paths if path.is_file() or not path.exists())  # not a pipe


def _wanted(names: Iterable[str]) -> set[str]:
    """Returns the names in one folder that may hold replies."""
    names = set(names)
    for chats, companions in _EXPORTS:
        if names & companions and (found := set(filter(chats.fullmatch, names))):
            return found
    return {name for name in names if not _NO_REPLY.fullmatch(name)}


@contextmanager
def opened_zip(file: IO[bytes], name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise fault(name, Phrase("the zip is damaged or incomplete; download it again")) from None


def zip_members(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    """Returns the members that may hold replies. Only they count towards the size limit."""
    if "[Content_Types].xml" in archive.namelist():
        raise fault(name, Phrase("it is an Excel or Word file; save it as CSV UTF-8, or as text"))
    paths = {
        PurePosixPath(each.filename).parts: each for each in archive.infolist() if each.file_size
    }
    if len(paths) > MAX_FILES or any(len(parts) > 50 for parts in paths):
        raise fault(name, Phrase("more than {count} files", count=f"{MAX_FILES:,}"))
    folders: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for parts in paths:
        for depth, part in enumerate(parts):
            folders[parts[:depth]].add(part)
    wanted = {folder: _wanted(names) for folder, names in folders.items()}
    members = [
        member
        for parts, member in sorted(paths.items())
        if parts
        and _MAY_BE_TEXT.fullmatch(parts[-1])
        and all(part in wanted[parts[:depth]] for depth, part in enumerate(parts))
    ]
    if not members:
        raise fault(name, Phrase("the zip holds no file of replies"))
    # Other methods give no way to stop a small member from expanding past the size it states.
    if any(each.flag_bits & 1 or each.compress_type not in (0, 8) for each in members):
        raise fault(name, Phrase("the zip has a password or an unusual method; unpack it first"))
    check_export_size(sum(member.file_size for member in members), name)
    return members
