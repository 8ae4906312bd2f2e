"""Sinking one fleet, as a Gymnasium environment. Each shot costs 1, so the return is minus the shots."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from _dreadfish import native
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import drawing
from .fleets import Fleets, dealer_for, written
from .forks import SeedWatch
from .observations import Observation
from .work import LARGEST_SEED, whole

MOST_GAMES = 1_000_000  # The most games side by side.


def spaces_for(rules: str) -> tuple[spaces.Space[Any], "spaces.Discrete[np.int64]"]:
    """The spaces of one observation and of one action."""
    _, rows, columns, largest = native.describe(rules, True)
    high = np.array(largest, dtype=np.uint8).repeat(rows * columns).reshape(3, rows, columns)
    return spaces.Box(np.zeros_like(high), high, dtype=np.uint8), spaces.Discrete(rows * columns)


def seed_from(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def _fleet_in(options: dict[str, Any] | None, *other_options: str) -> str | None:
    """The fleet that the `options` of a reset ask for."""
    known = ["fleet", *other_options]
    for name in options or {}:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}; expected {' or '.join(known)}")
    fleet = (options or {}).get("fleet")
    return None if fleet is None else written(fleet)


def _checked(seed: int | None) -> int | None:
    return None if seed is None else whole("seed", seed, 0, 2**128) & LARGEST_SEED


def _first_of(seeds: Iterable[int | None]) -> int | None:
    return next((seed for seed in seeds if seed is not None), None)


class BattleshipEnv(gymnasium.Env[Observation, Any]):
    """An action is a cell's number in reading order. `info["action_mask"]` has 1 for each cell that is left."""

    metadata = {"render_modes": drawing.MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: str = "classic", fleets: Fleets = "uniform", render_mode: str | None = None) -> None:
        self.observation_space, self.action_space = spaces_for(rules)
        self.render_mode = drawing.check_mode(render_mode)
        self._seas = native.Seas(dealer_for(fleets, rules), [0], None)
        self._seeds = SeedWatch()
        self._seeded_by: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"fleet": ...}` sets the fleet of this one game."""
        fleet, start = _fleet_in(options), _checked(seed)
        if self._seeds.needs_entropy(seed):
            self.np_random = np.random.default_rng()
        # All games follow from one seed, as in the vector environment. A new generator gives a new one.
        if seed is None and self._seeded_by is not self.np_random:
            start = seed_from(self.np_random)
        self._seas.reset([(0, start)], fleet)
        super().reset(seed=None if seed is None else int(seed))
        self._seeded_by = self.np_random
        observations, masks = self._seas.observe([0])
        if self.render_mode == "human":
            self.render()
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The `info` of a game's last step has its `fleet`."""
        outcome = self._seas.step_one(action)
        if self.render_mode == "human":
            self.render()
        return outcome

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that Stable-Baselines3 asks for."""
        return self._seas.observe([0])[1].ravel().astype(np.bool_)

    def render(self) -> Any:
        return drawing.render(self.render_mode, self._seas.observe([0])[0][0])


class BattleshipVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games of `BattleshipEnv` in one call. They go as they would in Gymnasium's `SyncVectorEnv`."""

    metadata = {**BattleshipEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: str = "classic",
        fleets: Fleets = "uniform",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, MOST_GAMES)
        self.single_observation_space, self.single_action_space = spaces_for(rules)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = drawing.check_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        most_shots = None if max_episode_steps is None else whole("max_episode_steps", max_episode_steps, 1)
        self._seas = native.Seas(dealer_for(fleets, rules), self._fresh_seeds(), most_shots)
        self._seeds = SeedWatch()
        self._everywhere = np.ones(self.num_envs, dtype=np.bool_)

    def _fresh_seeds(self) -> list[int]:
        return [int(seed) for seed in np.random.default_rng().integers(2**63, size=self.num_envs)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """One `seed` gives the games `seed`, `seed + 1` and so on. The options are `fleet` and `reset_mask`."""
        fleet = _fleet_in(options, "reset_mask")
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask is {self.num_envs} booleans, and not {chosen.dtype} of shape {chosen.shape}")
        seeds = self._seeds_for(seed)
        self._seas.reset([(index, seeds[index]) for index in np.flatnonzero(chosen).tolist()], fleet)
        super().reset(seed=_first_of(seeds))
        observations, masks = self._seas.observe(range(self.num_envs))
        return observations, {"action_mask": masks, "_action_mask": self._everywhere.copy()}

    def _seeds_for(self, seed: Any) -> Sequence[int | None]:
        if seed is not None and not isinstance(seed, Iterable):
            first = whole("seed", seed, 0, 2**128)
            seed = range(first, first + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else [_checked(each) for each in seed]
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} games")
        return self._fresh_seeds() if self._seeds.needs_entropy(_first_of(seeds)) else seeds

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, and not {cells.dtype}")
        if cells.shape != (self.num_envs,):
            raise ValueError(f"actions have the shape ({self.num_envs},), and not {cells.shape}")
        if self.autoreset_mode is AutoresetMode.DISABLED and (waiting := self._seas.ended()):
            raise RuntimeError(f"game {waiting[0]} is over; call reset, with the option reset_mask")
        stepped = self._seas.step(np.ascontiguousarray(cells, dtype=np.int64))
        observations, masks, rewards, won, cut_short, fleets = stepped
        info: dict[str, Any] = {"action_mask": masks, "_action_mask": self._everywhere.copy()}
        if fleets is not None:
            ended = won | cut_short
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                info |= self._start_anew(ended, fleets, observations, masks)
            else:
                info |= {"fleet": fleets, "_fleet": ended}
        return observations, rewards, won, cut_short, info

    def _start_anew(
        self, ended: NDArray[np.bool_], fleets: NDArray[np.object_], observations: Observation, masks: NDArray[np.int8]
    ) -> dict[str, Any]:
        """Puts new games in the place of those that have `ended`, and returns the info on how they ended."""
        indices = self._seas.ended()
        last = np.full(self.num_envs, None, dtype=np.object_)
        for index in indices:
            last[index] = observations[index].copy()
        info = {"action_mask": masks * ended[:, None], "_action_mask": ended, "fleet": fleets, "_fleet": ended}
        self._seas.reset([(index, None) for index in indices], None)
        observations[indices], masks[indices] = self._seas.observe(indices)
        return {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def action_masks(self) -> NDArray[np.bool_]:
        return self._seas.observe(range(self.num_envs))[1].astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        observations, _ = self._seas.observe(range(self.num_envs))
        return tuple(drawing.render(self.render_mode, observation) for observation in observations)

    def call(self, name: str) -> tuple[Any, ...]:
        """For each game, what the method or attribute of that `name` gives in a single environment."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)())
        shared = {
            "observation_space": self.single_observation_space,
            "action_space": self.single_action_space,
            "render_mode": self.render_mode,
            "metadata": BattleshipEnv.metadata,
            "spec": self.spec,
        }
        if name not in shared:
            raise AttributeError(f"the games have no {name!r}; they have action_masks, render, {', '.join(shared)}")
        return (shared[name],) * self.num_envs

    get_attr = call
