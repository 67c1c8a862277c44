"""What a binding needs to know of the C API. Names are in snake case, without `throng_`."""

import enum
from collections.abc import Collection, Iterator
from dataclasses import dataclass


class Kind(enum.Enum):
    NUMBER = enum.auto()  # Its name is C's, such as `float`, `uint32_t` or `char`.
    BOOL = enum.auto()
    ENUM = enum.auto()
    ID = enum.auto()
    STRUCT = enum.auto()
    OBJECT = enum.auto()  # Only ever behind a pointer.
    CALLBACK = enum.auto()
    VOID = enum.auto()


@dataclass(frozen=True)
class Type:
    kind: Kind
    name: str
    storage: str = ""  # The C number that holds a NUMBER, BOOL, ENUM or ID.
    pointers: int = 0
    is_const: bool = False
    length: int = 0  # Of an array inside a struct.

    @property
    def c_name(self) -> str:
        """Of the thing itself, without pointers."""
        return self.name if self.kind in (Kind.NUMBER, Kind.VOID) else f"throng_{self.name}"


@dataclass(frozen=True)
class Enum:
    name: str
    values: dict[str, int]  # Without their common prefix.


@dataclass(frozen=True)
class Field:
    """As C lays it out."""

    name: str
    type: Type


class Shape(enum.Enum):
    VALUE = enum.auto()
    TEXT = enum.auto()  # Ends in a 0. It lies in the struct if the type has a length.
    ARRAY = enum.auto()  # Of the type's length.
    OPTIONAL = enum.auto()  # A value that counts only if its companion is true.
    LIST = enum.auto()  # A pointer to items, whose companion counts them.
    POINTER = enum.auto()  # To one struct, or null.


@dataclass(frozen=True)
class Member:
    """A field that users see. Sizes, padding, counts, flags and hooks are not members."""

    name: str
    type: Type
    shape: Shape
    companion: str = ""
    items_per_count: int = 1


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Field, ...]
    members: tuple[Member, ...]
    has_init: bool  # It starts with `size`, and `throng_NAME_init` gives the defaults.


class Role(enum.Enum):
    SELF = enum.auto()
    VALUE = enum.auto()  # A number, switch, enum, id or small struct.
    TEXT = enum.auto()
    OBJECT = enum.auto()
    STRUCT = enum.auto()  # A pointer to one that has defaults.
    ITEMS = enum.auto()  # Of bytes, if the type is void. Its ITEM_COUNT comes next.
    ITEM_COUNT = enum.auto()
    OUT = enum.auto()  # A struct's OUT_SIZE comes next, unless it never grows.
    OUT_SIZE = enum.auto()
    OUT_OBJECT = enum.auto()
    OUT_PATH = enum.auto()  # A path that the caller has made, and the call fills.
    OUT_LIST = enum.auto()  # Of bytes if the type is void, and text with its 0 if it is char.
    STRIDE = enum.auto()
    CAPACITY = enum.auto()  # The call says if that was too little, and may be repeated.
    MOST = enum.auto()  # In place of CAPACITY: the user says how many to seek.
    OUT_COUNT = enum.auto()


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    role: Role | None  # None in a function that is not regular.
    is_optional: bool = False  # A STRUCT or TEXT that may be null.
    items_per_count: int = 1


@dataclass(frozen=True)
class Function:
    c_name: str
    owner: str  # The object that it belongs to, or "".
    name: str  # Without the owner.
    result: Type
    parameters: tuple[Parameter, ...]
    is_regular: bool  # The roles say all, so that its binding can be generated.

    def having(self, *roles: Role) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.role in roles]

    @property
    def can_fail(self) -> bool:
        return self.result.name == "result"


@dataclass(frozen=True)
class Api:
    constants: dict[str, int]
    enums: dict[str, Enum]
    ids: dict[str, Type]
    structs: dict[str, Struct]
    objects: tuple[str, ...]  # Each has a `throng_NAME_destroy`.
    functions: tuple[Function, ...]  # Without those that init a struct or destroy an object.

    def generated(self, written: Collection[str], left_out: Collection[str]) -> Iterator[Function]:
        """The functions that a binding neither writes itself nor leaves out, both by C name.

        Fails if one of these cannot be generated, so that no binding can miss a new function.
        """
        known = {function.c_name for function in self.functions}
        if unknown := {*written, *left_out} - known:
            raise ValueError(f"throng.h does not have {', '.join(sorted(unknown))}")
        for function in self.functions:
            if function.c_name in written or function.c_name in left_out:
                continue
            if not function.is_regular:
                raise ValueError(f"{function.c_name} must be bound in code, or listed as left out")
            yield function
