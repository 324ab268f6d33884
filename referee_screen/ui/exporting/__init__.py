"""The export dialog: its controls, its preview and its worker thread. Start at `dialog`."""
