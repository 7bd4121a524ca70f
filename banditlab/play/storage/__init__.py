"""Games as files, and set-ups as challenge codes."""
