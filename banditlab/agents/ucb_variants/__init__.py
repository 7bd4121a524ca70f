"""UCB's relatives, which change its bonus or its estimate."""
