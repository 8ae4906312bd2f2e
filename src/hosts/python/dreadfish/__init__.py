"""A Battleship engine that knows the exact odds.

>>> engine = Engine()
>>> engine.result("B7", "hit")
>>> engine.heatmap()[1][6]
1.0

`heatmaps` and `dataset` make labels, `evaluate` measures a policy, and `serve` makes it a bot. With Gymnasium installed
there is the environment `dreadfish/Battleship-v0`, and with PettingZoo `dreadfish.duel.env()`.
"""

import importlib.util
from types import ModuleType

from _dreadfish import native

from .bot import serve
from .engine import Engine
from .evaluation import Evaluation, Mean, evaluate
from .fleets import Fleet, Fleets
from .labels import Dataset, HeatMaps, dataset, heatmaps
from .observations import HIT, LAND, MISS, SUNK, UNSHOT, Observation, Policy
from .priors import Prior
from .shooter import Shooter
from .values import (
    Advice,
    Board,
    Candidate,
    Cell,
    EngineError,
    HeatMap,
    NamedShip,
    Refusal,
    Reply,
    ShapedShip,
    Ship,
    State,
    Verdict,
    Volley,
    Why,
    cell_name,
)

__version__ = native.VERSION
__all__ = [
    "HIT", "LAND", "MISS", "SUNK", "UNSHOT", "Advice", "Board", "Candidate", "Cell", "Dataset", "Engine",
    "EngineError", "Evaluation", "Fleet", "Fleets", "HeatMap", "HeatMaps", "Mean", "NamedShip", "Observation",
    "Policy", "Prior", "Refusal", "Reply", "ShapedShip", "Ship", "Shooter", "State", "Verdict", "Volley", "Why",
    "cell_name", "dataset", "evaluate", "heatmaps", "serve",
]  # fmt: skip


def __getattr__(name: str) -> ModuleType:
    """`duel` is imported when it is first used, as PettingZoo is optional."""
    if name != "duel":
        raise AttributeError(f"module 'dreadfish' has no attribute {name!r}")
    if not importlib.util.find_spec("pettingzoo"):
        raise AttributeError("dreadfish.duel needs PettingZoo: pip install pettingzoo")
    return importlib.import_module(".duel", __name__)


if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "dreadfish/Battleship-v0",
        entry_point="dreadfish.environment:BattleshipEnv",
        vector_entry_point="dreadfish.environment:BattleshipVectorEnv",
    )
