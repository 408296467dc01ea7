"""Imports, checks, exports and patches an openclaw.json."""
