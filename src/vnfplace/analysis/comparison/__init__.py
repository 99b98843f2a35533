"""The page that compares our own solvers with their controls and the papers' methods."""
