"""Priority of location: rich hosts near those already chosen (Fan et al. 2021)."""

from functools import cache

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Floats
from vnfplace.core.solution import Solution
from vnfplace.methods.heuristics.ranking import breadth_first, cpu_times_bandwidth, embed_by_scores
from vnfplace.methods.interface import Options

NO_HOPS = 1e-6  # so that the first VNF has something to divide by


def pl(data: ProblemData, options: Options) -> Solution:
    worth = cpu_times_bandwidth(data.substrate)

    @cache
    def hops_to(host: int) -> Floats:
        return breadth_first(data.substrate, host)[1]

    def scores(vnf: int, chosen: list[int]) -> Floats:
        return worth / (sum(map(hops_to, chosen)) + NO_HOPS)

    return embed_by_scores(data, options, cpu_times_bandwidth(data.request), scores)
