"""Users' files and graphs, read into the network model and written from it."""
