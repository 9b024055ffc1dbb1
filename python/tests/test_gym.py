import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import fewest

SMALL = {
    "RushHour": {"size": 5, "length": (3, 6)},
    "Klotski": {"length": (7, 10)},
    "Tiles": {"size": (2, 3), "length": (3, 6)},
    "Rotation": {"length": (3, 6)},
    "Permutation": {"definition": "loopover:2x3", "length": (2, 4)},
}


def make(name, **options):
    return gymnasium.make(f"fewest.gym:fewest/{name}-v0", count=4, **SMALL[name], **options)


@pytest.mark.parametrize("name", SMALL)
def test_gymnasiums_own_check_passes(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", SMALL)
def test_following_the_exact_distances_finishes_in_the_optimum(name):
    env = make(name, reward="distance")
    for number, level in enumerate(env.unwrapped.levels):
        _, info = env.reset(options={"level": number})
        assert info["distance"] == info["optimum"] == level.length
        for left in reversed(range(level.length)):
            puzzle, moves = env.unwrapped.puzzle, env.unwrapped.moves()
            assert sorted(moves.values()) == list(np.flatnonzero(info["action_mask"]))
            best = next(move for move in moves if fewest.solve(puzzle.apply(move)).length == left)
            _, reward, terminated, truncated, info = env.step(moves[best])
            assert (reward, terminated, truncated, info["distance"]) == (1, left == 0, False, left)


@pytest.mark.parametrize("reward", ["solved", "step", "distance"])
def test_the_vector_environment_is_several_single_ones(reward):
    options = {"levels": ["..B./AAB./..../...."], "reward": reward, "max_episode_steps": 5}
    both = [
        gymnasium.make_vec("fewest.gym:fewest/RushHour-v0", 3, mode, **options)
        for mode in ("vector_entry_point", "sync")
    ]
    random, ends = np.random.default_rng(0), np.zeros(2)
    results = [envs.reset(seed=1) for envs in both]
    for _ in range(60):
        np.testing.assert_equal(*results)
        mask = results[0][-1]["action_mask"]
        # Now and then an illegal one wins.
        actions = (random.random(mask.shape) * (mask + 0.2)).argmax(axis=1)
        results = [envs.step(actions) for envs in both]
        ends += [results[0][2].sum(), results[0][3].sum()]
    assert ends.all()


def test_a_seed_picks_the_level_and_options_narrow_the_draw():
    env = make("Tiles", render_mode="ansi")
    levels = [env.reset(seed=seed)[1]["level"] for seed in (*range(8), 0)]
    assert levels[0] == levels[-1] and len(set(levels)) > 1
    assert env.reset(options={"length": (5, 5)})[1]["optimum"] == 5
    assert sorted(env.render().split()) == [".", *"12345"]
    with pytest.raises(ValueError, match="no level"):
        env.reset(options={"length": 99})
    with pytest.raises(ValueError, match="index 1 differs"):
        make("RushHour", levels=["AA./.../...", "AA../..../...."])


@pytest.mark.parametrize(
    "puzzle",
    [
        fewest.parse("..BC/AABC/.DD./...."),
        fewest.parse("AAB/CD./...", goal=".../.../AA."),
        fewest.parse("1 2 3/0 4 5"),
        fewest.parse("P3", definition="pancake:4", goal="1 2 ? ?"),
        fewest.parse("AABB./....."),
    ],
)
def test_a_state_space_as_arrays(puzzle):
    space, analysis = fewest.explore(puzzle), fewest.analyze(puzzle)
    positions, distances, legal, best = space.arrays()
    assert len(np.unique(positions, axis=0)) == len(positions) == len(space)
    assert list(np.bincount(distances[distances >= 0])) == analysis.distances
    assert (best.any(axis=1) == (distances > 0)).all() and not (best & ~legal).any()
    if analysis.length is not None:
        env = make("RushHour", levels=[puzzle]).unwrapped
        observation, _ = env.reset()
        assert (observation == positions[0]).all()
        moves = {move for move, action in env.moves().items() if best[0, action]}
        assert moves == set(space.best_moves(puzzle))


def test_arrays_keep_to_the_memory():
    with pytest.raises(fewest.LimitError, match="memory"):
        fewest.explore("BAAC/BAAC/DFFE/DGHE/I..J", memory=8e6).arrays()
