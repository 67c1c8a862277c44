import numpy as np
import pytest
import throng
from throng import BadDataError, InvalidArgumentError, NavMesh, _native

HERE = (0, 0, 0)
# What is done to a crowd `c` with one agent `a`, the error, and part of its message.
CASES = [
    (lambda c, a: c.add(HERE, radios=1), TypeError, "'radios'; did you mean 'radius'"),
    (lambda c, a: c.add_many([HERE], radios=[1]), TypeError, "did you mean 'radius'"),
    (lambda c, a: c.move_to(a, HERE, colour=1), TypeError, "there are stop_distance"),
    (lambda c, a: c.debug_draw(path=True), TypeError, "did you mean 'paths'"),
    (lambda c, a: c.add(HERE, radius="1"), TypeError, "radius must be a number, not str"),
    (lambda c, a: c.add(HERE, separate="no"), TypeError, "separate must be True or False"),
    (lambda c, a: c.add(HERE, priority=1.5), TypeError, "priority must be an integer"),
    (lambda c, a: c.add(HERE, throng.MoveOptions()), TypeError, "of type AgentDef"),
    (lambda c, a: c.add(HERE, collision_mask=2**32), OverflowError, "mask of 32 bits"),
    (lambda c, a: c.add(HERE, collision_mask=~(2**32)), OverflowError, "mask of 32 bits"),
    (lambda c, a: c.steering_corners(a, ~2), OverflowError, "0 to 4294967295"),
    (lambda c, a: c.move_group([a], HERE, files=~2), OverflowError, "0 to 4294967295"),
    (lambda c, a: c.add(HERE, user_data=-1), OverflowError, "user_data is -1"),
    (lambda c, a: c.add(HERE, radius=-1), InvalidArgumentError, "radius"),
    (lambda c, a: c.add((0, np.nan, 0)), InvalidArgumentError, "position"),
    (lambda c, a: c.add((1e300, 0, 0)), InvalidArgumentError, "position"),
    (lambda c, a: c.add((1, 2)), ValueError, r"position must be a point.*\(2,\)"),
    (lambda c, a: c.add((1, None, 2)), TypeError, "coordinate of position must be a number"),
    (lambda c, a: c.add("xyz"), TypeError, "position must be an array"),
    (lambda c, a: c.add(None), TypeError, "not NoneType"),
    (lambda c, a: c.add_many(HERE), ValueError, r"shape \(n, 3\), not \(3,\)"),
    (lambda c, a: c.add_many(np.zeros((3, 2))), ValueError, r"not \(3, 2\)"),
    (lambda c, a: c.add_many([HERE, (1, 2)]), ValueError, "positions is not an array"),
    (lambda c, a: c.add_many([(1, None, 2)]), TypeError, "positions must hold only numbers"),
    (lambda c, a: c.add_many([("1", "2", "3")]), TypeError, "positions must hold numbers"),
    (lambda c, a: c.add_many([HERE], mass=[1, 2]), ValueError, "mass has 2 values for 1"),
    (lambda c, a: c.move_many([a], [HERE, HERE]), ValueError, "2 goals for 1 agents"),
    (lambda c, a: c.move_many([float(a)], [HERE]), TypeError, "agents must hold integers"),
    (lambda c, a: c.read_many([a, -1]), OverflowError, "agents holds -1"),
    (lambda c, a: c.read_many([a, 2**64]), OverflowError, "agents holds 18446744073709551616"),
    (lambda c, a: c.read_many([a, a + 1]), throng.StaleHandleError, "entry 1"),
    (lambda c, a: c.stop(0), LookupError, "agent"),
    (lambda c, a: c.move_to(a, (99, 0, 0)), throng.OffMeshError, "99"),
    (lambda c, a: c.move_group([a], HERE, shape="blob"), ValueError, "one of present, line"),
    (lambda c, a: c.move_group([a], HERE, shape=77), ValueError, "FormationShape is 77"),
    (lambda c, a: c.move_group([a], HERE, slots=[3]), TypeError, "slots must be a tuple"),
    (lambda c, a: c.add_filter(area_costs=[1] * 65), ValueError, "may have 64"),
    (lambda c, a: c.step(-1), InvalidArgumentError, "dt"),
    (lambda c, a: c.positions(out=np.zeros((1, 3))), TypeError, "array of float32"),
    (lambda c, a: c.positions(out=np.zeros(3, "f4")), ValueError, "shape"),
    (lambda c, a: c.positions(out=np.zeros((0, 3), "f4")), ValueError, "room for 0"),
    (lambda c, a: c.positions(out=np.zeros((2, 6), "f4")[:, ::2]), ValueError, "contiguous"),
    (lambda c, a: c.restore(c.save()[:-1]), BadDataError, "snapshot"),
    (lambda c, a: c.restore("text"), TypeError, "data must be bytes"),
    (lambda c, a: c.import_agent(b""), BadDataError, "."),
    (lambda c, a: c.debug_draw(low=HERE), InvalidArgumentError, "both low and high"),
    (lambda c, a: c.influence.find_layer("ice"), throng.NotFoundError, "ice"),
    (lambda c, a: c.influence.find_layer("a\0b"), ValueError, "null character"),
    (lambda c, a: c.influence.value("ice", HERE), TypeError, "reading must be of type Reading"),
    (lambda c, a: c.influence.paint(1, [HERE], [1, 2]), ValueError, "2 values for 1 points"),
    (lambda c, a: c.influence.set_sight_test(3), TypeError, "callable"),
    (lambda c, a: c.influence.whole_grid(np.nan), InvalidArgumentError, "spacing"),
    (lambda c, a: c.mesh.set_occluders([HERE] * 4), ValueError, "multiple of 3"),
    (lambda c, a: throng.Crowd(c), TypeError, "must be a NavMesh, not Crowd"),
    (lambda c, a: throng.Crowd.step(c.mesh, 0), TypeError, "another class"),
    (lambda c, a: throng.Replay(c, 0), InvalidArgumentError, "dt is 0"),
    (lambda c, a: NavMesh([3]), TypeError, "an item of tiles must be of type TileDef"),
    (lambda c, a: NavMesh.from_triangles([HERE], [0, 1, 2]), InvalidArgumentError, "1"),
    (lambda c, a: NavMesh.read(b"MSET"), BadDataError, "."),
    (lambda c, a: NavMesh.load("no-such.obj"), FileNotFoundError, "no-such.obj"),
    (lambda c, a: NavMesh.load("."), OSError, "."),
    (lambda c, a: NavMesh.read(b"", agent_radios=1), TypeError, "mean 'agent_radius'"),
    (lambda c, a: NavMesh.read(b"", up="w"), InvalidArgumentError, "one of x, y, z"),
    (lambda c, a: throng.bake(throng.Level(grid=[1, 1])), ValueError, "in rows"),
    (lambda c, a: throng.bake(throng.Level([HERE], [0, 1, 2])), throng.ThrongError, "vert"),
    (lambda c, a: throng.read_scene({"duration": 1}), BadDataError, "navmesh"),
]


