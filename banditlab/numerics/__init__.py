"""Arrays and random numbers for batches of runs."""
