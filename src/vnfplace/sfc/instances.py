"""The public name of Qi et al.'s generator of requests. Modules under `problems/` may move."""

from vnfplace.problems.sfc.instances import draw_requests

__all__ = ["draw_requests"]
