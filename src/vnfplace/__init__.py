"""Place virtual network functions on a substrate network."""
