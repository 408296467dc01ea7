"""Replies that were given in the past: exports of chats, logs, and tables of replies."""
