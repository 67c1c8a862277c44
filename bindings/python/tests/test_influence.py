import numpy as np
import pytest
import throng
from conftest import walk
from throng import Blend


@pytest.fixture
def grid():
    return throng.InfluenceMap.create_on_grid(width=12, depth=8)


def test_a_sample_has_a_row_for_each_z(grid):
    fire = grid.add_layer("fire")
    grid.add_source(fire, (9.5, 0, 2.5), shape="square", levels=[8, 2])
    grid.refresh()
    expected = np.zeros((8, 12))
    expected[1:4, 8:11], expected[2, 9] = 2, 8
    assert grid.sample(fire) == pytest.approx(expected, abs=0.01)
    part = grid.sample(fire, origin=(8, 0, 2), width=3, depth=1, weight=2)
    assert part == pytest.approx(2 * expected[2:3, 8:11], abs=0.02)
    assert grid.sample(fire, spacing=0.5).shape == (16, 24)


def test_the_whole_grid_covers_a_mesh(market):
    influence = throng.InfluenceMap(market, cell_size=2)
    whole, info = influence.whole_grid(), market.describe()
    far = np.add(whole.origin, (2 * whole.width, 0, 2 * whole.depth))
    assert (whole.origin <= info.low).all() and (far >= info.high)[::2].all()
    values = influence.sample(influence.add_layer(), no_floor=np.nan)
    assert 0 < np.isnan(values).mean() < 0.6


def test_painted_cells_come_back_as_an_array(grid):
    layer = grid.add_layer()
    grid.paint(layer, [(1.5, 0, 0.5), (2.5, 0, 3.5)], [5, -2.5])
    grid.paint(layer, [(0.5, 0, 7.5)], 10)
    cells = grid.cells(layer)
    assert cells["centre"].tolist() == [[1.5, 0, 0.5], [2.5, 0, 3.5], [0.5, 0, 7.5]]
    assert cells["value"].tolist() == [5, -2.5, 10]


def test_a_blend_computes_what_numpy_does(grid):
    first, second = grid.add_layer(), grid.add_layer()
    grid.add_source(first, (4, 0, 4), radius=5, strength=6)
    grid.add_source(second, (7, 0, 3), radius=4, strength=-3)
    grid.refresh()
    a, b = grid.sample(first), grid.sample(second)
    for blend, expected in [
        (Blend(first, 2).plus(Blend(second, 3), 0.5), 2 * a + 1.5 * b),
        (Blend(first).times(Blend(second).absolute(), 2, offset=1), a * (1 + 2 * abs(b))),
        (Blend(first).minimum(Blend(second, -1)).clamp(0.5, 1), np.minimum(a, -b).clip(0.5, 1)),
        (Blend(second).maximum(first).normalise(), np.maximum(a, b) / a.max()),
    ]:
        assert grid.sample(blend) == pytest.approx(expected, abs=1e-4)


def test_keywords_go_to_the_stamp_the_options_and_the_reading(grid):
    layer = grid.add_layer(refresh=0)
    source = grid.add_source(layer, (2.5, 0, 4.5), radius=2, velocity=(2, 0, 0), user_data=9)
    grid.refresh()
    there = (6.5, 0, 4.5)
    assert grid.value(layer, there) == grid.value(layer, there, ahead=2, ignore=[source]) == 0
    assert grid.value(layer, there, ahead=2) > 0.5
    assert grid.source(source).user_data == 9
    spots = grid.best_spots(layer, (5, 0, 4), 2, highest=True, danger=layer, exposure_cost=0.01)
    assert len(spots) == 2 and spots[0].position.tolist() == [2.5, 0, 4.5]


