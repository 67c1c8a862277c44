"""The Python types of C's values, as they are taken and as they are given back."""

from throng_api import Kind, Member, Shape, Type, pascal_case

from . import rules

IMPORTS = """from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray
"""

_ARRAYS = {
    "FLOAT": "np.float32",
    "POINT": "np.float32",
    "BYTE": "np.uint8",
    "WORD": "np.uint32",
    "ID": "np.uint64",
    "CELL": "np.void",
}


def class_name(name: str) -> str:
    return pascal_case(name, is_type=True)


def _dtype(type_: Type) -> str | None:
    return rules.DTYPES.get(type_.name if type_.kind is Kind.STRUCT else type_.storage)


def given(type_: Type) -> str:
    if type_.kind is Kind.NUMBER:
        return {"float": "float", "double": "float", "char": "str"}.get(type_.name, "int")
    if type_.kind is Kind.BOOL:
        return "bool"
    return "NDArray[np.float32]" if type_.name == "vec3" else class_name(type_.name)


def taken(type_: Type) -> str:
    if type_.kind is Kind.ID or given(type_) == "int":
        return "SupportsIndex"
    if type_.kind is Kind.ENUM:
        return f"{class_name(type_.name)} | {class_name(type_.name)}Name"
    if type_.name in rules.SHORTHANDS:
        return f"{class_name(type_.name)} | SupportsIndex"
    if type_.name in rules.TUPLES:
        return "Sequence[float]"
    return "ArrayLike" if type_.name == "vec3" else given(type_)


def given_list(type_: Type) -> str:
    if type_.name in ("void", "char"):
        return "bytes" if type_.name == "void" else "str"
    dtype = _dtype(type_)
    return f"NDArray[{_ARRAYS[dtype]}]" if dtype else f"list[{given(type_)}]"


def taken_list(type_: Type) -> str:
    if type_.kind is Kind.VOID:
        return "bytes | bytearray | memoryview"
    return "ArrayLike" if _dtype(type_) else f"Iterable[{taken(type_)}]"


def _or_none(member: Member, annotation: str) -> str:
    return f"{annotation} | None" if member.shape in (Shape.OPTIONAL, Shape.POINTER) else annotation


def _is_list(member: Member) -> bool:
    return member.shape in (Shape.LIST, Shape.ARRAY)


def given_member(member: Member) -> str:
    return _or_none(member, (given_list if _is_list(member) else given)(member.type))


def taken_member(member: Member) -> str:
    return _or_none(member, (taken_list if _is_list(member) else taken)(member.type))


def kept_member(member: Member) -> str:
    """A field of a def is both written and read, so it can at least be indexed or added to."""
    type_ = member.type
    if _is_list(member):
        return "Numbers" if _dtype(type_) else f"Sequence[{taken(type_)}]"
    if type_.name == "vec3":
        return _or_none(member, "Numbers")
    is_loose = type_.kind is Kind.ENUM or type_.name in rules.SHORTHANDS
    return taken_member(member) if is_loose else given_member(member)
