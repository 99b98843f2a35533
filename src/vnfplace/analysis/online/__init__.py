"""The page of the sweep over arrival rates."""
