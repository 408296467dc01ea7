"""The panes of Layers and of Compare."""
