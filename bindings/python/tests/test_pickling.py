import copy
import pickle
import random

import numpy as np
import pytest
import throng
from conftest import RELEASED, ROOT, populate, square_tile, walk


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def assert_go_on_alike(crowd, other):
    assert other.state_hash() == crowd.state_hash()
    assert walk(other, 30) == walk(crowd, 30)
    assert other.state_hash() == crowd.state_hash()


def welded():
    corners = np.array([(-9, 0, -9), (9, 0, -9), (9, 0, 9), (-9, 0, 9)], np.float32)
    mesh = throng.NavMesh.from_triangles(corners, [(0, 1, 2), (0, 2, 3)], agent_height=1.5)
    corners[:] = 0
    return mesh


def tiled():
    tiles = [square_tile(0), square_tile(1)]
    mesh = throng.NavMesh(iter(tiles))
    tiles[0].vertices = ()
    return mesh


def baked():
    return throng.NavMesh.load(ROOT / "examples/market/market.obj")


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy, copy.copy])
@pytest.mark.parametrize("make", [welded, tiled, baked])
def test_a_copy_goes_on_bit_for_bit(make, duplicate):
    crowd = populate(make(), threads=2, cell_size=0.5)
    crowd.emit(crowd.ids()[0], crowd.influence.add_layer("fear"), radius=3)
    walk(crowd, 20)
    other = duplicate(crowd)
    assert (other.mesh is crowd.mesh) == (duplicate is copy.copy)
    assert other.influence.cell_size() == 0.5
    assert_go_on_alike(crowd, other)


@pytest.mark.parametrize("seed", range(8))
def test_a_pickle_is_exact_after_any_changes_of_the_mesh(seed):
    rng = random.Random(seed)
    data = (ROOT / "tests/determinism/levels/market.bin").read_bytes()
    mesh, tiles = throng.NavMesh.read(data), throng.NavMeshFile(data).tiles()
    crowd = populate(mesh)

    def some_polygon():
        return rng.choice(mesh.polygons()[:6]).ref

    def take_out_a_tile():
        keys = sorted({polygon.tile for polygon in mesh.polygons()})
        mesh.change_tiles(remove=rng.sample(keys, len(keys) > 1))

    changes = [
        lambda: mesh.set_flags(some_polygon(), rng.randrange(3)),
        lambda: mesh.set_area(some_polygon(), rng.randrange(3)),
        lambda: mesh.set_occluders(np.eye(3) * rng.randint(1, 9), rng.randrange(2)),
        lambda: mesh.change_tiles(rng.sample(tiles, 2)),
        take_out_a_tile,
    ]
    for _ in range(40):
        rng.choice(changes)()
        walk(crowd, rng.randrange(3))
    assert_go_on_alike(crowd, pickled(pickled(crowd)))


def test_repeated_changes_do_not_swell_a_pickle(market):
    polygon = market.polygons()[0].ref
    market.set_flags(polygon, 1)
    size = len(pickle.dumps(market))
    for k in range(1000):
        market.set_flags(polygon, k % 2)
    assert len(pickle.dumps(market)) == size
    for _ in range(100):
        market.change_tiles([square_tile(9)])
    assert len(pickle.dumps(market)) < size + 100 * 30


def test_a_deep_copy_has_a_mesh_of_its_own(crowd):
    other = copy.deepcopy(crowd)
    other.mesh.change_tiles([square_tile(1)])
    assert (len(crowd.mesh.polygons()), len(other.mesh.polygons())) == (1, 2)
    assert len(pickled(crowd).mesh.polygons()) == 1


def test_what_was_shared_is_shared_after_a_pickle(mesh):
    first, second = throng.Crowd(mesh), throng.Crowd(mesh)
    first.note = first.influence
    first, second = pickled((first, second))
    assert first.mesh is second.mesh
    assert [first.note.add_layer()] == first.influence.layers().tolist()


@pytest.mark.parametrize("tick", [30, 31, 90])
def test_a_players_crowd_pickles_after_its_script_has_changed_tiles(tick):
    player = throng.Player(throng.load_scene(RELEASED / "navmesh.json"))
    for _ in range(tick):
        player.step()
    resumed = throng.Player(player.scene, resume=player.save())
    for crowd in (player.crowd, resumed.crowd):
        assert_go_on_alike(crowd, pickled(crowd))


def is_eastward(start, end):
    return end[0] > start[0]


def test_a_map_keeps_its_walls_and_its_sight_test(mesh):
    grid = throng.InfluenceMap.create_on_grid(width=9, depth=1, cell_size=2)
    grid.set_blocked(4, 0, True)
    layer = grid.add_layer()
    grid.add_source(layer, (7, 0, 1), radius=9)
    grid.refresh()
    other = pickled(grid)
    assert other.state_hash() == grid.state_hash()
    assert np.array_equal(other.sample(layer), grid.sample(layer))
    assert not other.sees((1, 0, 1), (17, 0, 1))

    influence = throng.InfluenceMap(mesh)
    influence.set_sight_test(is_eastward)
    other = pickled(influence)
    assert other.sees((0, 0, 0), (5, 0, 0)) and not other.sees((5, 0, 0), (0, 0, 0))


def test_defs_answers_and_errors_pickle(crowd):
    things = [crowd.agent(crowd.add((0, 0, 0))), throng.Blend(1).plus(2), square_tile()]
    things += [crowd.find_path((0, 0, 0), (1, 0, 1)), crowd.read_all()]
    assert pickled(things) == things
    assert type(pickled(throng.OffMeshError("there"))) is throng.OffMeshError


def test_a_copy_that_is_not_exact_warns():
    mesh = throng.NavMesh()
    crowd = throng.Crowd(mesh)
    crowd.add((2000, 0, 0))
    mesh.change_tiles([square_tile(100)])
    walk(crowd, 1)
    with pytest.warns(throng.InexactWarning, match="not restored exactly"):
        assert len(pickled(crowd)) == 1


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy, copy.copy])
def test_a_copy_of_a_crowds_map_changes_apart_from_it(crowd, duplicate):
    fire = crowd.influence.add_layer("fire")
    other = duplicate(crowd.influence)
    other.add_source(fire, (0, 0, 0), radius=3)
    assert (len(crowd.influence.sources()), len(other.sources())) == (0, 1)
    assert (other.mesh is crowd.mesh) == (duplicate is copy.copy)


def test_a_player_refuses_to_be_copied():
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(throng.Player(throng.load_scene(RELEASED / "navmesh.json")))
