"""The main window, and what it does for every view."""
