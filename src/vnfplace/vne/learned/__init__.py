"""Our own agent for virtual networks: one set of weights for any substrate."""
