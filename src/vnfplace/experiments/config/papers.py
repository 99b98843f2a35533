"""The `sfc` and `vne` sections of the config. Their defaults are the papers' settings."""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    StringConstraints,
    model_validator,
)

from vnfplace.formats.attributes import STANDARD, Attributes
from vnfplace.papers.qi2021.settings import (
    ConvolutionSettings,
    DDQNSettings,
    QNetworkSettings,
    SfcRules,
)
from vnfplace.papers.rkhami2021.settings import ReinforceSettings, RgcnSettings, VneRules
from vnfplace.problems.sfc.instances import SfcRequests, SfcSubstrates
from vnfplace.problems.vne.instances import VneRequests, VneSubstrates
from vnfplace.support.settings import Settings, Share, Sizes

ProblemName = Literal["sfc", "vne"]  # those that have a section
AsText = BeforeValidator(lambda value: str(value) if type(value) in (int, float) else value)
EmptyIsNone = BeforeValidator(lambda value: None if value == {} else value)
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$"), AsText]
Text = Annotated[str, StringConstraints(min_length=1, pattern=r"^[^\x00-\x1f]+$"), AsText]


def _distinct(items: tuple) -> tuple:
    if len(set(items)) < len(items):
        raise ValueError("one of them is there twice")
    return items


Distinct = AfterValidator(_distinct)
SizeRanges = Annotated[tuple[Sizes, ...], Field(min_length=1), Distinct]


class TopologySource(Settings):
    source: Text  # a file, a topohub name or a generator
    attributes: Attributes = STANDARD
    draw: bool = False  # draw missing amounts, anew for each replicate


class PaperSection(Settings):
    topology: Annotated[TopologySource | None, EmptyIsNone] = None
    solvers: dict[Text, Text] = {}  # the name to show, and the solver
    sizes: SizeRanges
    test_requests: PositiveInt
    optimum_requests: PositiveInt  # the exact solver takes this many of each replicate's tests
    training_seed: NonNegativeInt = 0  # another trains the agents anew on the same instances


class Tradeoff(Settings):
    e1: tuple[Share, Share] = (0.05, 0.95)
    substrate: SfcSubstrates = SfcSubstrates(
        cpu=(20, 30, 40), node_delay=(20, 30, 40), link_delay=(5, 10, 15), large_servers=2
    )


class SfcSection(PaperSection):
    sizes: SizeRanges = (5, 8), (7, 10), (9, 12), (11, 14)
    table_size: Sizes = (7, 10)
    training_requests: PositiveInt = 100
    validation_requests: PositiveInt = 100
    test_requests: PositiveInt = 100
    optimum_requests: PositiveInt = 50
    substrate: SfcSubstrates = SfcSubstrates()
    requests: SfcRequests = SfcRequests()
    rules: SfcRules = SfcRules()
    gcn: QNetworkSettings = QNetworkSettings()
    convolution: ConvolutionSettings = ConvolutionSettings()
    dnn: QNetworkSettings = QNetworkSettings()
    ddqn: DDQNSettings = DDQNSettings()
    model: Literal["best", "last"] = "best"
    strict_ldg: bool = True
    tradeoff: Tradeoff = Tradeoff()

    @model_validator(mode="after")
    def _tables_can_be_made(self) -> Self:
        if self.table_size not in self.sizes:
            raise ValueError("table_size must be one of sizes")
        if self.tradeoff.e1[0] >= self.tradeoff.e1[1]:
            raise ValueError("tradeoff.e1 needs the lower weight first")
        return self


class VneSection(PaperSection):
    sizes: SizeRanges = (8, 10), (12, 14)
    test_requests: PositiveInt = 500
    optimum_requests: PositiveInt = 20
    substrate: VneSubstrates = VneSubstrates()
    requests: VneRequests = VneRequests()
    rules: VneRules = VneRules()
    rgcn: RgcnSettings = RgcnSettings()
    reinforce: ReinforceSettings = ReinforceSettings()

    @model_validator(mode="after")
    def _requests_can_fit(self) -> Self:
        largest = max(high for _, high in self.sizes)
        if self.topology is None and largest > self.substrate.nodes:
            raise ValueError(f"sizes go up to {largest} VNFs, which is more than substrate.nodes")
        return self
