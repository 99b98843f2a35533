"""A graph network that scores candidate hosts, with its rollouts and its trainer."""
