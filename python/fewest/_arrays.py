"""A state space as NumPy arrays. This is imported only when they are asked for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Arrays(NamedTuple):
    """A row for each position, of which the first is the start.

    Positions and actions are numbered as the observations and actions of `fewest.gym` are.

    distances: from a goal, or -1 if there is no solution.
    legal_moves, best_moves: for each action, whether it is legal, and whether it comes nearer.
    """

    positions: NDArray[np.int16]
    distances: NDArray[np.int32]
    legal_moves: NDArray[np.bool_]
    best_moves: NDArray[np.bool_]


def from_bytes(
    shape: tuple[int, int],
    positions: bytearray,
    distances: bytearray,
    legal: bytearray,
    best: bytearray,
) -> Arrays:
    observed = np.frombuffer(positions, np.int16).reshape(-1, *shape)
    masks = (np.frombuffer(mask, np.bool_).reshape(len(observed), -1) for mask in (legal, best))
    return Arrays(observed, np.frombuffer(distances, np.int32), *masks)
