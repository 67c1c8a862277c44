"""The C++ of throng._native: a table for each type, and a function for each of C's."""

from collections.abc import Iterator, Sequence

from throng_api import (
    Api,
    Function,
    Kind,
    Member,
    Parameter,
    Role,
    Shape,
    Struct,
    Type,
    pascal_case,
)

from . import rules
from .rules import inputs_of, native_name, outputs_of, python_name, records_of

_NUMBERS = {
    "float": "f32",
    "double": "f64",
    "char": "u8",
    "uint8_t": "u8",
    "int32_t": "i32",
    "uint32_t": "u32",
    "uint64_t": "u64",
}


def _table_for(type_: Type) -> str:
    if type_.kind is Kind.VOID:
        return "uint8_t_table"
    return f"{type_.storage if type_.kind is Kind.ID else type_.name}_table"


def _table_of(named: Member | Parameter) -> str:
    return "mask_table" if rules.is_mask(named) else _table_for(named.type)


def _table(name: str, kind: str, c_name: str, /, **fields: str | None) -> str:
    rest = "".join(f", .{key} = {value}" for key, value in fields.items() if value)
    return f"const Type {name}_table{{.kind = Kind::{kind}, .size = sizeof({c_name}){rest}}};"


def _quoted(text: str | None) -> str | None:
    return text and f'"{text}"'


def _member_row(struct: Struct, member: Member) -> str:
    def offset(field: str) -> str:
        return f"offsetof(throng_{struct.name}, {field})" if field else "0"

    table = "nullptr" if member.shape is Shape.TEXT else f"&{_table_of(member)}"
    return (
        f'    {{"{python_name(member.name)}", {table}, Shape::{member.shape.name.lower()}, '
        f"{offset(member.name)}, {offset(member.companion)}, "
        f"{member.items_per_count if member.shape is Shape.LIST else member.type.length}}},"
    )


def _struct_table(struct: Struct) -> Iterator[str]:
    name, c_name = struct.name, f"throng_{struct.name}"
    yield f"const Member {name}_members[] = {{"
    yield from (_member_row(struct, member) for member in struct.members)
    yield "};"
    init = f"[](void* place) {{ {c_name}_init(static_cast<{c_name}*>(place), sizeof({c_name})); }}"
    yield _table(
        name,
        "point" if name == "vec3" else "tuple" if name in rules.TUPLES else "record",
        c_name,
        name=_quoted(pascal_case(name, is_type=True)),
        dtype=_quoted(rules.DTYPES.get(name)),
        members=f"{name}_members",
        init=init if struct.has_init else None,
        shorthand=_quoted(rules.SHORTHANDS.get(name)),
    )


def _tables(api: Api) -> Iterator[str]:
    for name, kind in _NUMBERS.items():
        yield _table(name, kind, name, dtype=_quoted(rules.DTYPES.get(name)))
    yield _table("mask", "mask", "uint32_t")
    yield _table("bool", "flag", "throng_bool")
    enums = [name for name in api.enums if name != "result"]
    for name in enums:
        yield _table(name, "choice", "uint32_t", name=_quoted(pascal_case(name)), dtype='"WORD"')
    structs = [api.structs["vec3"], *rules.shown_structs(api)]
    for struct in structs:
        yield from _struct_table(struct)
    yield "const std::pair<std::string_view, const Type*> types[] = {"
    for name in (*_NUMBERS, "mask", "bool", *enums, *(struct.name for struct in structs)):
        yield f'    {{"{name}", &{name}_table}},'
    yield "};"


def _local(parameter: Parameter) -> str:
    return f"c_{parameter.name}"


def _declaration(function: Function, parameter: Parameter) -> str:
    """Of what the call's argument is made from."""
    type_, local, table = parameter.type, _local(parameter), _table_of(parameter)
    given = f'{parameter.name}, "{python_name(parameter.name)}"'
    match parameter.role:
        case Role.SELF | Role.OBJECT:
            return f"auto* const {local} = handle_of({parameter.name}).as<{type_.c_name}>();"
        case Role.VALUE | Role.MOST:
            return f"const auto {local} = arguments.value<{type_.c_name}>({table}, {given});"
        case Role.TEXT:
            return f"const char* const {local} = Arguments::text({given});"
        case Role.STRUCT if parameter in records_of(function):
            return f"const auto* {local} = arguments.record<{type_.c_name}>({table}, {given});"
        case Role.ITEMS if type_.kind is Kind.VOID:
            return f"const auto {local} = arguments.bytes({given});"
        case Role.ITEMS:
            per_count = parameter.items_per_count
            return f"const Items {local} = arguments.items({table}, {given}, {per_count});"
        case Role.OUT | Role.OUT_COUNT:
            return f"{type_.c_name} {local}{{}};"
        case Role.OUT_OBJECT:
            return f"{type_.c_name}* {local} = nullptr;"
        case Role.OUT_PATH:
            return f"const Handle {local} = new_path();"
    return ""


