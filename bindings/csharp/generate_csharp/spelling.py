"""How C# spells the names and types of the C API."""

from collections.abc import Iterable

from throng_api import Api, Kind, Shape, Struct, Type, camel_case, pascal_case

# C++'s names for these are taken by UnityEngine, UnityEngine.AI or System.
_RENAMED = {
    "event": "CrowdEvent",
    "event_type": "CrowdEventType",
    "motion": "SourceMotion",
    "navmesh": "NavigationMesh",
    "path": "NavPath",
    "pool": "WorkerPool",
    "result": "ErrorCode",
    "vec3": "Vector3",
}
_NUMBERS = {
    "char": "byte",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "float": "float",
    "double": "double",
}
# Sets of bits. Every other uint32_t counts or numbers something, which C# does with int.
_BITS = ("flags", "include", "exclude", "walls", "mask", "collision_layers")
_KEYWORDS = {"base", "checked", "default", "event", "fixed", "in", "lock", "object", "out", "ref"}

# Only src/ uses these structs, and shows users something else or nothing.
INTERNAL = {"agent_arrays", "allocator", "import_info", "strided_span", "tasks"}


def type_name(name: str) -> str:
    return _RENAMED.get(name) or pascal_case(name, is_type=True)


def variable(name: str) -> str:
    return f"@{name}" if name in _KEYWORDS else camel_case(name)


def storage(type_: Type) -> str:
    return _NUMBERS[type_.storage]


def public_type(type_: Type, name: str) -> str:
    """Of one item of the field or parameter that has this name."""
    match type_.kind:
        case Kind.NUMBER if type_.name == "uint32_t" and not name.endswith(_BITS):
            return "int"
        case Kind.NUMBER:
            return storage(type_)
        case Kind.BOOL:
            return "bool"
        case Kind.VOID:
            return "byte"
        case _:
            return type_name(type_.name)


def is_wrapped(api: Api, type_: Type) -> bool:
    """Whether it is a struct that has defaults, and so a private twin in C's layout."""
    return type_.kind is Kind.STRUCT and api.structs[type_.name].has_init


def points_elsewhere(struct: Struct) -> bool:
    return any(member.shape in (Shape.LIST, Shape.POINTER) for member in struct.members)


def native_type(api: Api, type_: Type, name: str) -> str:
    """It is blittable: the runtime passes it as it lies in memory."""
    stars = "*" * type_.pointers
    match type_.kind:
        case Kind.OBJECT | Kind.CALLBACK:
            return "IntPtr" + stars[1:]
        case Kind.VOID:
            return "void" + stars
        case Kind.BOOL:
            return "uint" + stars
        case Kind.STRUCT if is_wrapped(api, type_) or type_.name in INTERNAL:
            return type_.c_name + stars
        case _:
            return public_type(type_, name) + stars


def to_native(type_: Type, name: str, value: str) -> str:
    if type_.name == "uint32_t" and public_type(type_, name) == "int":
        return f'Arguments.NotNegative({value}, "{camel_case(name)}")'
    return f"{value} ? 1u : 0u" if type_.kind is Kind.BOOL else value


def from_native(type_: Type, value: str) -> str:
    return f"{value} != 0" if type_.kind is Kind.BOOL else value


def block(head: str, lines: Iterable[str]) -> list[str]:
    body = [f"    {line}".rstrip() for line in lines]
    while body and not body[-1]:
        body.pop()
    return [head, "{", *body, "}", ""]
