from tests.net.models.scripted import scripted

__all__ = ["scripted"]
