"""Our own agent for service chains: one set of weights for any substrate."""
