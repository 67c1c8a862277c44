from pathlib import Path

import numpy as np
import pytest
import throng

ROOT = Path(__file__).parents[3]
RELEASED = ROOT / "tests/io/released/0.1.0"


def square_tile(x=0, side=20):
    low = x * side - side / 2
    corners = [(low, 0, -side / 2), (low, 0, side / 2)]
    corners += [(low + side, 0, side / 2), (low + side, 0, -side / 2)]
    square = throng.PolygonDef(index_count=4)
    return throng.TileDef(key=(x, 0), vertices=corners, indices=range(4), polygons=[square])


def walk(crowd, ticks):
    """Returns the events."""
    events = []
    for _ in range(ticks):
        crowd.step(0.05)
        events += crowd.events()
    return events


def populate(mesh, count=30, **fields):
    crowd = throng.Crowd(mesh, **fields)
    points = np.array([mesh.random_point(seed).position for seed in range(2 * count)])
    crowd.move_many(crowd.add_many(points[:count], radius=0.4), points[count:])
    return crowd


@pytest.fixture
def mesh():
    """From -10 to 10 both ways."""
    return throng.NavMesh([square_tile()])


@pytest.fixture
def crowd(mesh):
    return throng.Crowd(mesh)


@pytest.fixture
def market():
    return throng.NavMesh.load(ROOT / "tests/determinism/levels/market.bin")