def test_rows_of_blocked_cells_give_a_grid_its_size():
    walls = np.zeros((3, 7), bool)
    walls[:, 3] = True
    grid = throng.InfluenceMap.create_on_grid(blocked=walls, cell_size=2)
    assert grid.sample(grid.add_layer()).shape == (3, 7)
    assert grid.sees((1, 0, 1), (5, 0, 5)) and not grid.sees((1, 0, 1), (13, 0, 1))
    with pytest.raises(ValueError, match="shape"):
        throng.InfluenceMap.create_on_grid(width=3, depth=7, blocked=walls)


def test_an_agent_avoids_a_fire(crowd):
    fire = crowd.influence.add_layer("fire")
    crowd.influence.add_source(fire, (0, 0, 0), throng.Stamp(radius=4, strength=10))
    agent = crowd.add((-8, 0, 0))
    crowd.avoid(agent, fire)
    crowd.move_to(agent, (8, 0, 0))
    gaps = []
    while not walk(crowd, 1) and len(gaps) < 400:
        gaps.append(np.linalg.norm(crowd.positions()[0]))
    assert min(gaps) > 3 and len(gaps) < 400


@pytest.mark.parametrize("threads", [1, 3])
def test_a_sight_test_decides_what_a_source_reaches(mesh, threads):
    influence = throng.InfluenceMap(mesh, threads=threads)
    influence.set_sight_test(lambda start, end: end[0] > 0 and not mesh.raycast(start, end).hit)
    layer = influence.add_layer(spread="sight")
    for z in range(-8, 9):
        influence.add_source(layer, (0, 0, z), radius=3)
    influence.refresh()
    assert influence.value(layer, (1.5, 0, 0)) > influence.value(layer, (-1.5, 0, 0)) == 0
    influence.set_sight_test(None)
    assert influence.sees((0, 0, 0), (-5, 0, 0))


def test_what_a_sight_test_raises_reaches_the_caller(crowd):
    crowd.influence.set_sight_test(lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        crowd.influence.sees((0, 0, 0), (5, 0, 0))
    crowd.influence.set_sight_test(lambda *_: crowd.add((0, 0, 0)))
    with pytest.raises(RuntimeError, match="sight test cannot use the crowd"):
        crowd.influence.sees((0, 0, 0), (5, 0, 0))
    assert len(crowd) == 0


@pytest.mark.parametrize("join", [Blend.plus, Blend.times, Blend.minimum, Blend.maximum])
@pytest.mark.parametrize("option", [{"ahead": 2}, {"ignore": np.array([5, 6])}])
def test_only_the_first_blend_may_look_ahead_or_ignore(join, option):
    for operand in (Blend(2, **option), Blend(2, **option).absolute()):
        with pytest.raises(throng.InvalidArgumentError, match="give them to the first Blend"):
            join(Blend(1), operand)
    [(name, value)] = option.items()
    assert getattr(join(Blend(1, **option), 2), name) is value


def test_a_stamp_and_a_motion_are_replaced_only_whole(grid):
    layer, here = grid.add_layer(refresh=0), (4.5, 0, 4.5)
    source = grid.add_source(layer, here, radius=2, strength=5)
    for call in (
        lambda: grid.set_stamp(source, radius=8),
        lambda: grid.set_stamp(source, None),
        lambda: grid.move_source(source, here, facing=(1, 0, 0)),
    ):
        with pytest.raises(TypeError):
            call()
    grid.set_stamp(source, throng.Stamp(radius=8, strength=3))
    grid.move_source(source, here, throng.Motion(velocity=(1, 0, 0)))
    grid.refresh()
    assert grid.value(layer, here) == pytest.approx(3, abs=0.01)
    assert grid.source(source).velocity.tolist() == [1, 0, 0]


@pytest.mark.parametrize(("most", "count"), [(256, 256), (300, 300), (10**6, 400)])
def test_a_long_list_of_the_best_spots_is_whole(most, count):
    grid = throng.InfluenceMap.create_on_grid(width=20, depth=20)
    spots = grid.best_spots(grid.add_layer(), (9, 0, 9), most, walk_distance=99, spacing=0)
    assert len(spots) == count
