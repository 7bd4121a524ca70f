"""What there is to say about a player's decisions."""
