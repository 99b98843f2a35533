"""What the papers state, where we depart from it, and what they leave open.

Nothing heavy is imported here.
"""

from typing import NamedTuple

# The config's key, the name shown, and the paper's value if it states one.
HYPERPARAMETERS = [
    ("vne.reinforce.learning_rate", "Learning rate (Adam)", 0.005),
    ("vne.reinforce.discount", "Discount factor", 0.99),
    ("vne.reinforce.episodes", "Episodes", 30000),
    ("vne.rgcn.widths", "RGCN widths", [16, 32]),
    ("vne.rules.failure_penalty", "Penalty for an infeasible move", 100),
    ("vne.rgcn.self_weight", "Self weight", False),
    ("sfc.ddqn.episodes", "Episodes", 10000),
    ("sfc.ddqn.discount", "Discount factor", 0.99),
    ("sfc.ddqn.replay_capacity", "Replay capacity", 600),
    ("sfc.ddqn.batch_size", "Batch size", 64),
    ("sfc.ddqn.max_gradient_norm", "Largest gradient norm", 0.5),
    ("sfc.ddqn.sync_episodes", "Episodes between target syncs", 400),
    ("sfc.ddqn.final_epsilon", "Final epsilon", 0.05),
    ("sfc.gcn.layers", "GCN layers", 3),
    ("sfc.dnn.layers", "DNN layers", 3),
    ("sfc.rules.failure_penalty", "Penalty for a failure", 50),
    ("sfc.ddqn.epsilon_steps", "Steps of epsilon's decay", None),
    ("sfc.gcn.width", "GCN width", None),
    ("sfc.gcn.learning_rate", "GCN learning rate (Adam)", None),
    ("sfc.dnn.width", "DNN width", None),
    ("sfc.dnn.learning_rate", "DNN learning rate (Adam)", None),
    ("sfc.rules.reward_scale", "Reward scale C", None),
]


class Departure(NamedTuple):
    problem: str
    the_paper: str
    ours: str
    why: str
    alternative: str = ""  # the reading of the sensitivity study that bears on it
    unless: tuple[str, object] | None = None  # a key of the config, and the paper's value of it


DEPARTURES = [
    Departure(
        "sfc",
        "Requests are directed (§III-B)",
        "The GCN passes messages both ways, and along self-loops",
        "Eq. 21 scales both sides by one degree, as for an undirected graph, and divides by zero "
        "at a VNF that no link leads to",
        "gcn-as-printed",
        ("sfc.convolution.directed", True),
    ),
    Departure(
        "sfc",
        "Eq. 21 has no bias",
        "Each convolution has one",
        "Such equations commonly omit it, and the libraries' layers have one by default",
        "gcn-as-printed",
        ("sfc.convolution.bias", False),
    ),
    Departure(
        "sfc",
        "Eq. 14 is positive",
        "It is negative",
        "The text calls it a penalty. As printed, failing would pay best",
    ),
    Departure(
        "vne",
        "Eq. 2 sums the node's own input",
        "It sums its neighbours' inputs",
        "The text beside it says so. As printed, the network would ignore the graph",
    ),
    Departure(
        "vne",
        "There are three relations (§IV-B)",
        "hosted_by also runs backwards, as a fourth",
        "Otherwise no VNF would hear from the substrate",
    ),
    Departure(
        "vne",
        "Requests are directed (§III-A)",
        "The RGCN passes messages both ways",
        "The generator of §VI-A gives no directions, and eq. 2 speaks of neighbours",
        "rgcn-as-printed",
        ("vne.rgcn.directed", True),
    ),
    Departure(
        "vne",
        "Eq. 2 has no bias",
        "Each layer has one",
        "Such equations commonly omit it, and DGL's layers have one by default",
        "rgcn-as-printed",
        ("vne.rgcn.bias", False),
    ),
    Departure(
        "vne",
        "Eq. 11 has no discount",
        "The return is discounted",
        "Eq. 9 has one, and Table II gives its value",
        "undiscounted",
        ("vne.reinforce.discount", 1),
    ),
    Departure(
        "vne",
        "The baseline of eq. 11 is defined by itself",
        "It is the mean of the rewards from that step on. That includes the step's own, so an "
        "episode's last action is never reinforced",
        "The formula cannot be computed, and this follows the words beside it",
        "mean-return",
        ("vne.reinforce.baseline", "mean-return"),
    ),
    Departure(
        "vne",
        "The substrate has 500 links (§VI-A)",
        "It has {links}",
        "The stated generator draws their number, and we take what it gives",
        "500-links",
        ("vne.substrate.links", 500),
    ),
]
