# The experiments of Kozłowski's thesis on real-valued anticipatory classifier systems.
# `references` are the figures that it gives.
title: Anticipatory classifier systems
trials: 50
# The experiments count episodes, so the step budget is lifted out of their way.
options: { steps: 10000000 }

experiments:
  - name: A
    contests: corridor-20-v0
    entries:
      - { entry: "builtin:acs2", name: ACS2, parameters: { beta: 0.1, explore: 300 } }
    references: { knowledge: 1, population: 38 }

  - name: B
    contests: grid-20-v0
    options: { limit: 250 }
    entries:
      - entry: builtin:acs2
        name: ACS2
        parameters: { beta: 0.1, explore: 300, ga: [false, true] }
    references: { knowledge: [1, 1], population: [87, 80] }

  - name: C
    contests: real-multiplexer-3bit-v0
    entries:
      - entry: builtin:acs2
        name: ACS2
        parameters: { beta: 0.1, explore: 15000, bins: 10, ga: [false, true] }
    references: { knowledge: [0.998, 1], population: [1622, 978] }

  - name: D
    contests: real-multiplexer-6bit-v0
    entries:
      - entry: builtin:acs2
        name: ACS2
        parameters:
          <<: &tuned { ga: true, theta_ga: 50, theta_exp: 50, mu: 0.03 }
          beta: 0.2
          epsilon: 0.8
          chi: 0
          u_max: 4
          explore: 15000
          alternate: true
          bins: [5, 6, 7]
    references: { exploitReward: [819, 985, 839] }

  - name: E
    contests: [corridor-20-v0, corridor-40-v0, corridor-100-v0]
    entries: &short-training
      - entry: builtin:acs2
        name: ACS2
        parameters: { <<: *tuned, beta: 0.2, epsilon: 0.8, u_max: 1, explore: 60, exploit: 20 }
    references: { exploitReward: [1000, 949, 228] }

  - name: F
    contests: [grid-20-v0, grid-40-v0, grid-100-v0]
    entries: *short-training
    references: { exploitReward: [459, 197, 47], knowledge: [1, 1, 1] }

  - name: G
    contests: CartPole-v0
    entries:
      - entry: builtin:acs2
        name: ACS2
        parameters:
          <<: *tuned
          beta: 0.01
          gamma: 0.995
          epsilon: 0.9
          chi: 0
          explore: 500
          exploit: 500
          bins: 1:1:6:6
          bounds: 4.8:0.5:0.41888:3500
          rounding: nearest
    references: { exploitReward: 178 }

  - name: H
    contests: real-multiplexer-3bit-v0
    entries:
      - entry: builtin:racs
        name: rACS
        parameters:
          <<: &racs { ga: true, alternate: true, mutation_noise: 0.25 }
          explore: 10000
          epsilon: 1
          theta_i: 0.2
          mu: 0.1
          chi: 1
          cover_noise: 0
          bits: [1, 2, 3, 4]
    references: { exploitReward: [1000, 999, 975, 928] }

  - name: I
    contests: checkerboard-2D-3div-v0
    entries:
      - entry: builtin:racs
        name: rACS
        parameters:
          <<: *racs
          explore: 7500
          epsilon: 0.9
          theta_i: 0.3
          mu: 0.2
          chi: 0.6
          cover_noise: 0.1
          bits: [1, 2, 3, 4, 5]
    references: { exploitReward: [0.52, 0.71, 0.81, 0.89, 0.78] }

  - name: J
    contests: [fsw-10-v0, fsw-20-v0, fsw-40-v0]
    entries:
      - entry: builtin:acs2
        name: ACS2
        parameters: &chain { explore: 5000, alternate: true, beta: 0.5, epsilon: 0.1, zeta: 0.0001 }
      - entry: builtin:acs2
        name: AACS2
        parameters: { <<: *chain, average: [v1, v2] }
    references:
      steps: [10, 10, 10, 20, 20, 20, 40, 40, 40]
      rho: ["-", 9.9, 9.9, "-", 5, 5, "-", 2.5, 2.5]
