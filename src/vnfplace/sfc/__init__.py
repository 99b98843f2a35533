"""Service chains, for programs that train their own agents."""
