"""tests/bindings/scene.cpp in Python: scene.py play|resume LEVEL SNAPSHOT"""

import sys
from pathlib import Path

import numpy as np
import throng

HALF = 200
DT = 0.03125


def set_up(crowd):
    def point(seed):
        return crowd.mesh.random_point(seed).position

    fire = crowd.influence.add_layer("fire")
    crowd.influence.add_source(fire, point(5000), strength=2, radius=6)
    crowd.add_obstacle(base=point(5001), height=2, radius=1.5)
    quarry = crowd.add(point(0))
    crowd.move_to(quarry, point(1000))
    for k in range(1, 200):
        agent = crowd.add(point(k), radius=0.4375, user_data=k << 40)
        if k < 20:
            crowd.chase(agent, quarry, reach=1.5)
        else:
            crowd.move_to(agent, point(1000 + k))
        if k % 4 == 0:
            crowd.avoid(agent, fire, 1)


def play_second_half(crowd):
    bits = types = 0
    for _ in range(HALF):
        crowd.step(DT)
        bits += int(crowd.positions().view(np.uint32).sum(dtype=np.uint64))
        types += sum(event.type + 1 for event in crowd.events())
    print(f"{crowd.state_hash():016x} {bits % 2**32} {types % 2**32}")


def main(mode, level, snapshot):
    crowd = throng.Crowd(throng.NavMesh.load(level))
    if mode == "play":
        set_up(crowd)
        for _ in range(HALF):
            crowd.step(DT)
        Path(snapshot).write_bytes(crowd.save())
    elif not (restored := crowd.restore(Path(snapshot).read_bytes())).exact:
        sys.exit(restored.note)
    play_second_half(crowd)


main(*sys.argv[1:])
