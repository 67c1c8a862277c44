"""The methods and functions whose parameters follow the C API's conventions."""

from collections.abc import Sequence
from textwrap import indent

from spelling import Spelling, codec, codec_of, is_record, members, type_name
from throng_api import Api, Function, Kind, Parameter, Role, camel_case

_IMPORTS = """\
import { call, check, reserve } from '../call.js';
import * as lists from '../lists.js';
import { readText, wasm } from '../memory.js';
import { type Path, readPath, sharedPath } from '../path.js';
import { Resource, pointerOf } from '../resource.js';
import * as values from '../values.js';
import * as structs from './structs.js';
import type * as types from './types.js';
"""

# Where a call could be taken for one of the setters that keep the fields which are left out.
_COMMENTS = {
    "throng_influence_set_stamp": "Replaces the whole stamp",
    "throng_influence_move_source": "Also replaces the whole motion",
    "throng_crowd_watch": "Replaces any earlier options whole",
}


def _outline(parameters: Sequence[Parameter]) -> list[tuple[Role | None, str]]:
    return [(parameter.role, parameter.type.name) for parameter in parameters]


def _reader_of(api: Api, function: Function) -> Function | None:
    """For a call that changes the struct behind an id, the call that reads it."""
    outline = _outline(function.parameters)
    if [role for role, _ in outline] != [Role.SELF, Role.VALUE, Role.STRUCT]:
        return None
    wanted = [*outline[:2], (Role.OUT, outline[2][1]), (Role.OUT_SIZE, "uint32_t")]
    return next((each for each in api.functions if _outline(each.parameters) == wanted), None)


