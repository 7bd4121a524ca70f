"""Turning steps into running statistics."""
