# Every built-in scheduler on the same forests, under the same 60 CPU seconds a forest.
title: Intention schedulers
contests: intentions
seeds: [bench]
entries:
  - builtin:best
  - builtin:mcts
  - builtin:coverage
  - builtin:fifo
  - builtin:round-robin
  - builtin:random

experiments:
  - name: Competition rules
    trials: 16
    options:
      domain: [synthetic, logistics, blocks, lift]

  - name: Still and hard
    trials: 4
    options:
      rules: literature
      change-rate: 0
      late-goals: 0
      trees: 20
      depth: 4
      subgoals: 2
      plans: 1
      actions: 5
      variables: 40
      writable: 30
