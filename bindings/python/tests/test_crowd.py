import gc
import weakref

import numpy as np
import pytest
import throng
from conftest import populate, walk
from throng import AgentState, DebugKind, EventType


def test_an_agent_walks_to_its_goal_and_says_so(crowd):
    agent = crowd.add((-5, 0, 0), radius=0.4, user_data=2**64 - 1)
    order = crowd.move_to(agent, (5, 0, 0))
    (event,) = walk(crowd, 100)
    assert (event.type, event.agent, event.order) == (EventType.ARRIVED, agent, order)
    assert event.user_data == 2**64 - 1
    assert throng.ends_order(event.type)
    info = crowd.agent(agent)
    assert info.state is AgentState.ARRIVED
    assert np.linalg.norm(info.position - (5, 0, 0)) < 0.5


def test_keywords_override_a_def_and_leave_it_as_it_was(crowd):
    ogre = throng.AgentDef(radius=1.5, mass=4)
    agent = crowd.add((0, 0, 0), ogre, mass=8, priority=-3, holds_post=True)
    read = crowd.agent_def(agent)
    assert (read.radius, read.mass, read.priority, read.holds_post) == (1.5, 8, -3, True)
    assert ogre == throng.AgentDef(radius=1.5, mass=4)


def test_a_default_def_is_what_no_def_gives(crowd):
    plain, spelt = crowd.add((0, 0, 0)), crowd.add((3, 0, 0), throng.AgentDef())
    assert crowd.agent_def(plain) == crowd.agent_def(spelt)
    assert throng.AgentDef().radius == 0.6


def test_changing_by_keywords_keeps_the_other_fields(crowd):
    agent = crowd.add((0, 0, 0), radius=0.25)
    crowd.set_agent_def(agent, max_speed=1)
    assert (crowd.agent_def(agent).radius, crowd.agent_def(agent).max_speed) == (0.25, 1)
    rock = crowd.add_obstacle(base=(5, 0, 5), radius=2)
    crowd.move_obstacle(rock, base=(6, 0, 5))
    assert crowd.obstacle(rock) == throng.Volume(base=(6, 0, 5), radius=2)
    dry = crowd.add_filter(exclude=2)
    crowd.set_filter(dry, area_costs=[1, 5])
    assert (crowd.filter(dry).exclude, *crowd.filter(dry).area_costs[:3]) == (2, 1, 5, 1)
    preset = crowd.add_avoidance(pattern="grid")
    crowd.set_avoidance(preset, horizon=2)
    assert crowd.avoidance(preset).pattern is throng.SamplePattern.GRID


@pytest.mark.parametrize(
    "points",
    [
        [[1, 0, 2], [3, 0, 4]],
        np.array([[1, 0, 2], [3, 0, 4]], np.int8),
        np.array([[1.0, 3], [0, 0], [2, 4]]).T,
        np.array([[1, 0, 2], [3, 0, 4]], ">f4"),
        ((x, 0, x + 1) for x in (1, 3)),
        memoryview(np.array([[1.0, 0, 2], [3, 0, 4]])),
    ],
)
def test_points_may_be_anything_like_an_array(crowd, points):
    crowd.add_many(points)
    assert crowd.positions().dtype == np.float32
    assert crowd.positions().tolist() == [[1, 0, 2], [3, 0, 4]]


def test_bulk_calls_do_what_single_calls_do(mesh):
    starts = np.array([(-6, 0, z) for z in range(-8, 9, 2)])
    radii = np.linspace(0.3, 0.7, len(starts))
    many, single = throng.Crowd(mesh), throng.Crowd(mesh)
    agents = many.add_many(starts, radius=radii, max_speed=2, user_data=range(len(starts)))
    orders = many.move_many(agents, -starts, speed=1.5)
    for k, start in enumerate(starts):
        single.add(start, radius=radii[k], max_speed=2, user_data=k)
    assert [*orders] == [
        single.move_to(a, -s, speed=1.5) for a, s in zip(agents, starts, strict=True)
    ]
    assert walk(many, 40) == walk(single, 40)
    assert many.read_all() == single.read_all()


def test_each_agent_may_have_its_own_def_and_all_one_goal(crowd):
    defs = [throng.AgentDef(radius=0.25), throng.AgentDef(radius=1)]
    agents = crowd.add_many([(-5, 0, 0), (5, 0, 0)], defs, mass=3)
    crowd.move_many(agents, (0, 0, 5))
    assert [(d.radius, d.mass) for d in map(crowd.agent_def, agents)] == [(0.25, 3), (1, 3)]
    assert [event.type for event in walk(crowd, 100)] == [EventType.ARRIVED] * 2


def test_every_way_of_reading_agrees(market):
    crowd = populate(market, 150)
    walk(crowd, 20)
    arrays, infos = crowd.read_all(), crowd.agents()
    for name, field in [("ids", "id"), ("positions", "position"), ("velocities", "velocity")]:
        assert np.array_equal(getattr(arrays, name), [getattr(info, field) for info in infos])
    for name in ("ids", "positions", "velocities", "facings", "states"):
        assert np.array_equal(getattr(arrays, name), getattr(crowd, name)())
    assert np.array_equal(crowd.read_many(arrays.ids[::-7]).orders, arrays.orders[::-7])


