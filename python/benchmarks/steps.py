"""Steps a second of the vector environment, on one core, with random legal actions.

The actions are chosen in a first run and played again in a second, so that only stepping is timed.
"""

import time

import gymnasium
import numpy as np

ENVS, STEPS, RUNS = 1024, 500, 5


def measure(name: str) -> float:
    envs = gymnasium.make_vec(f"fewest.gym:fewest/{name}-v0", ENVS)
    random, script = np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(STEPS):
        mask = info["action_mask"]
        script.append((random.random(mask.shape, np.float32) * mask).argmax(axis=1))
        *_, info = envs.step(script[-1])
    seconds = []
    for _ in range(RUNS):
        envs.reset(seed=0)
        began = time.perf_counter()
        for actions in script:
            envs.step(actions)
        seconds.append(time.perf_counter() - began)
    return ENVS * STEPS / float(np.median(seconds))


if __name__ == "__main__":
    for family in ("RushHour", "Klotski", "Tiles", "Rotation", "Permutation"):
        print(f"{family:12} {measure(family):12,.0f} steps a second")
