# The papers' full scale. docs/configuration.md explains each key, and docs/papers.md says which
# values the papers state and which are our readings.

problems: [sfc, vne]
seed: 0
replicates: 20               # 10 is the quick run, whose work this reuses
stack: 10                    # replicates that train together in one job
training_engine: stacked     # or library
evaluation_engine: library   # PyTorch Geometric and, where it is installed, DGL; or stacked
device: cpu

sfc:                         # Qi et al. 2021
  topology: null             # Internet2; or such as {source: my-network.gml, draw: true}
  solvers: {}                # such as {mine: "my_module:my_function"}
  sizes: [[5, 8], [7, 10], [9, 12], [11, 14]]
  table_size: [7, 10]        # of Tables I and II
  training_requests: 100
  validation_requests: 100
  test_requests: 100
  optimum_requests: 50
  substrate:
    cpu: [30, 40, 50, 60]
    node_delay: [20, 30, 40, 50]
    bandwidth: [50, 60, 70, 80]
    link_delay: [10, 15, 20, 25]
  requests: {shape: tree, cpu: [10, 15, 20], bandwidth: [10, 15, 20]}
  rules: {e1: 0.5, routing: avoid-full-links, reward: eq14, reward_scale: 1, failure_penalty: 50}
  gcn: {layers: 3, width: 32, learning_rate: 0.0003}
  convolution: {directed: false, bias: true}
  dnn: {layers: 3, width: 32, learning_rate: 0.0003}
  ddqn:
    episodes: 10000
    discount: 0.99
    replay_capacity: 600
    batch_size: 64
    max_gradient_norm: 0.5
    sync_episodes: 400
    final_epsilon: 0.05
    epsilon_steps: 1000
    validate_episodes: 100
  model: best
  strict_ldg: true
  tradeoff:                  # Table II
    e1: [0.05, 0.95]
    substrate:
      cpu: [20, 30, 40]
      node_delay: [20, 30, 40]
      link_delay: [5, 10, 15]
      large_servers: 2
      large_cpu: 80
      large_delay: 80

vne:                         # Rkhami et al. 2021
  topology: null             # a Waxman graph, drawn anew for each replicate
  solvers: {}
  sizes: [[8, 10], [12, 14]]
  test_requests: 500
  optimum_requests: 20
  substrate: {nodes: 100, alpha: 0.5, beta: 0.2, cpu: [50, 100], bandwidth: [50, 100]}
  requests: {directed_pairs: false, cpu: [10, 20], bandwidth: [10, 20]}
  rules: {routing: avoid-full-links, failure_penalty: 100}
  rgcn: {widths: [16, 32], self_weight: false, bias: true, directed: false}
  reinforce: {episodes: 30000, learning_rate: 0.005, discount: 0.99, baseline: remaining-rewards}

