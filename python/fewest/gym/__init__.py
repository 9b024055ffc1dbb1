"""Gymnasium environments for every family. Importing this registers them.

>>> import gymnasium
>>> env = gymnasium.make("fewest.gym:fewest/RushHour-v0", length=(3, 8), count=6)
>>> observation, info = env.reset(seed=1)
>>> observation.shape, info["action_mask"].shape
((6, 6), (360,))
"""

from typing import Any

try:
    from gymnasium import register
except ImportError as error:
    raise ImportError("fewest.gym needs Gymnasium: pip install 'fewest[gym]'") from error

from fewest.gym._single import PuzzleEnv
from fewest.gym._vector import PuzzleVectorEnv

__all__ = ["PuzzleEnv", "PuzzleVectorEnv"]

_DEFAULTS: dict[str, dict[str, Any]] = {
    "RushHour": {"length": (3, 12)},
    "Klotski": {"length": (5, 24), "like": "BAAC/BAAC/DFFE/DGHE/I..J"},
    "Tiles": {"length": (6, 20), "rules": "tiles", "size": 3},
    "Rotation": {"length": (2, 6), "like": " ".join("1" * 8 + "2" * 8 + "3" * 8)},
    "Permutation": {"length": (2, 6), "definition": "cube:2"},
    "Sokoban": {"length": (6, 20), "rules": "sokoban", "size": 7, "pieces": 2, "metric": "steps"},
}

for _name, _defaults in _DEFAULTS.items():
    register(
        f"fewest/{_name}-v0",
        entry_point="fewest.gym:PuzzleEnv",
        vector_entry_point="fewest.gym:PuzzleVectorEnv",
        max_episode_steps=200,
        kwargs={"defaults": _defaults},
    )
