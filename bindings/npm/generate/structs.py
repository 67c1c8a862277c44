"""The types that users see, and the codecs of enums and structs."""

from collections.abc import Iterator

from spelling import SHORTHANDS, Spelling, codec_of, is_record, members, type_name
from throng_api import Api, Enum, Kind, Member, Shape, Struct, Type, camel_case, layout_of

POINTER_SIZE = 4

# Crowd fills in some of their fields itself.
_WITH_OFFSETS = ("agent_arrays", "strided_span", "import_options")

# Only the binding meets these.
_INNER_RESULTS = ("ok", "short_buffer")


def _enum_type(enum: Enum) -> str:
    if list(enum.values.values()) != list(range(len(enum.values))):
        raise ValueError(f"the values of {enum.name} must count from 0")
    names = f"{camel_case(enum.name)}Names"
    return (
        f"export const {names} = Object.freeze({[camel_case(key) for key in enum.values]} as const)"
        f";\nexport type {type_name(enum.name)} = (typeof {names})[number];\n"
    )


def _id_type(type_: Type) -> str:
    """Any plain number fits it, but no other kind of id does."""
    storage = "bigint" if type_.storage == "uint64_t" else "number"
    name = type_name(type_.name)
    return f"export type {name} = {storage} & {{ readonly kindOfId?: '{name}' }};\n"


def _input_member(spelling: Spelling, member: Member) -> str:
    is_list = member.shape in (Shape.LIST, Shape.ARRAY)
    type_ = spelling.input_list(member.type) if is_list else spelling.input(member.type)
    return f"  {camel_case(member.name)}?: {type_} | undefined;\n"


def _output_member(spelling: Spelling, member: Member) -> str:
    is_list = member.shape in (Shape.LIST, Shape.ARRAY)
    type_ = spelling.output_list(member.type) if is_list else spelling.output(member.type)
    may_lack = member.shape in (Shape.OPTIONAL, Shape.POINTER)
    return f"  {camel_case(member.name)}: {type_}{' | undefined' * may_lack};\n"


def _types(api: Api) -> Iterator[str]:
    spelling = Spelling(api)
    for name, value in api.constants.items():
        yield f"export const {camel_case(name)} = {value};\n"
    yield from (_enum_type(enum) for enum in api.enums.values() if enum.name != "result")
    yield from (_id_type(type_) for type_ in api.ids.values())
    for name in api.structs:
        if name in spelling.inputs and members(api, name):
            fields = "".join(_input_member(spelling, each) for each in members(api, name))
            yield f"export interface {type_name(name)} {{\n{fields}}}\n"
        if name in spelling.outputs and name != "import_info":
            fields = "".join(_output_member(spelling, each) for each in members(api, name))
            yield f"export interface {spelling.output_name(name)} {{\n{fields}}}\n"


def types_module(api: Api) -> str:
    body = "\n".join(_types(api)).replace("types.", "")
    return f"import type * as values from '../values.js';\n\n{body}"


def _field(struct: Struct, member: Member, offsets: dict[str, int]) -> str:
    offset, length = offsets[member.name], member.type.length
    if member.shape is Shape.TEXT:
        return f"fields.{'text' if length else 'textPointer'}({offset})"
    start = f"{offset}, {codec_of(member)}"
    match member.shape:
        case Shape.ARRAY:
            return f"fields.array({start}, {length})"
        case Shape.LIST:
            return f"fields.list({start}, {offsets[member.companion]}, {member.items_per_count})"
        case Shape.OPTIONAL:
            group = [camel_case(m.name) for m in struct.members if m.companion == member.companion]
            return f"fields.optional({start}, {offsets[member.companion]}, {group})"
        case Shape.POINTER:
            return f"fields.pointer({start})"
        case _:
            return f"fields.value({start})"


def _struct_codec(api: Api, spelling: Spelling, struct: Struct) -> str:
    type_ = Type(Kind.STRUCT, struct.name)
    layout = layout_of(api, type_, POINTER_SIZE)
    shown = members(api, struct.name)
    fields = "".join(
        f"  {camel_case(each.name)}: {_field(struct, each, layout.offsets)},\n" for each in shown
    )
    answer = spelling.output(type_) if struct.name in spelling.outputs else "unknown"
    if struct.name == "import_info":
        answer = "{ agent: bigint; orderCount: number; sourceCount: number }"
    extras = f"init: (at) => wasm.throng_{struct.name}_init(at, {layout.size})," * struct.has_init
    if struct.name in SHORTHANDS:
        extras += f" shorthand: '{SHORTHANDS[struct.name]}'"
    return (
        f"export const {camel_case(struct.name)} = fields.struct<{answer}>("
        f"{layout.size}, {{\n{fields}}}, {{ {extras} }});\n"
    )


def _codecs(api: Api) -> Iterator[str]:
    spelling = Spelling(api)
    for name in api.enums:
        if name != "result":
            names = f"types.{camel_case(name)}Names"
            yield f"export const {camel_case(name)} = values.choice({names});\n"
    for struct in api.structs.values():
        type_ = Type(Kind.STRUCT, struct.name)
        if is_record(type_) and struct.name in spelling.inputs | spelling.outputs:
            yield _struct_codec(api, spelling, struct)
        if struct.name in _WITH_OFFSETS:
            layout = layout_of(api, type_, POINTER_SIZE)
            offsets = {camel_case(key): value for key, value in layout.offsets.items()}
            offsets.pop("reserved", None)
            offsets["size"] = layout.size
            yield f"export const {camel_case(struct.name)}Layout = {offsets};\n"


def codecs_module(api: Api) -> str:
    return (
        "import * as fields from '../fields.js';\n"
        "import { wasm } from '../memory.js';\n"
        "import * as values from '../values.js';\n"
        "import * as types from './types.js';\n\n"
    ) + "\n".join(_codecs(api)).replace("structs.", "")


def results_module(api: Api) -> str:
    values = api.enums["result"].values
    codes = {value: camel_case(key) for key, value in values.items() if key not in _INNER_RESULTS}
    inner = "".join(f"export const {camel_case(key)} = {values[key]};\n" for key in _INNER_RESULTS)
    return f"{inner}export const errorCodes = {codes} as const;\n"
