"""The greedy, beam and tabu searches that serve both problems."""
