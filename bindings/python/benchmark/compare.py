"""Steps 10,000 agents and reads their positions, in Python and in C++ by turns.

python compare.py PEER
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import throng

AGENTS = 10_000
ROUNDS = 5
TURNS = 15
TICKS = 20  # In a turn.
DT = 1 / 32


def prepare(level: Path, snapshot: Path) -> None:
    """A town of 100 blocks, in which all have set out for random goals."""
    is_block = np.arange(300) % 30 >= 18
    level.write_bytes(throng.bake(throng.Level(grid=~np.outer(is_block, is_block))))
    mesh = throng.NavMesh.load(level)
    points = [mesh.random_point(seed).position for seed in range(2 * AGENTS)]
    crowd = throng.Crowd(mesh)
    crowd.move_many(crowd.add_many(points[:AGENTS], radius=0.4), points[AGENTS:])
    while (crowd.states() == throng.AgentState.PLANNING).any():
        crowd.step(DT)
    snapshot.write_bytes(crowd.save())


def play_round(level: Path, snapshot: Path) -> list[tuple[int, int]]:
    """The nanoseconds of each turn, in Python and in C++."""
    crowd = throng.Crowd(throng.NavMesh.load(level))
    crowd.restore(snapshot.read_bytes())
    times = []
    command = [sys.argv[1], str(level), str(snapshot)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:
        assert peer.stdin and peer.stdout
        for _ in range(TURNS):
            start = time.thread_time_ns()
            for _ in range(TICKS):
                crowd.step(DT)
                crowd.positions()
            spent = time.thread_time_ns() - start
            peer.stdin.write(b"%d\n" % TICKS)
            peer.stdin.flush()
            peer_spent, peer_hash = map(int, peer.stdout.readline().split())
            if peer_hash != crowd.state_hash():
                raise SystemExit("Python and C++ have not played the same ticks.")
            times.append((spent, peer_spent))
    return times


# Both then get the same core, and the peer inherits it.
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
with tempfile.TemporaryDirectory() as folder:
    files = Path(folder, "level"), Path(folder, "snapshot")
    prepare(*files)
    best = np.min([play_round(*files) for _ in range(ROUNDS)], axis=0)
python, cpp = best.mean(axis=0) / TICKS / 1e6
print(f"Python {python:.3f} ms a tick, C++ {cpp:.3f} ms: {python / cpp:.3f} times")
