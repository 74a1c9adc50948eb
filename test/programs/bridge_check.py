"""Checks the bridge with Gymnasium's own tools, and prints episodes for the TypeScript test to compare."""
import json
import unittest

import gymnasium
import numpy as np
import tiltyard_gym
from gymnasium.utils.env_checker import check_env

IDS = ["corridor-33-v0", "grid-5-v0", "real-multiplexer-6bit-v0", "checkerboard-2D-3div-v0", "CartPole-v1", "fsw-5-v0"]
expect = unittest.TestCase()
tiltyard_gym.register()
episodes = {}

for name in [*IDS, "forage"]:
    with tiltyard_gym.make(name) as env:
        check_env(env)
        steps = [env.reset(seed=7)[0].tolist()]
        for i in range(300):
            observation, reward, terminated, truncated, _ = env.step(i // 3 % 2)
            steps.append([observation.tolist(), reward, terminated, truncated])
            if terminated or truncated:
                steps.append(env.reset()[0].tolist())
        episodes[name] = steps
        with expect.assertRaises(ValueError):
            env.step(2**32)

# Against Gymnasium's own physics, lane by lane, through the restarts.
envs = gymnasium.make_vec("tiltyard/CartPole-v1", 16)
oracle = gymnasium.make("CartPole-v1").unwrapped
before, _ = envs.reset(seed=1)
envs.action_space.seed(1)
endings = 0
for _ in range(100):
    actions = envs.action_space.sample()
    after, rewards, terminated, truncated, info = envs.step(actions)
    assert after in envs.observation_space
    for lane in range(16):
        oracle.reset()
        oracle.state = before[lane].astype(np.float64)
        _, reward, ended, _, _ = oracle.step(actions[lane])
        assert (reward, ended) == (rewards[lane], terminated[lane])
        np.testing.assert_allclose(info["final_obs"][lane] if ended else after[lane], oracle.state, atol=1e-6)
        endings += ended
    before = after
assert endings > 20
with expect.assertRaisesRegex(ValueError, "from 0 to 1"):
    envs.step(np.full(16, 2))
envs.close()

# A forager's rewards add up to its score.
envs = tiltyard_gym.make_vec("forage", 2, band_width=90)
envs.reset(seed=1)
total = 0
for actions in np.random.default_rng(1).integers(25, size=(13107, 2)):
    _, rewards, terminated, _, info = envs.step(actions)
    total += rewards
assert terminated.all() and total.min() > 50
np.testing.assert_array_equal(total, info["final_obs"][:, 25:27].min(axis=1))
envs.close()

with expect.assertRaisesRegex(ValueError, "Did you mean"):
    tiltyard_gym.make("CartPole-v2")
print(json.dumps(episodes))
