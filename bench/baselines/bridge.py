"""Prints seconds a step for the bridge's Cart Pole and Gymnasium's, taking turns so that load hits both."""
import json
import time

import gymnasium
import numpy as np
import tiltyard_gym


def seconds(env, actions):
    start = time.perf_counter()
    for action in actions:
        ended = env.step(action)[2]
        if ended is True:
            env.reset()
    return (time.perf_counter() - start) / len(actions)


figures = {}
for count in (1, 64, 4096):
    actions = np.random.default_rng(1).integers(2, size=(300, count))
    if count == 1:
        pair, actions = (tiltyard_gym.make("CartPole-v1"), gymnasium.make("CartPole-v1")), actions[:, 0]
    else:
        pair = tiltyard_gym.make_vec("CartPole-v1", count), gymnasium.make_vec("CartPole-v1", count)
    for env in pair:
        env.reset(seed=1)
    figures[count] = np.median([[seconds(env, actions) for env in pair] for _ in range(21)], axis=0).tolist()
print(json.dumps(figures))
