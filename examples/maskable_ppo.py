"""Train sb3-contrib's maskable PPO on the MDP of Qi et al., and compare it with other solvers.

python examples/maskable_ppo.py --steps 50000
"""

import argparse
from statistics import fmean

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO

import vnfplace
from vnfplace.formats.graphs import request_graph
from vnfplace.sfc.instances import draw_requests

ENVIRONMENT = "vnfplace.envs:vnfplace/SFC-v0"
VNFS = (5, 8)
TEST_REQUESTS = 200


def play(env, policy):
    """One episode on each test request."""
    results = []
    for number in range(TEST_REQUESTS):
        observation, info = env.reset(options={"request": number})
        while "result" not in info:
            observation, _, _, _, info = env.step(policy(observation, info["action_mask"]))
        results.append(info["result"])
    return results


def report(name, results):
    costs = [result.objective for result in results if result.accepted]
    mean = f"{fmean(costs):.3f}" if costs else "-"
    print(f"{name:<8}{len(costs) / len(results):>9.1%}{mean:>11}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    rng = np.random.default_rng(arguments.seed)
    substrate = vnfplace.read_topology("sndlib/abilene", draw="sfc", seed=arguments.seed)
    training, test = (
        [request_graph(request) for request in draw_requests(rng, count, VNFS)]
        for count in (1000, TEST_REQUESTS)
    )

    env = gymnasium.make(ENVIRONMENT, substrate=substrate, requests=training, vnfs=VNFS)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=512, seed=arguments.seed, device="cpu")
    model.learn(arguments.steps)

    def trained(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    env = gymnasium.make(ENVIRONMENT, substrate=substrate, requests=test, vnfs=VNFS)
    print(f"{'solver':<8}{'accepted':>9}{'mean cost':>11}")
    report("random", play(env, lambda _, mask: rng.choice(np.flatnonzero(mask))))
    report("ppo", play(env, trained))
    for solver in ("ldg", "search"):
        report(solver, vnfplace.solve_all("sfc", substrate, test, solver))


if __name__ == "__main__":
    main()
