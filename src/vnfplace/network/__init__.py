"""Substrates, requests and embeddings, and the compiled routing that both problems share."""
