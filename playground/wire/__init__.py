"""Bytes from a model's API in, events out. No I/O, so files and sockets share the readers."""

from playground.wire.decoder import APIS, Decoder

__all__ = ["APIS", "Decoder"]