sensitivity_replicates: 10
training_seeds: 3            # of each of those replicates, at one size per paper
sensitivity:                 # other readings, one at a time; null turns one off
  path-requests:
    about: Requests are a path plus 0.5 n forward links
    problem: sfc
    change: {requests: {shape: path}}
    tables: [order]
  random-dags:
    about: Requests are connected Erdős–Rényi DAGs with p = 0.25
    problem: sfc
    change: {requests: {shape: erdos-renyi}}
    tables: [order]
  objective-reward:
    about: The reward is the step's change in eq. 4, with C = 10
    problem: sfc
    change: {rules: {reward: objective-change, reward_scale: 10}}
    tables: [tradeoff]
  sfc-plain-routing:
    about: A link takes the plain shortest path, and fails if that is full
    problem: sfc
    change: {rules: {routing: plain-shortest}}
  tuned-dnn:
    about: The DNN has width 64 and learning rate 0.0001
    problem: sfc
    change: {dnn: {width: 64, learning_rate: 0.0001}}
  gcn-as-printed:
    about: The GCN has no bias, and passes messages only along the request's links
    problem: sfc
    change: {convolution: {directed: true, bias: false}}
  last-model:
    about: The last model is tested, not the best on validation
    problem: sfc
    change: {model: last}
    tables: [order, tradeoff]
  lenient-ldg:
    about: LDG may fill a server exactly (≥ in place of >)
    problem: sfc
    change: {strict_ldg: false}
  directed-pairs:
    about: Each ordered pair of VNFs may have a link
    problem: vne
    change: {requests: {directed_pairs: true}}
  vne-plain-routing:
    about: A link takes the plain shortest path, and fails if that is full
    problem: vne
    change: {rules: {routing: plain-shortest}}
  mean-return:
    about: The baseline is the episode's mean return
    problem: vne
    change: {reinforce: {baseline: mean-return}}
  slow-learning:
    about: The learning rate is 0.0005, a tenth of the paper's
    problem: vne
    change: {reinforce: {learning_rate: 0.0005}}
  undiscounted:
    about: The return has no discount, as eq. 11 is printed
    problem: vne
    change: {reinforce: {discount: 1}}
  self-weight:
    about: The RGCN has the usual self weight, which eq. 2 lacks
    problem: vne
    change: {rgcn: {self_weight: true}}
  rgcn-as-printed:
    about: The RGCN has no bias, and passes messages only along the request's links
    problem: vne
    change: {rgcn: {bias: false, directed: true}}
  500-links:
    about: Each substrate is redrawn until it has exactly 500 links
    problem: vne
    change: {substrate: {links: 500}}

