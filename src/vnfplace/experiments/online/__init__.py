"""The sweep over arrival rates."""
