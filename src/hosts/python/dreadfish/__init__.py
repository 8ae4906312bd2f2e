"""A Battleship engine that knows the exact odds.

>>> engine = Engine()
>>> engine.result("B7", "hit")
>>> engine.heatmap()[1][6]
1.0

`heatmaps` and `dataset` make labels, `evaluate` measures a policy, and `serve` makes it a bot. With Gymnasium installed
there is the environment `dreadfish/Battleship-v0`, and with PettingZoo `dreadfish.duel.env()`.
"""

import importlib.util

from _dreadfish import native

from .bot import serve
from .engine import Engine
from .evaluation import Evaluation, Mean, evaluate
from .labels import Dataset, HeatMaps, dataset, heatmaps
from .observations import HIT, LAND, MISS, SUNK, UNSHOT, Observation, Policy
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
    "EngineError", "Evaluation", "HeatMap", "HeatMaps", "Mean", "NamedShip", "Observation", "Policy", "Refusal",
    "Reply", "ShapedShip", "Ship", "Shooter", "State", "Verdict", "Volley", "Why", "cell_name", "dataset", "evaluate",
    "heatmaps", "serve",
]  # fmt: skip

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "dreadfish/Battleship-v0",
        entry_point="dreadfish.environment:BattleshipEnv",
        vector_entry_point="dreadfish.environment:BattleshipVectorEnv",
    )
