"""Reads throng.h into the description from which every binding is generated."""

from .header import read_api
from .layout import Layout, layout_of
from .model import Api, Enum, Field, Function, Kind, Member, Parameter, Role, Shape, Struct, Type
from .names import camel_case, pascal_case

__all__ = [
    "Api",
    "Enum",
    "Field",
    "Function",
    "Kind",
    "Layout",
    "Member",
    "Parameter",
    "Role",
    "Shape",
    "Struct",
    "Type",
    "camel_case",
    "layout_of",
    "pascal_case",
    "read_api",
]
