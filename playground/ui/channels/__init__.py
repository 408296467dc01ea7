"""The Channels mode: the current reply and settings in every chat app at once."""