class _Method:
    """Each input is converted once, into a constant, since a call with a list may be repeated."""

    def __init__(self, api: Api, spelling: Spelling, function: Function) -> None:
        self.api = api
        self.spelling = spelling
        self.function = function
        self.required: list[str] = []
        self.optional: list[str] = []
        self.statements: list[str] = []
        self.arguments: list[str] = []
        self.answers: dict[str, tuple[str, str]] = {}  # The type and the expression of each.
        self.listed: Parameter | None = None
        for before, parameter in zip(
            (None, *function.parameters), function.parameters, strict=False
        ):
            self.arguments.append(self.argument(parameter, before or parameter))

    def constant(self, name: str, expression: str) -> str:
        self.statements.append(f"const ${name} = {expression};")
        return f"${name}"

    def take(self, name: str, type_: str, expression: str) -> str:
        self.required.append(f"{name}: {type_}")
        return self.constant(name, expression)

    def take_struct(self, parameter: Parameter) -> str:
        name, type_ = camel_case(parameter.name), parameter.type
        if not members(self.api, type_.name):
            return "0"
        if parameter.is_optional:
            self.optional.append(f"{name}?: {self.spelling.input(type_)}")
            return self.constant(name, f"values.putOptional({codec(type_)}, {name}, '{name}')")
        reader = _reader_of(self.api, self.function)
        if reader is None:
            put = f"values.put({codec(type_)}, {name}, '{name}')"
            return self.take(name, self.spelling.input(type_), put)
        place = self.take(name, self.spelling.input(type_), f"reserve({codec(type_)}.size)")
        arguments = ", ".join([*self.arguments, place, f"{codec(type_)}.size"])
        self.statements.append(f"check(wasm.{reader.c_name}({arguments}));")
        self.statements.append(f"{codec(type_)}.amend({place}, {name}, '{name}');")
        return place

    def argument(self, parameter: Parameter, before: Parameter) -> str:
        name, type_ = camel_case(parameter.name), parameter.type
        given = f"{name}, '{name}'"
        match parameter.role:
            case Role.SELF:
                return self.constant("self", "pointerOf(this)")
            case Role.VALUE if type_.kind is Kind.STRUCT:
                put = f"values.put({codec(type_)}, {given})"
                return self.take(name, self.spelling.input(type_), put)
            case Role.VALUE | Role.MOST:
                raw = f"{codec_of(parameter)}.raw({given})"
                value = self.take(name, self.spelling.input(type_), raw)
                return "capacity" if parameter.role is Role.MOST else value
            case Role.TEXT:
                return self.take(name, "string", f"values.putText({given})")
            case Role.STRUCT:
                return self.take_struct(parameter)
            case Role.ITEMS:
                put = f"lists.put({codec(type_)}, {given}, {parameter.items_per_count})"
                put = f"lists.putBytes({given})" if type_.kind is Kind.VOID else put
                return self.take(name, self.spelling.input_list(type_), put) + ".at"
            case Role.ITEM_COUNT:
                return _as_count(parameter, f"${camel_case(before.name)}.count")
            case Role.OUT:
                place = self.constant(name, f"reserve({codec(type_)}.size)")
                self.answers[name] = self.spelling.output(type_), f"{codec(type_)}.read({place})"
                return place
            case Role.OUT_SIZE | Role.STRIDE:
                return f"{codec(before.type)}.size"
            case Role.OUT_PATH:
                self.answers[name] = "Path", "readPath()"
                return "sharedPath()"
            case Role.OUT_LIST:
                self.give_list(parameter)
                return "at"
            case Role.CAPACITY:
                return _as_count(parameter, "capacity")
            case Role.OUT_COUNT:
                return "count"
            case _:
                raise ValueError(f"{self.function.c_name} must be bound in bindings/npm/src")

    def give_list(self, parameter: Parameter) -> None:
        self.listed = parameter
        name, type_ = camel_case(parameter.name), parameter.type
        if type_.name == "char":
            self.answers[name] = "string", "readText(list.at)"
            return
        answer = self.spelling.output_list(type_)
        if is_record(type_):
            self.answers[name] = answer, f"lists.readObjects({codec(type_)}, list)"
            return
        self.optional.append(f"into?: {answer}")
        self.answers[name] = answer, f"lists.readArray({codec(type_)}, list, into)"

    def invocation(self) -> str:
        function = self.function
        invoke = f"wasm.{function.c_name}({', '.join(self.arguments)})"
        if self.listed is not None:
            size = "1" if self.listed.type.name == "char" else f"{codec(self.listed.type)}.size"
            fill = f"(at, capacity, count) => {invoke}"
            if function.having(Role.MOST):
                return f"const list = lists.askForMost({size}, $most, {fill});"
            return f"const list = lists.ask({size}, {fill});"
        if function.can_fail:
            return f"check({invoke});"
        read = {"char": "readText(result)", "bool": "result !== 0", "uint32_t": "result >>> 0"}
        self.answers["result"] = self.spelling.output(function.result), read[function.result.name]
        return f"const result = {invoke};"

    def text(self) -> str:
        lines = [*self.statements, self.invocation()]
        answer = "void"
        if len(self.answers) == 1:
            [(answer, expression)] = self.answers.values()
            lines.append(f"return {expression};")
        elif self.answers:
            parts = self.answers.items()
            answer = "{ " + "; ".join(f"{name}: {type_}" for name, (type_, _) in parts) + " }"
            lines.append(
                f"return {{ {', '.join(f'{name}: {read}' for name, (_, read) in parts)} }};"
            )
        name = camel_case(self.function.name)
        head = f"{name}({', '.join(self.required + self.optional)}): {answer}"
        if not self.function.owner:
            head = f"export function {head}"
        elif not self.function.having(Role.SELF):
            head = f"static {head}"
        if comment := _COMMENTS.get(self.function.c_name):
            head = f"/** {comment}: a field that you leave out gets its default. */\n{head}"
        body = indent("\n".join(lines), "    ")
        return f"{head} {{\n  return call(() => {{\n{body}\n  }});\n}}\n"


def _as_count(parameter: Parameter, expression: str) -> str:
    return f"BigInt({expression})" if parameter.type.storage == "uint64_t" else expression


def methods_module(api: Api, functions: Sequence[Function]) -> str:
    """Each object gets a base class with its methods."""
    spelling = Spelling(api)
    parts = [_IMPORTS]
    for owner in api.objects:
        methods = [_Method(api, spelling, each).text() for each in functions if each.owner == owner]
        if methods:
            body = indent("\n".join(methods), "  ")
            head = f"export abstract class {type_name(owner)}Methods extends Resource"
            parts.append(f"{head} {{\n{body}}}\n")
    parts += [_Method(api, spelling, each).text() for each in functions if not each.owner]
    return "\n".join(parts)


def functions_module(functions: Sequence[Function]) -> str:
    """Exports what belongs to no object."""
    names = ", ".join(camel_case(each.name) for each in functions if not each.owner)
    return f"export {{ {names} }} from './methods.js';\n"
