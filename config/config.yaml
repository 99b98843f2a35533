# The papers' full scale. docs/configuration.md explains each key, and docs/papers.md says which
# values the papers state and which are our readings.

problems: [sfc, vne]
seed: 0
replicates: 10
stack: 10                    # replicates that train together in one job
training_engine: stacked     # or library
evaluation_engine: library   # PyTorch Geometric and DGL; stacked does without DGL
device: cpu

sfc:                         # Qi et al. 2021
  topology: null             # Internet2; or such as {source: my-network.gml, draw: true}
  solvers: {}                # such as {mine: "my_module:my_function"}
  sizes: [[5, 8], [7, 10], [9, 12], [11, 14]]
  table_size: [7, 10]        # of Tables I and II
  training_requests: 100
  validation_requests: 100
  test_requests: 100
  optimum_requests: 100
  substrate:
    cpu: [30, 40, 50, 60]
    node_delay: [20, 30, 40, 50]
    bandwidth: [50, 60, 70, 80]
    link_delay: [10, 15, 20, 25]
  requests: {shape: tree, cpu: [10, 15, 20], bandwidth: [10, 15, 20]}
  rules: {e1: 0.5, routing: avoid-full-links, reward: eq14, reward_scale: 1, failure_penalty: 50}
  gcn: {layers: 3, width: 32, learning_rate: 0.0003}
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
  optimum_requests: 40
  substrate: {nodes: 100, alpha: 0.5, beta: 0.2, cpu: [50, 100], bandwidth: [50, 100]}
  requests: {directed_pairs: false, cpu: [10, 20], bandwidth: [10, 20]}
  rules: {routing: avoid-full-links, failure_penalty: 100}
  rgcn: {widths: [16, 32], self_weight: true}
  reinforce: {episodes: 30000, learning_rate: 0.005, discount: 0.99, baseline: remaining-rewards}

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
  no-self-weight:
    about: The RGCN has no self weight, as eq. 2 is printed
    problem: vne
    change: {rgcn: {self_weight: false}}

comparison:                  # our own solvers; docs/learned.md explains these keys
  training: {seed: 0, updates: 4000, tasks: 8, rollouts: 8, learning_rate: 0.003, entropy_bonus: 0.03}
  requests: 100
  timed_requests: 5
  search_efforts: [30, 120, 1000]
  transfer_requests: 10
  transfer_exact_effort: 500000
  transfer:                  # null turns one off
    sfc-geant: {problem: sfc, vnfs: [7, 10], topology: topozoo/Geant2012}
    sfc-uninett: {problem: sfc, vnfs: [7, 10], topology: topozoo/Uninett2011}
    sfc-tata: {problem: sfc, vnfs: [7, 10], topology: topozoo/TataNld}
    sfc-500-nodes: {problem: sfc, vnfs: [7, 10], topology: gabriel/500/0}
    sfc-large-requests: {problem: sfc, vnfs: [25, 30], topology: topozoo/Uninett2011}
    vne-geant: {problem: vne, vnfs: [8, 10], topology: topozoo/Geant2012}
    vne-uninett: {problem: vne, vnfs: [8, 10], topology: topozoo/Uninett2011}
    vne-tata: {problem: vne, vnfs: [8, 10], topology: topozoo/TataNld}
    vne-500-nodes: {problem: vne, vnfs: [8, 10], topology: "waxman:500"}
    vne-large-requests: {problem: vne, vnfs: [25, 30]}

online:                      # the sweep over arrival rates; docs/online.md explains these keys
  vnfs: [8, 10]
  lifetime: 500
  solvers: [grc, nrm, greedy, search, learned]
  heuristic: first-fit
  networks:                  # null turns one off
    waxman: {rates: [0.02, 0.07, 0.12, 0.17], requests: 300}
    geant: {topology: topozoo/Geant2012, rates: [0.002, 0.007, 0.012, 0.017], requests: 150}
    germany: {topology: sndlib/germany50, rates: [0.003, 0.012, 0.021, 0.03], requests: 150}
