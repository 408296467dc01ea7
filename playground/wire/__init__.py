"""Decodes the bytes from a model's API into events.

Nothing here does I/O, so the same readers serve both files and sockets.
"""

from playground.wire.corrections import corrected, is_correction
from playground.wire.decoder import APIS, Decoder

__all__ = ["APIS", "Decoder", "corrected", "is_correction"]
