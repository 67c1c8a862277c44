"""What Python does otherwise than throng.h says."""

import keyword

from throng_api import Api, Function, Member, Parameter, Role, Struct

_SHARED_POOL = "It only serves the task hook. A def's `threads` gives threads."
LEFT_OUT = {
    "throng_pool_create": _SHARED_POOL,
    "throng_pool_thread_count": _SHARED_POOL,
    "throng_pool_tasks": _SHARED_POOL,
    "throng_last_error": "It is the message of each exception.",
}

# Bound in ../src, or by the package's own classes.
WRITTEN = {
    "throng_path_create",
    "throng_navmesh_load",
    "throng_navmesh_debug_draw",
    "throng_navmesh_file_occluders",
    "throng_influence_paint",
    "throng_influence_set_sight_test",
    "throng_influence_debug_draw",
    "throng_crowd_mesh",
    "throng_crowd_influence",
    "throng_crowd_read_all",
    "throng_crowd_read_many",
    "throng_crowd_add_many",
    "throng_crowd_move_many",
    "throng_crowd_import_agent",
    "throng_crowd_debug_draw",
}

# The native function is generated, and the package's own code calls it.
WRAPPED = {
    "throng_path_describe",
    "throng_path_corners",
    "throng_path_corridor",
    "throng_navmesh_create",
    "throng_navmesh_read",
    "throng_navmesh_from_triangles",
    "throng_navmesh_change_tiles",
    "throng_navmesh_set_flags",
    "throng_navmesh_set_area",
    "throng_navmesh_set_occluders",
    "throng_navmesh_file_read",
    "throng_mesh_query_create",
    "throng_influence_create",
    "throng_influence_create_on_grid",
    "throng_influence_move_source",
    "throng_influence_set_stamp",
    "throng_influence_sample",
    "throng_crowd_create",
}

# They release the GIL.
LONG = {"throng_crowd_step", "throng_influence_step", "throng_influence_refresh"}

# They take `out`, an array to write into, with a row for each agent.
HOT = {f"throng_crowd_{name}" for name in ("ids", "positions", "velocities", "facings", "states")}

# If only keywords are given, the other fields keep what this method reads.
GETTERS = {
    "throng_crowd_set_agent_def": "agent_def",
    "throng_crowd_set_filter": "filter",
    "throng_crowd_set_avoidance": "avoidance",
    "throng_crowd_move_obstacle": "obstacle",
}

# Those that C++ has, and C cannot.
DEFAULTS = {
    ("throng_crowd_avoid", "caution"): "1.0",
    ("throng_crowd_would_block", "defs"): "()",
    ("throng_crowd_would_block", "agents"): "()",
    ("throng_influence_add_layer", "name"): "None",
}

# Python has no class for these, or writes its own.
HIDDEN_STRUCTS = {
    "vec3",
    "strided_span",
    "allocator",
    "tasks",
    "navmesh_file_options",
    "agent_arrays",
    "import_info",
}
TUPLES = {"tile_key", "formation_slot"}
# A plain id may be given for such a struct, as the member named here.
SHORTHANDS = {"reading": "layer"}
# In these, a list that is None means all.
SELECTIONS = {"debug_draw_options"}
# The dtype in throng._arrays of each type whose lists are arrays.
DTYPES = {
    "float": "FLOAT",
    "uint8_t": "BYTE",
    "uint32_t": "WORD",
    "uint64_t": "ID",
    "vec3": "POINT",
    "cell_value": "CELL",
}
# A uint32_t whose name ends in such a word is a set of bits, and so may be given as `~2`.
_MASK_WORDS = {"mask", "layers", "flags", "include", "exclude", "walls"}


def is_mask(named: Member | Parameter) -> bool:
    return named.type.name == "uint32_t" and named.name.split("_")[-1] in _MASK_WORDS


def python_name(name: str) -> str:
    if name == "bytes":
        return "data"
    return f"{name}_" if keyword.iskeyword(name) else name


def native_name(function: Function) -> str:
    return function.c_name.removeprefix("throng_")


def shown_structs(api: Api) -> list[Struct]:
    return [struct for struct in api.structs.values() if struct.name not in HIDDEN_STRUCTS]


def records_of(function: Function) -> list[Parameter]:
    """The parameters that share out the call's keywords."""
    return [each for each in function.having(Role.STRUCT) if each.type.name not in HIDDEN_STRUCTS]


def inputs_of(function: Function) -> list[Parameter]:
    """What the native function takes, in this order, before its keywords or its `out`."""
    roles = (Role.SELF, Role.VALUE, Role.TEXT, Role.OBJECT, Role.ITEMS, Role.MOST)
    records = records_of(function)
    return [each for each in function.parameters if each.role in roles or each in records]


def outputs_of(function: Function) -> list[Parameter]:
    return function.having(Role.OUT, Role.OUT_OBJECT, Role.OUT_PATH, Role.OUT_LIST)
