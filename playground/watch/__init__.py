"""Watches real bots, using stand-ins for the model and the chat service.

It also has the tap, which records a bot's traffic with its real model.
"""
