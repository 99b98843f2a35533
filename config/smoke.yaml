# The study in miniature, laid over config.yaml. It shows that everything runs, and no more.

name: smoke
replicates: 2

sfc:
  training_requests: 10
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
