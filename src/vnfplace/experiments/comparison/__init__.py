"""Our own solvers against the optimum, their controls and the papers' methods."""
