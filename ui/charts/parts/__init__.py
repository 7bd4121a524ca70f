"""What stands in and around a plot’s frame, apart from its marks."""
