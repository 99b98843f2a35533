"""Requests that arrive, hold resources and leave."""