def _room(function: Function) -> Iterator[str]:
    for listed in function.having(Role.OUT_LIST):
        if function.having(Role.MOST):
            yield f"Room room({_table_of(listed)}, c_most);"
        else:
            out = "out" if function.c_name in rules.HOT else "nb::none()"
            yield "static std::size_t usual = 64;"
            yield f"Room room({_table_of(listed)}, usual, {out});"


def _argument(function: Function, parameter: Parameter, before: Parameter) -> str:
    local, c_name = _local(parameter), parameter.type.c_name
    match parameter.role:
        case Role.STRUCT if parameter not in records_of(function):
            return "nullptr"
        case Role.ITEMS:
            return f"{local}.data()" if c_name == "void" else f"{local}.as<{c_name}>()"
        case Role.ITEM_COUNT:
            return _local(before) + (".size()" if before.type.kind is Kind.VOID else ".count")
        case Role.OUT | Role.OUT_COUNT | Role.OUT_OBJECT:
            return f"&{local}"
        case Role.OUT_SIZE | Role.STRIDE:
            return f"sizeof({before.type.c_name})"
        case Role.OUT_PATH:
            return f"static_cast<throng_path*>({local}.object.get())"
        case Role.OUT_LIST:
            return f"room.place<{c_name}>()"
        case Role.CAPACITY | Role.MOST:
            return f"room.capacity<{c_name}>()"
    return local


def _answer(parameter: Parameter, subject: str) -> str:
    local, type_ = _local(parameter), parameter.type
    match parameter.role:
        case Role.OUT_OBJECT:
            return f"nb::cast(adopt({local}, {type_.c_name}_destroy, {subject}))"
        case Role.OUT_PATH:
            return f"path_to_python({local})"
        case Role.OUT_LIST:
            return {"void": "room.bytes()", "char": "room.text()"}.get(type_.name, "room.list()")
    return f"to_python({_table_of(parameter)}, &{local})"


def _call(function: Function) -> Iterator[str]:
    parameters = function.parameters
    arguments = (_argument(function, each, parameters[k - 1]) for k, each in enumerate(parameters))
    call = f"{function.c_name}({', '.join(arguments)})"
    if not function.can_fail:
        yield f"const auto answer = {call};"
        if function.result.name == "char":
            yield "return text_to_python(answer);"
        else:
            yield f"return to_python({_table_for(function.result)}, &answer);"
        return

    objects = function.having(Role.SELF, Role.OBJECT)
    subject = f"&handle_of({objects[0].name})" if objects else "nullptr"
    changes = any(not each.type.is_const for each in objects)
    if len(objects) > 1 or (changes and function.having(Role.OUT_LIST)):
        raise ValueError(f"{function.c_name} must be bound in code")
    if function.c_name in rules.HOT:
        # C would write what fits into an `out` that is then refused as too short.
        call = f"room.lacks_rows(c_crowd, c_count) ? throng_result{{THRONG_OK}} : {call}"
    work = f"[&] {{ return {call}; }}"
    if function.having(Role.OUT_LIST):
        yield f"room.fill({subject}, {work}, c_count);"
    else:
        access = "step" if function.c_name in rules.LONG else "change" if changes else "read"
        yield f"run({subject}, Access::{access}, {work});"
    match [_answer(each, subject) for each in outputs_of(function)]:
        case []:
            yield "return nb::none();"
        case [answer]:
            yield f"return {answer};"
        case answers:
            yield f"return nb::make_tuple({', '.join(answers)});"


def _function(function: Function) -> Iterator[str]:
    names = [each.name for each in inputs_of(function)]
    names += ["keywords"] * bool(records_of(function)) + ["out"] * (function.c_name in rules.HOT)
    yield f"nb::object {native_name(function)}({', '.join(f'nb::handle {n}' for n in names)}) {{"
    takes_keywords = bool(records_of(function))
    body = [_declaration(function, each) for each in function.parameters]
    if any("arguments." in line for line in body):
        body.insert(
            0, "Arguments arguments(keywords);" if takes_keywords else "Arguments arguments;"
        )
    if takes_keywords:
        body.append("arguments.check_keywords();")
    yield from (f"  {line}" for line in (*body, *_room(function), *_call(function)) if line)
    yield "}\n"


def native_source(api: Api, functions: Sequence[Function]) -> str:
    lines = [
        "// Generated from throng.h by bindings/python/generate.",
        '#include "calls.hpp"\n',
        "namespace throng::python {",
        "namespace {\n",
        *_tables(api),
        *(line for function in functions for line in _function(function)),
        "}  // namespace\n",
        "const Type& type_named(std::string_view name) {",
        "  for (const auto& [own, type] : types) {",
        "    if (own == name) return *type;",
        "  }",
        '  throw nb::key_error("throng.h has no such type");',
        "}\n",
        "void define_generated(nb::module_& module) {",
        *(f'  define(module, "{name}", {name});' for name in map(native_name, functions)),
        "}\n",
        "}  // namespace throng::python\n",
    ]
    return "\n".join(lines)
