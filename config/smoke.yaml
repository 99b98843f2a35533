# The study in miniature, laid over config.yaml. It shows that everything runs, and no more.

name: smoke
replicates: 2

sfc:
  validation_requests: 5
  test_requests: 8
  optimum_requests: 3
  ddqn: {episodes: 40, validate_episodes: 10}

vne:
  test_requests: 8
  optimum_requests: 2
  reinforce: {episodes: 330}

training_seeds: 2
sensitivity:
  path-requests: null
  random-dags: null
  objective-reward: null
  sfc-plain-routing: null
  tuned-dnn: null
  last-model: null
  directed-pairs: null
  vne-plain-routing: null
  slow-learning: null
  gcn-as-printed: null
  undiscounted: null
  self-weight: null
  rgcn-as-printed: null
  500-links: null

studies:
  comparison:
    replicates: null
    methods:
      Learned 16: {options: {training: {updates: 30}}}
      DNN-DDQN: null
      Best-Fit: null
      Best-Fit + RGCN: null
      Greedy 1: null
      Greedy 16: null
      Untrained 16: null
      Rule 1: null
      Rule 16: null
      Learned 1: null
      Search 120: null
      Search 1000: null
    scenarios:
      sfc-7-10: {requests: {count: 8}}
      vne-8-10: {requests: {count: 8}, optimum_requests: 2, quoted: {Rkhami et al.: null}}
      sfc-5-8: null
      sfc-9-12: null
      sfc-11-14: null
      sfc-geant: null
      sfc-uninett: null
      sfc-tata: null
      sfc-500-nodes: null
      sfc-large-requests: null
      vne-12-14: null
      vne-geant: null
      vne-uninett: null
      vne-tata: null
      vne-500-nodes: null
      vne-large-requests: null
  online:
    replicates: null
    methods: {NRM: null, Greedy: null, Learned: null}
    scenarios:
      waxman: {requests: {count: 12}, rates: [0.02, 0.17]}
      geant: null
      germany: null
  benchmark: null