studies:                     # each is a target, and a page of `extended`; docs/study.md has the keys
  comparison:
    title: Our solvers against the papers' methods
    note: >-
      Search, Greedy and Learned are ours, and no part of the replication. The number after a name is
      its effort: rollouts, or tabu moves per VNF. The untrained network and the look-ahead rule have
      Learned's own candidates and features. The rule prefers the candidate whose look-ahead costs
      least, so only what Learned gains over the rule is owed to training. The papers' agents run only
      in the papers' settings, where the replication has trained them. Learned keeps the same weights
      everywhere.
    replicates: 10
    reference: Search
    methods:                 # null turns one off
      LDG: ldg
      DNN-DDQN: dnn
      GCN-DDQN: gcn
      First-Fit: first-fit
      Best-Fit: best-fit
      First-Fit + RGCN: first-fit+rgcn
      Best-Fit + RGCN: best-fit+rgcn
      Greedy 1: {solver: greedy, options: {effort: 1}}
      Greedy 16: {solver: greedy, options: {effort: 16}}
      Untrained 16: {solver: unlearned, options: {effort: 16}}
      Rule 1: {solver: look-ahead, options: {effort: 1}}
      Rule 16: {solver: look-ahead, options: {effort: 16}}
      # With `training`, learned is trained here instead of taking the shipped weights.
      Learned 1: {solver: learned, options: {effort: 1, training: &training {updates: 4000}}}
      Learned 16: {solver: learned, options: {effort: 16, training: *training}}
      Search 30: {solver: search, options: {effort: 30}}
      Search 120: {solver: search, options: {effort: 120}}
      Search 1000: {solver: search, options: {effort: 1000}}
      Search: search
      Exact: exact
      Exact 500000: {solver: exact, options: {effort: 500000}}
    pairs:                   # does learning pay?
      - {method: Learned 16, against: Untrained 16}
      - {method: Learned 16, against: Greedy 16}
      - {method: Learned 1, against: Greedy 1}
      - {method: Learned 16, against: Rule 16}
      - {method: Learned 1, against: Rule 1}
      - {method: Learned 16, against: [Search, Search 30, Search 120, Search 1000]}
    scenarios:               # null turns one off
      sfc-5-8: &sfc
        problem: sfc
        requests: {generator: paper, count: 100, vnfs: [5, 8]}
        methods: [LDG, DNN-DDQN, GCN-DDQN, Greedy 1, Greedy 16, Untrained 16, Rule 1, Rule 16, Learned 1,
                  Learned 16, Search 30, Search 120, Search 1000, Search, Exact]
      sfc-7-10: {<<: *sfc, requests: {generator: paper, count: 100, vnfs: [7, 10]}}
      sfc-9-12: {<<: *sfc, requests: {generator: paper, count: 100, vnfs: [9, 12]}}
      sfc-11-14: {<<: *sfc, requests: {generator: paper, count: 100, vnfs: [11, 14]}}
      sfc-geant: &sfc-transfer
        problem: sfc
        topology: {source: topozoo/Geant2012, draw: true}
        requests: {generator: paper, count: 10, vnfs: [7, 10]}
        methods: [LDG, Greedy 1, Greedy 16, Untrained 16, Rule 1, Rule 16, Learned 1, Learned 16,
                  Search 30, Search 120, Search 1000, Search, Exact 500000]
      sfc-uninett: {<<: *sfc-transfer, topology: {source: topozoo/Uninett2011, draw: true}}
      sfc-tata: {<<: *sfc-transfer, topology: {source: topozoo/TataNld, draw: true}}
      sfc-500-nodes: {<<: *sfc-transfer, topology: {source: gabriel/500/0, draw: true}}
      sfc-large-requests:
        <<: *sfc-transfer
        topology: {source: topozoo/Uninett2011, draw: true}
        requests: {generator: paper, count: 10, vnfs: [25, 30]}
      vne-8-10: &vne
        problem: vne
        requests: {generator: paper, count: 100, vnfs: [8, 10]}
        optimum_requests: 40
        methods: [First-Fit, Best-Fit, First-Fit + RGCN, Best-Fit + RGCN, Greedy 1, Greedy 16, Untrained 16,
                  Rule 1, Rule 16, Learned 1, Learned 16, Search 30, Search 120, Search 1000, Search, Exact]
        quoted:
          Rkhami et al.: {improvement_over_first-fit: 0.35, improvement_over_best-fit: 0.20}
        note: The quoted rates are for the paper's own substrate and requests.
      vne-12-14:
        <<: *vne
        requests: {generator: paper, count: 100, vnfs: [12, 14]}
        quoted:
          Rkhami et al.: {improvement_over_first-fit: 0.16, improvement_over_best-fit: 0.13}
      vne-geant: &vne-transfer
        problem: vne
        topology: {source: topozoo/Geant2012, draw: true}
        requests: {generator: paper, count: 10, vnfs: [8, 10]}
        methods: [First-Fit, Best-Fit, Greedy 1, Greedy 16, Untrained 16, Rule 1, Rule 16, Learned 1,
                  Learned 16, Search 30, Search 120, Search 1000, Search, Exact 500000]
      vne-uninett: {<<: *vne-transfer, topology: {source: topozoo/Uninett2011, draw: true}}
      vne-tata: {<<: *vne-transfer, topology: {source: topozoo/TataNld, draw: true}}
      vne-500-nodes: {<<: *vne-transfer, topology: {source: "waxman:500", draw: true}}
      vne-large-requests:
        <<: *vne-transfer
        topology: null
        requests: {generator: paper, count: 10, vnfs: [25, 30]}

  online:
    title: Online embedding under rising load
    note: >-
      Does the vne paper's improvement survive load? Its agent is trained as in the replication, on each
      replicate's own empty substrate. Online it gets one sampled episode per request, and it rejects
      whatever First-Fit rejects on the same residual substrate.
    replicates: 10
    reference: Search
    methods:
      First-Fit: first-fit
      First-Fit + RGCN: first-fit+rgcn
      GRC: grc
      NRM: nrm
      Greedy: greedy
      Search: search
      Learned: learned
    pairs:
      - {method: First-Fit + RGCN, against: First-Fit}
    scenarios:
      waxman:
        problem: vne
        requests: {generator: paper, count: 300, vnfs: [8, 10]}
        rates: [0.02, 0.07, 0.12, 0.17]
      geant:
        problem: vne
        topology: {source: topozoo/Geant2012, draw: true}
        requests: {generator: paper, count: 150, vnfs: [8, 10]}
        rates: [0.002, 0.007, 0.012, 0.017]
      germany:
        problem: vne
        topology: {source: sndlib/germany50, draw: true}
        requests: {generator: paper, count: 150, vnfs: [8, 10]}
        rates: [0.003, 0.012, 0.021, 0.03]

  benchmark:
    title: Virne's settings, on fresh streams
    note: >-
      The settings are those of Tables 3 and 9 in Wang et al. (arXiv 2507.19234), and so are the quoted
      figures, each from one stream. Ours are means over five, each on capacities of its own, so the
      two stand side by side but are not paired. Virne routes its RW-BFS, MCTS and ViNE freely, and
      runs 5 simulations of MCTS where we run 40. Its RW-BFS gives up at the first host that fails.
      The online prices of Search and Learned were tuned on other streams, but on these kinds of
      network. The slowest methods run only on GEANT.
    replicates: 5
    reference: Search
    methods:
      Search: search
      Greedy: greedy
      Learned: learned
      First-Fit: first-fit
      Best-Fit: best-fit
      GRC: grc
      NRM: nrm
      RW-MaxMatch: rw
      RW-BFS: rw-bfs
      PL: pl
      NEA: nea
      MCTS: mcts
      GA: ga
      D-ViNE: d-vine
      R-ViNE: r-vine
      PPO: {solver: ppo, options: {steps: 200000}}
      Exact: {solver: exact, options: {effort: 100000}}
      Look-ahead rule: look-ahead
      Untrained network: unlearned
      First-Fit + RGCN: first-fit+rgcn
      First-Fit + bias vector: first-fit+bias
      First-Fit + random moves: first-fit+random
      First-Fit + greedy pass: first-fit+relocation
      Best-Fit + RGCN: best-fit+rgcn
      Best-Fit + bias vector: best-fit+bias
      Best-Fit + random moves: best-fit+random
      Best-Fit + greedy pass: best-fit+relocation
    scenarios:
      wx100: &wx100
        problem: vne
        # Virne's 0.5 and 0.2, which it names the other way round.
        topology: {source: "waxman:100,alpha=0.2,beta=0.5", draw: true}
        requests: {count: 1000}
        rates: [0.16]
        spacing: virne
        routing: virne
        methods: [Search, Greedy, Learned, First-Fit, Best-Fit, GRC, NRM, RW-MaxMatch, RW-BFS, PL, NEA, MCTS, GA]
        quoted:
          Best in Virne's Table 3: {acceptance: 0.781, long_term_r2c: 0.74}
        note: Each stream has its own graph, by Virne's generator. The paper's header gives the rate as 0.14, but its rows come from 0.16.
      geant:
        <<: *wx100
        topology: {source: topozoo/Geant2012, draw: true}
        rates: [0.016]
        methods: null
        quoted:
          Best in Virne's Table 3: {acceptance: 0.604, long_term_r2c: 0.75}
        note: Virne's GEANT has 40 nodes and 61 links, and this one 37 and 58.
      brain:
        <<: *wx100
        topology: {source: sndlib/brain, draw: true}
        rates: [0.004]
        quoted:
          Best in Virne's Table 3: {acceptance: 0.589, long_term_r2c: 0.78}
        note: The quoted row joins two agents, one with the best acceptance and one with the best R2C.
      three-resources:
        <<: *wx100
        requests: {count: 1000, resources: [gpu, ram]}
        quoted:
          Best in Virne's Table 9: {acceptance: 0.751, long_term_r2c: 0.735}
        note: As wx100, with gpu and ram drawn as CPU is.
      latency:
        <<: *wx100
        topology: {source: "waxman:100,alpha=0.2,beta=0.5", draw: true, link_delay: [0, 100]}
        requests: {count: 1000, vnfs: [8, 8], link_max_delay: [100, 500]}
        rates: [0.08]
        quoted:
          Best in Virne's Table 9: {acceptance: 0.682, long_term_r2c: 0.714}
        note: These are the settings that Virne ships. Its paper names a bound of 100 instead, so the quoted figure may not compare.
