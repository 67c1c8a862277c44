"""Tries settings over many seeds on a Dask cluster, and checks the hashes against a serial run.

python sweep.py [--seeds N] [--scheduler ADDRESS]

Without a scheduler, it starts a cluster on this machine. Every worker needs the same wheel.
"""

import argparse
import itertools
import statistics
from typing import NamedTuple

import numpy as np
import throng
from distributed import Client, LocalCluster

AGENTS = 60
DT = 0.05
PATIENCE = 120  # Seconds.


class Trial(NamedTuple):
    horizon: float
    take_turns: bool
    seed: int


class Outcome(NamedTuple):
    seconds: float  # Until all have arrived.
    state_hash: int


def two_rooms() -> throng.NavMesh:
    floor = np.ones((20, 41), bool)
    floor[:, 20] = False
    floor[8:12, 20] = True
    return throng.NavMesh.read(throng.bake(throng.Level(grid=floor), agent_radius=0.4))


def play(trial: Trial, mesh: throng.NavMesh) -> Outcome:
    """Two groups swap rooms through one door."""
    starts = np.random.default_rng(trial.seed).uniform((2, 0, 2), (14, 0, 18), (AGENTS, 3))
    starts[::2, 0] += 25
    crowd = throng.Crowd(mesh)
    preset = crowd.add_avoidance(horizon=trial.horizon)
    agents = crowd.add_many(starts, radius=0.4, avoidance=preset, take_turns=trial.take_turns)
    crowd.move_many(agents, starts * (-1, 1, 1) + (41, 0, 0), stop_distance=1)
    ticks = 0
    while ticks * DT < PATIENCE and (crowd.states() != throng.AgentState.ARRIVED).any():
        crowd.step(DT)
        ticks += 1
    return Outcome(ticks * DT, crowd.state_hash())


def sweep(client: Client, seeds: int) -> None:
    settings = list(itertools.product((0.5, 1.5, 3.0), (False, True)))
    trials = [Trial(*setting, seed) for setting in settings for seed in range(seeds)]
    mesh = two_rooms()
    # The mesh is pickled once for each worker. Its threads share it, and step without the GIL.
    shared = client.scatter(mesh, broadcast=True)
    outcomes = dict(zip(trials, client.gather(client.map(play, trials, mesh=shared)), strict=True))

    print("horizon  take_turns  mean seconds")
    for setting in settings:
        mean = statistics.mean(outcomes[Trial(*setting, seed)].seconds for seed in range(seeds))
        print(f"{setting[0]:7}  {setting[1]!s:10}  {mean:12.1f}")
    if differing := [trial for trial in trials if play(trial, mesh) != outcomes[trial]]:
        raise SystemExit(f"These differ from a serial run: {differing}")
    hashes = {outcome.state_hash for outcome in outcomes.values()}
    print(f"{len(trials)} trials, {len(hashes)} different hashes, all equal to a serial run's")


def main() -> None:
    parser = argparse.ArgumentParser(description="Sweeps crowd settings on a Dask cluster.")
    parser.add_argument("--seeds", type=int, default=20, help="for each setting")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    arguments = parser.parse_args()
    if arguments.scheduler:
        with Client(arguments.scheduler) as client:
            sweep(client, arguments.seeds)
        return
    local = LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    )
    with local, Client(local) as client:
        sweep(client, arguments.seeds)


if __name__ == "__main__":
    main()
