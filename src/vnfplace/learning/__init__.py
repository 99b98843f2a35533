"""DDQN and REINFORCE for stacks of replicates. Knows neither problem."""
