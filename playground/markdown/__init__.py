"""Finds where streaming Markdown can be cut, and parses Markdown for display."""
