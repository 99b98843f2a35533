"""A genetic algorithm whose individuals name a host for each VNF (after Zhang et al. 2019)."""

from typing import Annotated

import numpy as np
from pydantic import Field

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.core.placement import UNPLACED, assign, copy, fits, unassign
from vnfplace.core.routing.router import connect
from vnfplace.core.solution import Solution
from vnfplace.methods.heuristics.sampling import (
    Sampler,
    complete,
    draw_host,
    new_sampler,
    random_stream,
    release,
)
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner
from vnfplace.support.settings import Share

GENERATIONS = 12


def ga(
    data: ProblemData,
    options: Options,
    population: Annotated[int, Field(ge=2, le=100_000, multiple_of=2)] = 8,
    crossover: Share = 0.8,
    mutations: Annotated[float, Field(ge=0)] = 2.0,
) -> Solution:
    """The cheapest of `effort` generations, each with about `mutations` new hosts in all."""
    sampler, rng = new_sampler(data, options), random_stream(data, options)
    individuals = np.full((population, data.request.size), UNPLACED)
    costs, mutation = np.empty(population), mutations / individuals.size
    best, least = None, np.inf
    for generation in range(1 + (options.effort or GENERATIONS)):
        crossed = np.zeros(individuals.shape, bool)
        if generation:
            individuals = individuals[roulette(costs, rng)]
            crossed = crossing_genes(*individuals.shape, crossover, rng)
        parents, individuals = individuals, np.empty_like(individuals)
        _breed(sampler, parents, crossed, mutation, individuals, costs, rng)
        if costs.min() < least:
            best, least = individuals[costs.argmin()].tolist(), costs.min()
    return Solution.of(None if best is None else connect(data, best, options.routing))


def roulette(costs: Floats, rng: np.random.Generator) -> Ints:
    """As many parents, drawn in proportion to R2C; uniformly if none is embedded."""
    least = costs.min()
    fitness = np.divide(least, costs, out=np.ones(len(costs)), where=costs > least).cumsum()
    return fitness.searchsorted(rng.random(len(costs)) * fitness[-1], "right")


def crossing_genes(population: int, vnfs: int, crossover: float, rng: np.random.Generator) -> Bools:
    """[individual, vnf]: for that share of the pairs, the stretch that the two exchange."""
    pairs, genes = population // 2, np.arange(vnfs)
    first, last = np.sort((rng.random((2, pairs, 1)) * vnfs).astype(int), axis=0)
    is_crossed = rng.random((pairs, 1)) < crossover
    return (is_crossed & (first <= genes) & (genes <= last)).repeat(2, axis=0)


@inner
def _breed(
    sampler: Sampler,
    parents: Ints,
    crossed: Bools,
    mutation: float,
    children: Ints,
    costs: Floats,
    rng: np.random.Generator,
) -> None:
    """The mate's genes come first. An own gene that clashes with them is drawn anew."""
    placement = sampler.placement
    for child in range(len(children)):
        for parent in (child ^ 1, child):
            for vnf, host in enumerate(parents[parent]):
                is_inherited = crossed[child, vnf] == (parent != child)
                if is_inherited and host != UNPLACED and fits(placement, vnf, host):
                    assign(placement, vnf, host)
        for vnf in range(len(placement.hosts)):
            if placement.hosts[vnf] != UNPLACED and rng.random() < mutation:
                host = draw_host(placement, sampler.barred, vnf, rng)
                if host != UNPLACED:
                    unassign(placement, vnf)
                    assign(placement, vnf, host)
        costs[child] = complete(sampler, rng)
        copy(placement.hosts, children[child])
        release(placement, 0)
