"""For mypy alone. In strict mode it fails on each `ignore` below that hides no error."""

from typing import assert_type

import numpy as np
import throng
from numpy.typing import NDArray

crowd = throng.Crowd(throng.NavMesh.load("castle.glb", up="z"), threads=2)
agent = crowd.add([0, 0, 0.5], radius=0.4)
crowd.move_group(crowd.ids(), crowd.agent(agent).position + 1, shape="wedge")
assert_type(crowd.positions(), NDArray[np.float32])
assert_type(crowd.events()[0].cause.reason, throng.Reason)
assert_type(crowd.path(agent), tuple[throng.PathStatus, throng.Path])
assert_type(throng.ends_order("arrived"), bool)

crowd.add((0, 0, 0), radios=0.4)  # type: ignore[call-arg]
crowd.add((0, 0, 0), radius="wide")  # type: ignore[arg-type]
crowd.move_to(agent, (0, 0, 0), throng.AgentDef())  # type: ignore[arg-type]
crowd.move_group([agent], (0, 0, 0), shape="blob")  # type: ignore[arg-type]
throng.NavMesh.load("castle.glb", up="w")  # type: ignore[arg-type]
