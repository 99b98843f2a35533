"""Virtual network embedding with a high revenue-to-cost ratio (Rkhami et al. 2021)."""
