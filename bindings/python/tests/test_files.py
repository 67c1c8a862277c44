import json
import shutil

import numpy as np
import pytest
import throng
from conftest import RELEASED, ROOT, populate, walk
from throng import _native

SEEDS = ROOT / "tests/fuzz/seeds"
MARKET = ROOT / "examples/market"
FLOORS = [
    *sorted((SEEDS / "navmesh").iterdir()),
    *sorted((SEEDS / "tile_cache").iterdir()),
    *(SEEDS / "level" / name for name in ("steps.obj", "squares.glb", "rooms.map")),
]
PLANE = throng.Level([(-9, 0, -9), (-9, 0, 9), (9, 0, 9), (9, 0, -9)], [(0, 1, 2), (0, 2, 3)])


@pytest.mark.filterwarnings("ignore::throng.BakeWarning")
@pytest.mark.parametrize("path", FLOORS, ids=lambda path: path.name)
def test_a_floor_loads_from_its_file_and_from_its_bytes(path):
    mesh = throng.NavMesh.load(path)
    assert mesh.describe().polygon_count > 0
    assert mesh.polygons() == throng.NavMesh.read(path.read_bytes()).polygons()


def test_levels_find_the_files_that_they_name(tmp_path):
    shutil.copy(MARKET / "market.obj", tmp_path)
    (tmp_path / "town.gset").write_text("f market.obj\nc -44 0 0 -40 0 0 0.6 1 5 8\n")
    assert len(throng.NavMesh.load(tmp_path / "town.gset").links()) == 1

    np.array(PLANE.vertices, "<f4")[np.ravel(PLANE.triangles)].tofile(tmp_path / "plane.bin")
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"uri": "plane.bin", "byteLength": 72}],
    }
    (tmp_path / "plane.gltf").write_text(json.dumps(gltf))
    assert throng.bake(tmp_path / "plane.gltf") == throng.bake(PLANE)


def test_the_trips_of_a_grid_make_a_scene(tmp_path):
    (tmp_path / "hall.map").write_text("type octile\nheight 2\nwidth 6\nmap\n......\n......\n")
    (tmp_path / "hall.scen").write_text("version 1\n0\thall.map\t6\t2\t0\t0\t5\t1\t5.4\n")
    with pytest.warns(UserWarning, match="only 1 agents"):
        player = throng.Player(throng.make_crowd_scene(tmp_path / "hall.scen"))
    assert player.run()["arrived"] == 1
    assert player.crowd.positions()[0] == pytest.approx((5.5, 0, 1.5), abs=0.3)


def test_every_bake_setting_is_in_the_types():
    assert sorted(throng.BakeSettings.__annotations__) == sorted(_native.bake_setting_names())


def test_settings_and_volumes_reach_the_bake():
    pond = throng.VolumeDef([(-2, 0, -2), (-2, 0, 2), (2, 0, 2), (2, 0, -2)], -1, 1, area=5)
    jump = throng.LinkDef(start_point=(-5, 0, 0), end_point=(-5, 0, 5), user_data=4)
    level = throng.Level(PLANE.vertices, PLANE.triangles, links=[jump], volumes=[pond])
    bounds = [(-9, -1, -9), (4, 3, 9)]
    data = throng.bake(level, agent_radius=0.25, bounds=bounds, partition="monotone", tile_size=0)
    mesh = throng.NavMesh.read(data)
    info = mesh.describe()
    assert (info.agent_radius, info.tile_count, mesh.links()[0].user_data) == (0.25, 1, 4)
    assert info.high[0] < 4.5
    assert mesh.polygon(mesh.nearest_point((0, 0, 0)).polygon).area == 5


def test_a_bake_warns_at_the_line_that_called_it():
    with pytest.warns(throng.BakeWarning, match="max_slope") as caught:
        throng.bake(throng.Level(grid=np.ones((4, 4))), max_slope=30)
    assert caught[0].filename == __file__


def test_a_files_tiles_make_the_same_mesh_and_outlive_it():
    data = throng.bake(MARKET / "market.obj")
    file = throng.NavMeshFile(data)
    tiles, def_, occluders = file.tiles(), file.def_(), file.occluders()
    assert "MSET" in file.format() and occluders.shape == (362, 3, 3)
    del file
    pieced = throng.NavMesh(tiles, def_)
    pieced.set_occluders(occluders)
    first, second = populate(pieced), populate(throng.NavMesh.read(data))
    assert walk(first, 60) == walk(second, 60)
    assert first.state_hash() == second.state_hash()
    assert throng.NavMesh.convert(data)[:4] == data[:4]


def test_a_query_keeps_its_filter(mesh):
    assert throng.MeshQuery(mesh).raycast((0, 0, 0), 0, (20, 0, 0)).fraction == pytest.approx(
        0.5, abs=0.01
    )
    with pytest.raises(throng.OffMeshError):
        throng.MeshQuery(mesh, filter=throng.Filter(exclude=1)).nearest_point((0, 0, 0), 0)


def test_a_scene_from_a_dict_takes_arrays_and_orders_from_outside():
    scene = throng.read_scene(
        {
            "navmesh": "yard.bin",
            "duration": 6,
            "agents": [{"name": "scout", "position": np.array([-8, 0, -8])}],
            "groups": [{"name": "rats", "count": 3, "region": {"centre": [-7, 0, 0], "radius": 2}}],
        },
        RELEASED,
    )
    player = throng.Player(scene)
    player.crowd.move_to(player.agent("scout"), (0, 0, -8))
    assert player.run()["ticks"] == player.tick == 180
    assert player.crowd.agent(player.agent("scout")).state is throng.AgentState.ARRIVED
    assert player.group("rats").tolist() == player.agents[1:].tolist()
    with pytest.raises(throng.NotFoundError, match="mice"):
        player.group("mice")


def test_a_saved_run_ends_as_one_that_never_stopped():
    scene = throng.load_scene(RELEASED / "navmesh.json")
    first = throng.Player(scene, duration=2)
    first.run()
    resumed = throng.Player(scene, resume=first.save(), threads=2)
    assert resumed.tick == 60
    assert resumed.run()["state_hash"] == throng.Player(scene).run()["state_hash"]


def test_a_run_that_an_older_command_saved_goes_on():
    scene = throng.load_scene(RELEASED / "navmesh.json")
    with pytest.warns(throng.InexactWarning):
        player = throng.Player(scene, resume=RELEASED / "navmesh.run")
    figures = player.run()
    assert figures["first_tick"] > 0 and figures["arrived"] > 5
