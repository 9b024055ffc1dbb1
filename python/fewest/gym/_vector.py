"""Many puzzles at a time, in one call to the native module."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fewest._results import Level
from fewest.gym._batch import METADATA, Batch, EnvOptions, RenderMode

if TYPE_CHECKING:
    from typing_extensions import Unpack

Array = NDArray[Any]

_METADATA = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}


class PuzzleVectorEnv(VectorEnv[Array, Array, Array]):
    """Like `PuzzleEnv`. The step after an episode's last begins another, and takes no action."""

    metadata = _METADATA

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: RenderMode | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is 1 or more, but not {num_envs}")
        if max_episode_steps is not None and max_episode_steps < 1 and max_episode_steps != -1:
            raise ValueError(f"max_episode_steps is 1 or more, or -1, but not {max_episode_steps}")
        self._batch = Batch(num_envs, render_mode, options)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        # In Gymnasium, -1 means no limit.
        self._most_steps = np.inf if max_episode_steps in (None, -1) else max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.ones(num_envs, np.bool_)
        self._choices: Array | None = None

    @property
    def levels(self) -> list[Level]:
        return self._batch.levels

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks().view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """The options are those of `PuzzleEnv.reset`, and hold until the next reset."""
        super().reset(seed=seed)
        self._choices, self._ended = self._batch.choices(options), np.ones(self.num_envs, np.bool_)
        observations, *_, info = self.step(self._steps)
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions = np.asarray(actions)
        if self._choices is None:
            raise ResetNeeded("call reset before step")
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"expected {self.num_envs} whole numbers as actions")
        starts = np.full(self.num_envs, -1, np.int32)
        starts[self._ended] = self.np_random.choice(self._choices, np.count_nonzero(self._ended))
        rewards, solved = self._batch.step(actions.astype(np.int64, copy=False), starts)
        self._steps = np.where(self._ended, 0, self._steps + 1)
        truncated = self._steps >= self._most_steps
        self._ended = solved | truncated
        info = self._batch.info()
        # Gymnasium says of each key which environments have it.
        info |= {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}
        return self._batch.observations(), rewards, solved, truncated, info

    def render(self) -> Any:
        return self.render_mode and tuple(map(self._batch.frame, range(self.num_envs)))
