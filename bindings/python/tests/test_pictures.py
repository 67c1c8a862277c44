import base64
import re

import numpy as np
import pytest
import throng
import throng.plot
from conftest import RELEASED, walk
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


def colours_at(axes, *points):
    canvas = FigureCanvasAgg(axes.figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    return [tuple(pixels[int(y), int(x), :3].tolist()) for x, y in axes.transData.transform(points)]


@pytest.fixture
def axes():
    return Figure().subplots()


def test_agents_are_drawn_where_they_stand_and_as_wide_as_they_are(crowd, axes):
    crowd.add((5, 0, -3), radius=2)
    throng.plot.crowd(crowd, axes, colours="red")
    inside, outside, mirrored = colours_at(axes, (6.8, -3), (7.2, -3), (5, 3))
    assert inside == (255, 0, 0) and outside == mirrored != inside


def test_a_turned_box_is_drawn_where_it_blocks(crowd, axes):
    crowd.add_obstacle(half_x=6, half_z=0.5, yaw=np.pi / 4)
    crowd.step(0)
    throng.plot.crowd(crowd, axes)
    assert crowd.raycast((6, 0, -3), (1, 0, -3)).hit and not crowd.raycast((6, 0, 3), (1, 0, 3)).hit
    blocked, free = colours_at(axes, (3, -3), (3, 3))
    assert max(blocked) < 100 < min(free)


def test_a_heat_map_is_red_above_zero_and_blue_below(crowd, axes):
    layer = crowd.influence.add_layer()
    crowd.influence.paint(layer, [(5.5, 0, -3.5), (-2.5, 0, 7.5)], [4, -4])
    throng.plot.heat_map(crowd.influence, layer, axes)
    hot, cold, clear = colours_at(axes, (5.5, -3.5), (-2.5, 7.5), (5.5, 3.5))
    assert hot[0] > hot[2] and cold[2] > cold[0] and clear == (255, 255, 255)


def recording_in(page):
    data = base64.b64decode(max(re.findall(r"[A-Za-z0-9+/]{100,}=*", page), key=len))
    assert b"THRONG-REPLAY" in data[:20]
    return data


def test_a_replay_follows_agents_that_come_and_go(crowd):
    first = crowd.add((-8, 0, 0))
    crowd.wander(first, (0, 0, 0))
    crowd.add_obstacle(base=(5, 0, 5), radius=1)
    replay = throng.Replay(crowd, 0.05, title="Comings")
    sizes = []
    for tick in range(120):
        if tick == 40:
            crowd.move_to(crowd.add((8, 0, 0)), (-8, 0, 0))
        if tick == 80:
            crowd.remove(first)
            crowd.set_door_open(crowd.add_door([crowd.mesh.polygons()[0].ref]), False)
        walk(crowd, 1)
        replay.record()
        if tick % 40 == 39:
            sizes.append(len(recording_in(replay.html())))
    assert sizes[0] < sizes[1] < sizes[2]
    assert b"Comings" in recording_in(replay.html())


def test_a_player_writes_the_page_of_the_scenes_own_agents(tmp_path):
    player = throng.Player(throng.load_scene(RELEASED / "navmesh.json"), duration=4)
    player.crowd.add((-7, 0, 3))
    player.run(html=tmp_path / "run.html")
    assert b"navmesh.json" in recording_in((tmp_path / "run.html").read_text(encoding="utf-8"))
