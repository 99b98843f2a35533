"""Where a topology keeps its amounts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attributes:
    """The names of the node and link attributes that hold each of a substrate's amounts."""

    cpu: str = "cpu"
    bandwidth: str = "bandwidth"
    node_delay: str = "delay"
    link_delay: str = "delay"
    name: str | None = None  # a node attribute to name nodes by, in place of their ids


STANDARD = Attributes()
