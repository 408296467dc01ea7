"""Delivers replies to real chats, through `deliver`, `relay` and the `send` command.

Only the `services` subpackage imports httpx.
"""
