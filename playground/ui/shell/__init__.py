"""The parts of the window around the modes: the top bar, menus, messages and files."""
