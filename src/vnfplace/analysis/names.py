"""How methods and settings are shown."""

METHODS = {
    "gcn": "GCN-DDQN",
    "dnn": "DNN-DDQN",
    "ldg": "LDG",
    "untrained": "Untrained GCN",
    "random": "Random placement",
    "exact": "Exact",
    "first-fit": "First-Fit",
    "best-fit": "Best-Fit",
}
IMPROVERS = {
    "rgcn": "RGCN agent",
    "random": "random moves",
    "bias": "bias vector",
    "relocation": "greedy pass",
}
VARIANTS = {"random-order": "random order", "low-e1": "low e1", "high-e1": "high e1"}


def method_name(method: str) -> str:
    """A user's solver keeps the name that it was given."""
    start, _, improver = method.partition("+")
    if start in METHODS and improver in IMPROVERS:
        return f"{METHODS[start]} + {IMPROVERS[improver]}"
    return METHODS.get(method, method)


def setting_name(setting: str) -> str:
    problem, size, *variant = setting.split("/")
    return ", ".join([f"{problem} {size_name(size)}", *(VARIANTS[part] for part in variant)])


def size_name(size: str) -> str:
    return size.replace("-", "–")
