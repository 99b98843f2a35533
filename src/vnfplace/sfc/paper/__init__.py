"""The agents of Qi et al., as published."""
