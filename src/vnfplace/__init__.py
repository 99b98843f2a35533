"""Place virtual network functions on a substrate network."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported on first use, so that the command line and pipeline jobs start quickly.
_HOMES = {
    "Attributes": "formats.attributes",
    "InputError": "errors",
    "Result": "network.result",
    "Simulation": "online.simulator",
    "Violation": "errors",
    "check": "api",
    "draw_stream": "simulation",
    "plot_simulation": "simulation",
    "read_requests": "api",
    "read_topology": "api",
    "simulate": "simulation",
    "solve": "api",
    "solve_all": "api",
}

if TYPE_CHECKING:
    from vnfplace.api import check as check
    from vnfplace.api import read_requests as read_requests
    from vnfplace.api import read_topology as read_topology
    from vnfplace.api import solve as solve
    from vnfplace.api import solve_all as solve_all
    from vnfplace.errors import InputError as InputError
    from vnfplace.errors import Violation as Violation
    from vnfplace.formats.attributes import Attributes as Attributes
    from vnfplace.network.result import Result as Result
    from vnfplace.online.simulator import Simulation as Simulation
    from vnfplace.simulation import draw_stream as draw_stream
    from vnfplace.simulation import plot_simulation as plot_simulation
    from vnfplace.simulation import simulate as simulate
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted([*globals(), *_HOMES])
