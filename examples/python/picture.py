"""Bakes the market, sends a crowd past a fire, and writes crowd.png and replay.html.

python picture.py
"""

from pathlib import Path

import numpy as np
import throng
import throng.plot
from matplotlib import pyplot

mesh = throng.NavMesh.load(Path(__file__).parents[1] / "market/market.obj")
crowd = throng.Crowd(mesh, cell_size=0.5)
fire = crowd.influence.add_layer("fire")
crowd.influence.add_source(fire, (-8, 0, 4), radius=12, strength=10)

starts = [mesh.random_point_near((-38, 0, 0), 14, seed).position for seed in range(120)]
agents = crowd.add_many(starts, max_speed=np.linspace(2, 4, len(starts)))
crowd.move_many(agents, (40, 0, 0))
for agent in agents:
    crowd.avoid(agent, fire)

replay = throng.Replay(crowd, 1 / 30)
for _ in range(450):
    crowd.step(1 / 30)
    replay.record()
replay.save("replay.html")

figure, axes = pyplot.subplots(figsize=(9, 4.6), layout="constrained")
throng.plot.crowd(crowd, axes)
figure.colorbar(throng.plot.heat_map(crowd.influence, fire, axes), label="fire", shrink=0.8)
figure.savefig("crowd.png")
