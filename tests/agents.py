"""Small trainers of the papers' agents."""

import numpy as np

from vnfplace.papers.qi2021 import agent as sfc_agent
from vnfplace.papers.qi2021 import networks as sfc_networks
from vnfplace.papers.qi2021 import settings as sfc_settings
from vnfplace.papers.rkhami2021 import agent as vne_agent
from vnfplace.papers.rkhami2021 import networks as vne_networks
from vnfplace.papers.rkhami2021 import settings as vne_settings
from vnfplace.problems.sfc import instances as sfc_instances
from vnfplace.problems.vne import instances as vne_instances

# Small enough that a short run wraps the replay buffer, syncs and validates.
SHORT_DDQN = {"replay_capacity": 40, "batch_size": 16, "sync_episodes": 5, "validate_episodes": 4}


def sfc_trainer(
    kind, engine="stacked", replicates=(0,), episodes=12, network=None, convolution=None, **ddqn
):
    agent = sfc_settings.SfcAgentSettings(
        kind=kind,
        vnfs=8,
        network=network or {},
        convolution=convolution or {},
        ddqn=sfc_settings.DDQNSettings(
            episodes=episodes, **{"epsilon_steps": 30, **SHORT_DDQN, **ddqn}
        ),
    )
    stack = []
    for number in replicates:
        rng = np.random.default_rng(number)
        substrate = sfc_instances.draw_substrate(rng)
        training, validation = (sfc_instances.draw_requests(rng, 10, (5, 8)) for _ in range(2))
        stack.append(sfc_agent.SfcReplicate(substrate, training, validation, (number, 1, 1, 1)))
    return sfc_agent.new_trainer(agent, sfc_networks.q_network(agent, 12, engine), stack)


def vne_trainer(kind, engine="stacked", replicates=(0,), episodes=12, bandwidth=(50, 100), **more):
    agent = vne_settings.VneAgentSettings(
        kind=kind, vnfs=(4, 7), reinforce=vne_settings.ReinforceSettings(episodes=episodes), **more
    )
    settings = vne_instances.VneSubstrates(nodes=40, beta=0.4, bandwidth=bandwidth)
    stack = [
        vne_agent.VneReplicate(
            vne_instances.draw_substrate(np.random.default_rng(number), settings),
            ("first-fit", "best-fit")[number % 2],
            (number, 1, 1, 1),
        )
        for number in replicates
    ]
    return vne_agent.new_trainer(agent, vne_networks.policy_network(agent, 40, engine), stack)


def trainer_of(kind, *arguments, **keywords):
    return (sfc_trainer if kind in ("gcn", "dnn") else vne_trainer)(kind, *arguments, **keywords)


def trained(trainer):
    while trainer.progress < 1:
        trainer.run_round()
    return trainer
