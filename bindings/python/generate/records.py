"""throng._types: the ids, enums and structs of throng.h."""

from collections.abc import Iterator

from throng_api import Api, Enum, Shape, Struct

from . import rules
from .annotations import IMPORTS, class_name, given_member, kept_member, taken_member
from .rules import python_name

_HEAD = f'''"""Generated from throng.h."""

from dataclasses import dataclass
{IMPORTS}
from ._record import Choice, Numbers, Record, defaults_of
'''


def _enum(enum: Enum) -> Iterator[str]:
    name = class_name(enum.name)
    yield f"\n\nclass {name}(Choice):"
    yield from (f"    {key.upper()} = {value}" for key, value in enum.values.items())
    yield f"\n\n{name}Name: TypeAlias = Literal{list(enum.values)}"


def _answer(struct: Struct) -> Iterator[str]:
    if struct.name in rules.TUPLES:
        yield f"\n\nclass {class_name(struct.name)}(NamedTuple):"
    else:
        yield "\n\n@dataclass(frozen=True, slots=True, eq=False)"
        yield f"class {class_name(struct.name)}(Record):"
    for member in struct.members:
        default = " = 0" if struct.name in rules.TUPLES else ""
        yield f"    {python_name(member.name)}: {given_member(member)}{default}"


def _def(struct: Struct) -> Iterator[str]:
    name = class_name(struct.name)
    selects = struct.name in rules.SELECTIONS
    selections = [member for member in struct.members if selects and member.shape is Shape.LIST]
    yield f'\n\n_defaults = defaults_of("{struct.name}")'
    yield "\n\n@dataclass(kw_only=True, slots=True, eq=False)"
    yield f"class {name}(Record):"
    for member in struct.members:
        field = python_name(member.name)
        rest = " | None = None" if member in selections else f' = _defaults["{field}"]'
        yield f"    {field}: {kept_member(member)}{rest}"
    yield f"\n\nclass {name}Fields(TypedDict, total=False):"
    for member in struct.members:
        rest = " | None" if member in selections else ""
        yield f"    {python_name(member.name)}: {taken_member(member)}{rest}"


def types_module(api: Api) -> str:
    enums = [enum for enum in api.enums.values() if enum.name != "result"]
    structs = rules.shown_structs(api)
    public = [name.upper() for name in api.constants]
    public += map(class_name, (*api.ids, *(each.name for each in enums)))
    public += (class_name(each.name) for each in structs)
    lines = [_HEAD, f"__all__ = {sorted(public)}\n"]
    lines += (f"{name.upper()} = {value}" for name, value in api.constants.items())
    lines += (f"{class_name(name)}: TypeAlias = int" for name in api.ids)
    for enum in enums:
        lines += _enum(enum)
    for struct in structs:
        lines += _def(struct) if struct.has_init else _answer(struct)
    # The keywords of add_many, of which each is one value or an array of them.
    lines.append("\n\nclass AgentDefColumns(TypedDict, total=False):")
    lines += (f"    {python_name(m.name)}: ArrayLike" for m in api.structs["agent_def"].members)
    return "\n".join(lines) + "\n"