@pytest.mark.parametrize(("call", "error", "words"), CASES)
def test_bad_input_is_named_and_changes_nothing(crowd, call, error, words):
    agent = crowd.add(HERE)
    before = crowd.state_hash()
    with pytest.raises(error, match=words):
        call(crowd, agent)
    assert crowd.state_hash() == before


def test_a_misspelt_field_and_a_change_to_an_answer_are_refused(crowd):
    with pytest.raises(AttributeError, match="radios"):
        throng.AgentDef().radios = 1
    with pytest.raises(AttributeError, match="radius"):
        crowd.agent(crowd.add(HERE)).radius = 1


def test_a_mixture_of_large_integers_keeps_every_bit():
    ids = [np.uint64(2**63 + 1), 2**53 + 1, np.int64(3)]
    assert _native.make_list("uint64_t", ids, "ids").tolist() == [2**63 + 1, 2**53 + 1, 3]


@pytest.mark.parametrize("name", ["ids", "positions", "velocities", "facings", "states"])
def test_an_out_that_is_too_short_is_left_as_it_was(crowd, name):
    crowd.add_many([(1, 0, 1), (3, 0, 3)])
    read = getattr(crowd, name)
    out = np.full_like(read()[:1], 77)
    with pytest.raises(ValueError, match="room for 1 items, but there are 2"):
        read(out=out)
    assert (out == 77).all()
