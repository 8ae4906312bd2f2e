"""A game between two players, as a PettingZoo environment. The winner gets 1, and the loser -1."""

import warnings
from typing import Any

import numpy as np
from _dreadfish import native
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from . import drawing
from .environment import seed_from, spaces_for
from .fleets import Fleets, dealer_for
from .forks import SeedWatch

AGENTS = ["player_0", "player_1"]


class DuelEnv(AECEnv):  # type: ignore[misc]
    """Both fleets are drawn at random. A player's `observation` is of the other's board, with an `action_mask`."""

    metadata = {"name": "dreadfish_battleship_v0", "render_modes": drawing.MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: str = "classic", fleets: Fleets = "uniform", render_mode: str | None = None) -> None:
        super().__init__()
        self.possible_agents = list(AGENTS)
        self.render_mode = drawing.check_mode(render_mode)
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in AGENTS:
            observations, actions = spaces_for(rules)
            masks = spaces.Box(0, 1, (int(actions.n),), dtype=np.int8)
            self.observation_spaces[agent] = spaces.Dict({"observation": observations, "action_mask": masks})
            self.action_spaces[agent] = actions
        self._dealer = dealer_for(fleets, rules)
        self._random = np.random.default_rng()
        self._seeds = SeedWatch()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if options:
            # PettingZoo's own check passes options, and forbids an error.
            warnings.warn(f"a duel takes no options, and ignores {', '.join(options)}", stacklevel=2)
        if self._seeds.needs_entropy(seed) or seed is not None:
            self._random = np.random.default_rng(seed)
        self._seed = seed_from(self._random)
        self._shots: list[int] = []
        self._duel = native.Duel(self._dealer, self._seed)
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = self._duel.observe(AGENTS.index(agent) == 1)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        shooter = self.agent_selection
        if self.terminations[shooter] or self.truncations[shooter]:
            self._was_dead_step(action)
            return
        cell, has_won, is_cut_short = self._duel.fire(action)
        self._shots.append(cell)
        self._cumulative_rewards[shooter] = 0.0
        self.rewards = {agent: (1.0 if agent == shooter else -1.0) if has_won else 0.0 for agent in AGENTS}
        self.terminations = dict.fromkeys(AGENTS, has_won)
        self.truncations = dict.fromkeys(AGENTS, is_cut_short)
        if has_won or is_cut_short:
            self.infos = {agent: {"fleet": fleet} for agent, fleet in zip(AGENTS, self._duel.targets(), strict=True)}
        self.agent_selection = AGENTS[self._duel.shooter]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return drawing.render(self.render_mode, *(self.observe(agent)["observation"] for agent in AGENTS))

    def close(self) -> None:
        """Does nothing, but PettingZoo wants a `close` beside `render`."""

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_duel": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._duel = native.Duel(self._dealer, self._seed)
        for cell in self._shots:
            self._duel.fire(cell)


env = DuelEnv
