"""Runs a command in a Linux network namespace that has only loopback.

    python isolate.py FD PORT COMMAND...

It listens on PORT in there, and hands that socket to its parent through FD. So the watcher
serves the bot from outside, and nothing else can be reached. It needs the standard library only.
"""

import ctypes
import os
import socket
import struct
import sys
from pathlib import Path

_NEW_USER, _NEW_NETWORK = 0x10000000, 0x40000000
_SET_FLAGS, _UP = 0x8914, 0x1


def _enter_namespace() -> None:
    import fcntl

    user, group = os.getuid(), os.getgid()
    # A new user namespace lets us create the network namespace without being root.
    if ctypes.CDLL(None, use_errno=True).unshare(_NEW_USER | _NEW_NETWORK):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        Path("/proc/self", name).write_text(text)
    with socket.socket() as control:
        fcntl.ioctl(control, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def main(fd: str, port: str, *command: str) -> None:
    with socket.socket(fileno=int(fd)) as parent:
        try:
            _enter_namespace()
            with socket.create_server(("127.0.0.1", int(port))) as listener:
                socket.send_fds(parent, [b"ok"], [listener.fileno()])
        except OSError as error:
            parent.send(str(error.strerror).encode())
            return
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
