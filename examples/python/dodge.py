"""A Gymnasium environment in which an agent learns to dodge runners, from an influence map.

python dodge.py
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import gymnasium
import numpy as np
import throng
from numpy.typing import NDArray

Observation: TypeAlias = NDArray[np.float32]
Policy: TypeAlias = Callable[[Observation], int]

HALF = 8.0  # Half the side of the square arena, in metres.
RUNNERS = 12
RADIUS = 0.5
DT = 0.2  # Seconds between two choices.
STEPS = 100  # In an episode.
VIEW = 5  # The agent sees this many points each way, a metre apart.
# It stands, or runs one of eight ways at 4 m/s.
MOVES = [(0.0, 0.0, 0.0)] + [
    (4 * np.cos(angle), 0.0, 4 * np.sin(angle)) for angle in np.arange(8) * np.pi / 4
]


class Dodge(gymnasium.Env[Observation, int]):
    """The runners never give way. Each step that ends with one touching the agent earns -1."""

    def __init__(self) -> None:
        self.observation_space = gymnasium.spaces.Box(0, 1, (VIEW * VIEW,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))
        corners = [(-HALF, 0, -HALF), (HALF, 0, -HALF), (HALF, 0, HALF), (-HALF, 0, HALF)]
        self.mesh = throng.NavMesh.from_triangles(corners, [(0, 1, 2), (0, 2, 3)])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.crowd = throng.Crowd(self.mesh, cell_size=0.5, longest_step=DT / 2)
        self.danger = self.crowd.influence.add_layer("danger", cap=1, refresh=0, spread="straight")
        # With a mask of 0, nobody steers around anybody: the dodging is the learner's own.
        ghost = throng.AgentDef(radius=RADIUS, collision_mask=0)
        self.agent = self.crowd.add((0, 0, 0), ghost, max_speed=4, acceleration=40)
        for route in self.np_random.uniform(-HALF, HALF, (RUNNERS, 6, 3)) * (1, 0, 1):
            runner = self.crowd.add(route[0], ghost, max_speed=3)
            self.crowd.patrol(runner, route)
            self.crowd.emit(runner, self.danger, radius=2.5)
        self.crowd.step(0)
        self.steps = 0
        return self.observe(self.crowd.positions()[0]), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self.crowd.hold_velocity(self.agent, MOVES[action])
        self.crowd.step(DT)
        self.steps += 1
        positions = self.crowd.positions()
        gaps = np.linalg.norm(positions[1:] - positions[0], axis=1)
        reward = -float(gaps.min() < 2 * RADIUS)
        return self.observe(positions[0]), reward, False, self.steps >= STEPS, {}

    def observe(self, position: Observation) -> Observation:
        """The danger around the agent, as predicted for its next choice."""
        corner = position - (VIEW / 2, 0, VIEW / 2)
        view = self.crowd.influence.sample(
            self.danger, origin=corner, width=VIEW, depth=VIEW, spacing=1, ahead=DT
        )
        return view.ravel()


def play(policy: Policy, seeds: range) -> list[tuple[Observation, int, float, Observation]]:
    """Each step of an episode for each seed: what was seen, done, earned and then seen."""
    env, steps = Dodge(), []
    for seed in seeds:
        seen, over = env.reset(seed=seed)[0], False
        while not over:
            action = policy(seen)
            after, reward, _, over, _ = env.step(action)
            steps.append((seen, action, reward, after))
            seen = after
    return steps


def learn(explorer: Policy, seeds: range, discount: float = 0.7) -> Policy:
    """Fitted Q iteration (Ernst, Geurts and Wehenkel, 2005), with a linear model of each action."""
    seen, actions, rewards, after = map(np.array, zip(*play(explorer, seeds), strict=True))
    seen, after = (np.pad(each, ((0, 0), (0, 1)), constant_values=1) for each in (seen, after))
    weights = np.zeros((len(MOVES), seen.shape[1]))
    for _ in range(10):
        targets = rewards + discount * (after @ weights.T).max(axis=1)
        for action in range(len(MOVES)):
            x, y = seen[actions == action], targets[actions == action]
            weights[action] = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)
    return lambda view: int(np.argmax(weights[:, :-1] @ view + weights[:, -1]))


def compare() -> dict[str, float]:
    """Hits per episode, on seeds that the learner has not seen."""
    rng = np.random.default_rng(0)
    policies: dict[str, Policy] = {
        "standing": lambda _: 0,
        "random": lambda _: int(rng.integers(len(MOVES))),
    }
    policies["learned"] = learn(policies["random"], range(60))
    seeds = range(1000, 1020)
    return {
        name: -sum(step[2] for step in play(policy, seeds)) / len(seeds)
        for name, policy in policies.items()
    }


if __name__ == "__main__":
    for name, hits in compare().items():
        print(f"{name:9}{hits:5.1f} hits per episode")
