"""One puzzle at a time."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from fewest._native import Puzzle
from fewest._results import Level
from fewest.gym._batch import METADATA, Batch, EnvOptions, RenderMode

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = NDArray[np.int16]

_GOING_ON = np.array([-1], np.int32)


class PuzzleEnv(Env[Observation, np.int64]):
    """Each episode is one of a pack of levels. See `EnvOptions`. An illegal action does nothing."""

    metadata = METADATA

    def __init__(
        self, render_mode: RenderMode | None = None, **options: Unpack[EnvOptions]
    ) -> None:
        self._batch = Batch(1, render_mode, options)
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space
        self.render_mode = render_mode

    @property
    def levels(self) -> list[Level]:
        return self._batch.levels

    @property
    def puzzle(self) -> Puzzle:
        """The position now."""
        return self._batch.episodes.puzzle(0)

    def moves(self) -> dict[str, int]:
        """Each legal move, as solutions spell it, with its action."""
        return {move: action for action, move in self._batch.episodes.moves(0)}

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks().ravel().view(np.bool_)

    def _info(self) -> dict[str, Any]:
        info = self._batch.info().items()
        return {name: values[0] if values.ndim > 1 else values.item() for name, values in info}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Draws a level. The options `level` and `length`, a number or a pair, narrow the draw."""
        super().reset(seed=seed)
        start = self.np_random.choice(self._batch.choices(options), 1).astype(np.int32)
        self._batch.step(_GOING_ON, start)
        return self._batch.observations()[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        rewards, solved = self._batch.step(np.array([operator.index(action)]), _GOING_ON)
        return self._batch.observations()[0], rewards.item(), solved.item(), False, self._info()

    def render(self) -> Any:
        return self._batch.frame(0)
