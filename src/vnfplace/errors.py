"""The errors whose message is all that a user needs."""


class InputError(ValueError):
    """A file, graph, option or config value that cannot be used."""


class Violation(ValueError):
    """An embedding that breaks a constraint of its problem."""