def test_an_empty_crowd_gives_empty_arrays(crowd):
    assert crowd.positions().shape == crowd.read_all().facings.shape == (0, 3)
    assert crowd.move_many(crowd.add_many([]), []).shape == (0,)


def test_an_array_is_a_copy_unless_it_is_given_as_out(crowd):
    crowd.move_to(crowd.add((0, 0, 0)), (9, 0, 0))
    before, out = crowd.positions(), np.zeros((5, 3), np.float32)
    walk(crowd, 20)
    filled = crowd.positions(out=out)
    assert before.tolist() == [[0, 0, 0]]
    assert filled.shape == (1, 3)
    assert out[0, 0] == crowd.positions()[0, 0] > 1


def test_a_removed_agent_is_no_longer_in_the_crowd(crowd):
    first, second = crowd.add_many([(0, 0, 0), (3, 0, 0)])
    crowd.remove(first)
    assert (first in crowd, second in crowd, len(crowd)) == (False, True, 1)


def test_a_path_goes_around_an_obstacle(crowd):
    crowd.add_obstacle(base=(0, 0, 0), half_x=1, half_z=4)
    crowd.step(0)
    path = crowd.find_path((-5, 0, 0), (5, 0, 0))
    assert path.length > 12 and not path.partial
    assert path.corners[-1].tolist() == [5, 0, 0]
    assert len(path.links) == len(path.corners) > 1
    agent = crowd.add((-5, 0, 0))
    crowd.move_to(agent, (5, 0, 0))
    crowd.step(0)
    status, own = crowd.path(agent)
    assert status is throng.PathStatus.READY and own.length > 12
    assert len(crowd.steering_corners(agent, most=1)) == 1


def test_a_wall_across_the_floor_would_block(crowd):
    wall = throng.Volume(half_x=1, half_z=11)
    way = throng.WayDef(start_point=(-5, 0, 0), end_point=(5, 0, 0))
    blocks, (info,) = crowd.would_block([wall], [way])
    assert blocks and info.is_cut_off


def test_a_group_takes_its_slots(crowd):
    agents = crowd.add_many([(-5, 0, -1), (-5, 0, 1)])
    slots = [(0, -3), throng.FormationSlot(right=3)]
    crowd.move_group(agents, (5, 0, 0), slots=slots, facing=(1, 0, 0), keep_formation=True)
    walk(crowd, 160)
    assert np.ptp(crowd.positions()[:, 2]) == pytest.approx(6, abs=0.5)


def test_an_agent_moves_to_another_crowd_with_its_orders(crowd, mesh):
    agent = crowd.add((0, 0, 0), user_data=7)
    for k in range(100):
        crowd.move_to(agent, (k % 5, 0, 3), queue=True)
    other = throng.Crowd(mesh)
    arrival = other.import_agent(crowd.export_agent(agent), position=(1, 0, 1))
    assert (len(other), len(arrival.orders), len(arrival.sources)) == (1, 100, 0)
    assert other.agent(arrival.agent).position.tolist() == [1, 0, 1]


def test_debug_drawing_takes_none_as_all_agents_and_an_empty_list_as_none(crowd):
    agents = crowd.add_many([(0, 0, 0), (4, 0, 0)], radius=0.5)

    def bodies(**fields):
        return [shape for shape in crowd.debug_draw(**fields) if shape.kind is DebugKind.AGENT]

    assert [len(bodies(agents=some)) for some in (None, agents[:1], [])] == [2, 1, 0]
    (body,) = bodies(low=(3, -1, -1), high=(5, 1, 1))
    assert (body.agent, body.volume.radius) == (agents[1], 0.5)


def test_a_step_names_its_phases(crowd):
    crowd.step(0.05)
    assert "avoid" in [phase.name for phase in crowd.phase_times()]


def test_a_map_keeps_its_crowd_alive_and_then_both_go(mesh):
    crowd = throng.Crowd(mesh)
    influence, gone = crowd.influence, weakref.ref(crowd)
    del crowd
    assert influence.layer_name(influence.add_layer("feu é")) == "feu é"
    influence.set_sight_test(lambda *_, own=influence: own)
    del influence
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize("bits", [2, 1 << 31, 2**32 - 1])
def test_a_mask_may_be_a_complement(crowd, bits):
    rest = 2**32 - 1 - bits
    agent = crowd.add((0, 0, 0), collision_layers=~bits, collision_mask=~bits)
    own = crowd.agent_def(agent)
    passes = crowd.filter(crowd.add_filter(include=~bits, exclude=~bits))
    assert {own.collision_layers, own.collision_mask, passes.include, passes.exclude} == {rest}
    crowd.watch(agent, mask=~bits)
    crowd.mesh.set_flags(crowd.mesh.polygons()[0].ref, ~bits)
    assert crowd.mesh.polygons()[0].flags == rest


def test_the_nearest_so_many_need_room_only_for_those_that_there_are(crowd):
    agent, _ = crowd.add_many([(0, 0, 0), (2, 0, 0)])
    assert [len(crowd.steering_neighbours(agent, 5, most)) for most in (0, 2**32 - 1)] == [0, 1]
