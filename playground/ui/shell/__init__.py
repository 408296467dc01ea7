"""What surrounds the modes: top bar, menus, messages and files."""
