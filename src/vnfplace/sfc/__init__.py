"""Service chains with few working servers and low delay (Qi et al. 2021)."""
