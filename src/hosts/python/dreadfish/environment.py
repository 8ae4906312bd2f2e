"""Sinking one fleet, as a Gymnasium environment. Each shot costs 1, so the return is minus the shots."""

from typing import Any

import gymnasium
import numpy as np
from _dreadfish import native
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import drawing
from .forks import SeedWatch
from .observations import Observation
from .work import whole

MOST_GAMES = 1_000_000  # The most games side by side.


def spaces_for(rules: str) -> tuple[spaces.Space[Any], "spaces.Discrete[np.int64]"]:
    """The spaces of one observation and of one action."""
    _, rows, columns, largest = native.describe(rules, True)
    high = np.array(largest, dtype=np.uint8).repeat(rows * columns).reshape(3, rows, columns)
    return spaces.Box(np.zeros_like(high), high, dtype=np.uint8), spaces.Discrete(rows * columns)


def seed_from(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


class BattleshipEnv(gymnasium.Env[Observation, Any]):
    """An action is a cell's number in reading order. `info["action_mask"]` has 1 for each cell that is left."""

    metadata = {"render_modes": drawing.MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: str = "classic", fleets: str = "uniform", render_mode: str | None = None) -> None:
        self.observation_space, self.action_space = spaces_for(rules)
        self.render_mode = drawing.check_mode(render_mode)
        self._seas = native.Seas(rules, fleets, 1)
        self._seeds = SeedWatch()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if self._seeds.needs_entropy(seed):
            self.np_random = np.random.default_rng()
        super().reset(seed=seed)
        self._seas.reset(seed_from(self.np_random))
        observations, masks = self._seas.observe()
        if self.render_mode == "human":
            self.render()
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        outcome = self._seas.step_one(action)
        if self.render_mode == "human":
            self.render()
        return outcome

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that Stable-Baselines3 asks for."""
        return self._seas.observe()[1].ravel().astype(np.bool_)

    def render(self) -> Any:
        return drawing.render(self.render_mode, self._seas.observe()[0][0])


class BattleshipVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games of `BattleshipEnv` in one call. A game that has ended starts anew at the next step."""

    metadata = {**BattleshipEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, num_envs: int = 1, rules: str = "classic", fleets: str = "uniform", render_mode: str | None = None
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, MOST_GAMES)
        self.single_observation_space, self.single_action_space = spaces_for(rules)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = drawing.check_mode(render_mode)
        self._seas = native.Seas(rules, fleets, num_envs)
        self._seeds = SeedWatch()
        self._seas.reset(seed_from(self.np_random))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise ValueError(f"reset takes no options, but has been given {', '.join(options)}")
        if self._seeds.needs_entropy(seed):
            self.np_random = np.random.default_rng()
        super().reset(seed=seed)
        self._seas.reset(seed_from(self.np_random))
        observations, masks = self._seas.observe()
        return observations, self._info(masks)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, and not {cells.dtype}")
        if cells.shape != (self.num_envs,):
            raise ValueError(f"actions have the shape ({self.num_envs},), and not {cells.shape}")
        observations, masks, rewards, won, cut_short = self._seas.step(np.ascontiguousarray(cells, dtype=np.int64))
        return observations, rewards, won, cut_short, self._info(masks)

    def _info(self, masks: NDArray[np.int8]) -> dict[str, Any]:
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, dtype=np.bool_)}

    def render(self) -> tuple[Any, ...]:
        return tuple(drawing.render(self.render_mode, observation) for observation in self._seas.observe()[0])
