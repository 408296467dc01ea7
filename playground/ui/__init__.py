"""Implements the desktop window. This is the only package that imports Qt."""
