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
  reinforce: {episodes: 600}

sensitivity:
  path-requests: null
  random-dags: null
  objective-reward: null
  sfc-plain-routing: null
  last-model: null
  directed-pairs: null
  vne-plain-routing: null
  slow-learning: null
  no-self-weight: null

comparison:
  training: {updates: 30}
  timed_requests: 1
  search_efforts: [30]
  transfer_requests: 2
  transfer_exact_effort: 20000
  transfer:
    sfc-uninett: null
    sfc-tata: null
    sfc-500-nodes: null
    sfc-large-requests: null
    vne-geant: null
    vne-uninett: null
    vne-tata: null
    vne-500-nodes: null
    vne-large-requests: null

online:
  networks:
    waxman: {requests: 12}
    geant: {requests: 12}
    germany: null
