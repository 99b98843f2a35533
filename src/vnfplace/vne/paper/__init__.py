"""The agent of Rkhami et al., as published."""
