"""Pictures from above, with x to the right and z downward. They need Matplotlib.

Each function draws on `ax`, or else on the current axes. They can be drawn over each other.
"""

from __future__ import annotations

import math
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

try:
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
    from matplotlib.image import AxesImage
    from matplotlib.patches import Circle, Patch, Rectangle
except ModuleNotFoundError as error:
    error.add_note("throng.plot needs Matplotlib: pip install matplotlib")
    raise

from ._crowd import Crowd
from ._influence import InfluenceMap
from ._mesh import NavMesh
from ._types import AgentState, DebugKind, DebugShape, Reading, SampleGrid, Volume

__all__ = ["crowd", "heat_map", "mesh"]

_FLOOR_ORDER, _HEAT_ORDER, _WALL_ORDER, _AGENT_ORDER = 0.6, 0.8, 2, 3
_WALL_COLOUR = "#44474f"
_OTHER_STATES_COLOUR = "#7d828c"
_STATE_COLOURS = {
    AgentState.MOVING: "#1f6fc4",
    AgentState.ON_LINK: "#1f6fc4",
    AgentState.WAITING: "#d99a00",
    AgentState.ARRIVED: "#1f9d55",
    AgentState.BLOCKED: "#c42b2b",
}


def _axes(ax: Axes | None) -> Axes:
    axes = pyplot.gca() if ax is None else ax
    axes.set(aspect="equal", xlabel="x", ylabel="z")
    axes.yaxis.set_inverted(True)
    return axes


def _outlines(shapes: list[DebugShape], kind: DebugKind) -> list[Any]:
    return [shape.points[:, ::2] for shape in shapes if shape.kind is kind]


def _footprint(volume: Volume) -> Patch:
    x, _, z = volume.base
    if volume.half_x == 0 and volume.half_z == 0:
        return Circle((x, z), volume.radius)
    corner = (x - volume.half_x, z - volume.half_z)
    size = (2 * volume.half_x, 2 * volume.half_z)
    return Rectangle(corner, *size, angle=-math.degrees(volume.yaw), rotation_point="center")


def mesh(navmesh: NavMesh, ax: Axes | None = None) -> Axes:
    """Draws the floor, its walls and its off-mesh links."""
    axes, shapes = _axes(ax), navmesh.debug_draw()
    floor = _outlines(shapes, DebugKind.FLOOR)
    axes.add_collection(PolyCollection(floor, color="#ecebe6", lw=0.5, zorder=_FLOOR_ORDER))
    for kind, style in ((DebugKind.WALL, "solid"), (DebugKind.LINK, "dotted")):
        lines = _outlines(shapes, kind)
        axes.add_collection(
            LineCollection(lines, color=_WALL_COLOUR, lw=0.8, ls=style, zorder=_WALL_ORDER)
        )
    axes.autoscale_view()
    return axes


def crowd(
    agents: Crowd, ax: Axes | None = None, *, colours: ArrayLike | None = None
) -> EllipseCollection:
    """Draws the mesh, obstacles, closed doors and agents, and returns the agents' discs.

    `colours` has a Matplotlib colour for all agents, or for each. By default those that move are
    blue, wait yellow, have arrived green and are blocked red, and the others are grey.
    """
    axes = mesh(agents.mesh, ax)
    barriers = agents.debug_draw(mesh=False, influence=False, bodies=False)
    doors = _outlines([shape for shape in barriers if not shape.open], DebugKind.DOOR)
    axes.add_collection(PolyCollection(doors, color=_WALL_COLOUR, alpha=0.6, zorder=_WALL_ORDER))
    for obstacle in agents.obstacles():
        patch = _footprint(agents.obstacle(obstacle))
        patch.set(color=_WALL_COLOUR, zorder=_WALL_ORDER)
        axes.add_patch(patch)

    infos = agents.agents()
    diameters = [2 * info.radius for info in infos]
    by_state = [_STATE_COLOURS.get(info.state, _OTHER_STATES_COLOUR) for info in infos]
    discs = EllipseCollection(
        diameters,
        diameters,
        0,
        units="xy",
        offsets=np.array([info.position[::2] for info in infos]).reshape(-1, 2),
        offset_transform=axes.transData,
        facecolors=by_state if colours is None else colours,
        zorder=_AGENT_ORDER,
    )
    axes.add_collection(discs)
    return discs


def heat_map(
    influence: InfluenceMap,
    reading: Reading | SupportsIndex,
    ax: Axes | None = None,
    *,
    grid: SampleGrid | None = None,
    **style: Any,
) -> AxesImage:
    """Draws a layer or a blend, and returns the image, for a colour bar.

    Cells with no floor or a value of 0 are clear. `style` goes to `imshow`.
    """
    axes, grid = _axes(ax), grid or influence.whole_grid()
    values = np.ma.MaskedArray(influence.sample(reading, grid, no_floor=0))
    values[values == 0] = np.ma.masked
    spacing = grid.spacing or influence.cell_size()
    x, _, z = grid.origin
    extent = (x, x + grid.width * spacing, z + grid.depth * spacing, z)
    largest = float(np.abs(values.data).max(initial=0)) or 1.0
    is_signed = bool((values.data < 0).any())
    usual: dict[str, Any] = {"cmap": "RdBu_r" if is_signed else "YlOrRd", "zorder": _HEAT_ORDER}
    if "norm" not in style:
        usual |= {"vmin": -largest if is_signed else 0, "vmax": largest}
    return axes.imshow(values, extent=extent, origin="upper", **usual | style)
