"""Calls each public method by the names of its parameters, so that a new one is tested too."""

import contextlib
import inspect

import numpy as np
import pytest
import throng
from conftest import RELEASED, walk

CLASSES = [throng.Crowd, throng.InfluenceMap, throng.NavMesh, throng.MeshQuery, throng.NavMeshFile]
METHODS = [
    pytest.param(owner, name, id=f"{owner.__name__}.{name}")
    for owner in CLASSES
    for name, _ in inspect.getmembers(owner, inspect.isfunction)
    if not name.startswith("_")
]
# These are rightly refused in the scene below.
REFUSED = {"crossing", "finish_link", "abort_link", "set_blocked"}
JUNK = [None, "text", b"bytes", -1, 2**70, float("nan"), (), [[1, 2]], np.ones((2, 3)), object()]


def prepare(owner, name):
    """The bound method, and good values for all of its parameters that need one."""
    data = (RELEASED / "yard.bin").read_bytes()
    mesh = throng.NavMesh.read(data, threads=1)
    crowd = throng.Crowd(mesh)
    influence = throng.InfluenceMap(mesh) if owner is throng.InfluenceMap else crowd.influence
    here, there = (-8, 0, -8), (-4, 0, -8)
    agent, other = crowd.add_many([here, there])
    layer, polygon = influence.add_layer("fire"), mesh.nearest_point(here).polygon
    stamp, volume = throng.Stamp(radius=3), throng.Volume(base=(8, 0, 8), radius=1)
    good = {
        "agent": agent,
        "target leader": other,
        "agents": [agent],
        "layer reading": layer,
        "source": influence.add_source(layer, there, stamp),
        "obstacle": crowd.add_obstacle(volume),
        "door": crowd.add_door([polygon]),
        "polygon from_polygon to_polygon centre_polygon": polygon,
        "polygons": [polygon],
        "position point centre from_ goals": here,
        "goal to velocity direction displacement": there,
        "positions points candidates corners": [here, there, here],
        "dt seconds radius range values": 0.5,
        "id x z seed flags area open blocked": 0,
        "most": 3,
        "stamp": stamp,
        "volume": volume,
        "obstacles": [volume],
        "sees": max,
    }
    things = [crowd, influence, mesh, throng.MeshQuery(mesh), throng.NavMeshFile(data)]
    thing = things[CLASSES.index(owner)]
    if name == "restore":
        data = thing.save()
    good["data"] = crowd.export_agent(agent) if name == "import_agent" else data
    good["name"] = "fire" if name == "find_layer" else "ice"
    walk(crowd, 1)
    values = {key: value for keys, value in good.items() for key in keys.split()}
    method = getattr(thing, name)
    parameters = inspect.signature(method).parameters.values()
    return method, {
        each.name: values[each.name] if each.default is each.empty else each.default
        for each in parameters
        if each.kind is not each.VAR_KEYWORD
    } | {each.name: values[each.name] for each in parameters if each.name in ("stamp", "volume")}


@pytest.mark.parametrize(("owner", "name"), METHODS)
def test_a_method_gives_the_type_that_it_declares(owner, name):
    method, arguments = prepare(owner, name)
    if name in REFUSED:
        with pytest.raises(throng.ThrongError):
            method(**arguments)
        return
    declared = inspect.signature(method, eval_str=True).return_annotation or type(None)
    declared = getattr(declared, "__value__", declared)
    assert type(method(**arguments)) is getattr(declared, "__origin__", declared)


@pytest.mark.parametrize(("owner", "name"), METHODS)
def test_junk_gets_an_ordinary_exception_or_none(owner, name):
    method, arguments = prepare(owner, name)
    for parameter in arguments:
        for junk in JUNK:
            with contextlib.suppress(throng.ThrongError, TypeError, ValueError, OverflowError):
                method(**arguments | {parameter: junk})
    with pytest.raises(TypeError, match="nonsense"):
        method(**arguments, nonsense=1)
