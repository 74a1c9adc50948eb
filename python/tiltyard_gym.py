"""Tiltyard's environments, and Fractal World, as Gymnasium environments.

    env = tiltyard_gym.make("corridor-20-v0")
    envs = tiltyard_gym.make_vec("CartPole-v1", 4096)

Each runs the judge's own rules, in a Node process of its own. Needs Gymnasium 1.1 and Python 3.10.
"""

import ctypes
import json
import os
import struct
import subprocess
import sys
import weakref
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

__all__ = ["Env", "VecEnv", "make", "make_vec", "register"]

_ENGINE = ["node", str(Path(__file__).resolve().parent.parent / "dist" / "bridge.js")]
_HEADER = struct.Struct("=ii")  # the wire format is described in src/bridge/main.ts
_RESET, _STEP = 0, 1
_current_core = ctypes.CDLL(None).sched_getcpu if sys.platform == "linux" else lambda: None


def _stop(process):
    # Killed, because a forked copy of this process may hold its input open.
    process.kill()
    process.communicate()


class _Engine:
    """A batch of environments that start again by themselves when they end."""

    def __init__(self, name, count, options):
        options = json.dumps({key.replace("_", "-"): value for key, value in options.items()})
        command = [*_ENGINE, name, str(count), options]
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        try:
            # A pipe that holds a whole answer saves a switch of process for every 64 KiB.
            self._process = subprocess.Popen(command, pipesize=1 << 20 if count > 256 else -1, **pipes)
        except PermissionError:  # Linux rations large pipes
            self._process = subprocess.Popen(command, **pipes)
        self.close = weakref.finalize(self, _stop, self._process)
        self._core = None
        self._is_waiting = False
        self.count = count
        spaces = json.loads(self._receive().tobytes())
        low, high = (np.array(spaces[bound], dtype=np.float32) for bound in ("low", "high"))
        self._features = len(low)
        self._dtype = np.int64 if spaces["kind"] == "discrete" else np.float32
        self.action_space = gymnasium.spaces.Discrete(spaces["actions"])
        self.observation_space = (
            gymnasium.spaces.MultiDiscrete(high - low + 1, start=low)
            if spaces["kind"] == "discrete"
            else gymnasium.spaces.Box(low, high, dtype=np.float32)
        )

    def _receive(self):
        header = self._process.stdout.read(_HEADER.size)
        if not header:
            raise RuntimeError("Tiltyard's engine has stopped.")
        refused, size = _HEADER.unpack(header)
        answer = np.empty(size, np.uint8)  # a new array each time, since callers keep observations
        self._process.stdout.readinto(answer)
        self._is_waiting = False
        if refused:
            raise ValueError(answer.tobytes().decode())
        return answer

    def _ask(self, command, payload):
        if self._is_waiting:
            raise RuntimeError("An earlier call was interrupted. Make a new environment.")
        # The two take turns, so one core serves both, and saves waking another and filling its cache.
        if (core := _current_core()) != self._core:
            os.sched_setaffinity(self._process.pid, {core})
            self._core = core
        self._is_waiting = True
        self._process.stdin.write(_HEADER.pack(command, len(payload)) + payload)
        self._process.stdin.flush()
        if core is not None:
            os.sched_yield()  # a process that sleeps instead is woken on another core
        return self._receive()

    def _observations(self, values):
        return values.reshape(self._features, self.count).T.astype(self._dtype, copy=False)

    def reset(self, seed):
        answer = self._ask(_RESET, b"" if seed is None else str(seed).encode())
        return self._observations(answer.view(np.float32))

    def step(self, actions):
        """Returns observations, rewards, terminated, truncated, and the ended ones' last observations."""
        count, actions = self.count, np.asarray(actions)
        if actions.shape != (count,) or actions.dtype.kind not in "iub":
            raise ValueError(f"Give {count} whole-number actions, not {actions.dtype} {actions.shape}.")
        if actions.itemsize > 4 and not 0 <= np.bitwise_or.reduce(actions) < 2**31:
            raise ValueError(f"An action must be from 0 to {self.action_space.n - 1}.")
        answer = self._ask(_STEP, actions.astype(np.int32, copy=False).tobytes())
        numbers, flags = answer[: -2 * count].view(np.float32), answer[-2 * count :].view(np.bool_)
        size = self._features * count
        observations, rewards = self._observations(numbers[:size]), numbers[size : size + count]
        endings = numbers[size + count :].reshape(-1, self._features).astype(self._dtype, copy=False)
        return observations, rewards, flags[:count], flags[count:], endings


class Env(gymnasium.Env):
    """One environment. Keyword arguments are its options, as for `--set`."""

    metadata = {"render_modes": []}

    def __init__(self, name, **options):
        self._engine = _Engine(name, 1, options)
        self.observation_space = self._engine.observation_space
        self.action_space = self._engine.action_space
        self._is_playing = False
        self._next_start = None

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        # After an ending the engine has drawn the next start already.
        start = self._next_start if seed is None else None
        self._is_playing, self._next_start = True, None
        return self._engine.reset(seed)[0] if start is None else start, {}

    def step(self, action):
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        observations, rewards, terminated, truncated, endings = self._engine.step([action])
        observation = observations[0]
        if len(endings):
            self._is_playing, self._next_start, observation = False, observation, endings[0]
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def close(self):
        self._engine.close()


class VecEnv(VectorEnv):
    """Many environments. One that ends starts again in the same step, and `info["final_obs"]` has
    its last observation where `info["_final_obs"]` is true."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(self, name, num_envs=1, **options):
        self._engine = _Engine(name, num_envs, options)
        self.num_envs = num_envs
        self.single_observation_space = self._engine.observation_space
        self.single_action_space = self._engine.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._is_playing = False

    def reset(self, *, seed=None, options=None):
        if options:
            raise ValueError(f"reset() takes no options here, but got {list(options)}.")
        super().reset(seed=seed)
        self._is_playing = True
        return self._engine.reset(seed), {}

    def step(self, actions):
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        observations, rewards, terminated, truncated, endings = self._engine.step(actions)
        info = {}
        if len(endings):
            ended = terminated | truncated
            final = np.zeros(observations.shape, observations.dtype)
            final[ended.nonzero()[0]] = endings
            info = {"final_obs": final, "_final_obs": ended, "final_info": {}, "_final_info": ended}
        return observations, rewards, terminated, truncated, info

    def close_extras(self, **_):
        self._engine.close()


def _spec(name):
    entry_points = dict(entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VecEnv")
    return dict(id=f"tiltyard/{name}", kwargs={"name": name}, **entry_points)


def make(name, **options):
    """An environment by any of Tiltyard's ids, at any size."""
    return gymnasium.make(EnvSpec(**_spec(name)), **options).unwrapped


def make_vec(name, num_envs, **options):
    return VecEnv(name, num_envs, **options)


def register():
    """Makes the listed ids known to `gymnasium.make` and `gymnasium.make_vec`, as `tiltyard/ID`."""
    for name in json.loads(subprocess.check_output(_ENGINE)):
        gymnasium.register(**_spec(name))
