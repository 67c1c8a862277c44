"""throng._methods, with a base class for each of C's objects, and the stub of throng._native."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from throng_api import Api, Function, Kind, Parameter, Role

from . import rules
from .annotations import IMPORTS, class_name, given, given_list, taken, taken_list
from .rules import inputs_of, native_name, outputs_of, python_name, records_of

_STUB_HEAD = Path(__file__).parents[1] / "src/native.pyi"


def _result(function: Function) -> str:
    def of(output: Parameter) -> str:
        if output.role is Role.OUT_OBJECT:
            return "Handle"
        return given_list(output.type) if output.role is Role.OUT_LIST else given(output.type)

    if not function.can_fail:
        return given(function.result)
    results = [of(output) for output in outputs_of(function)] or ["None"]
    return results[0] if len(results) == 1 else f"tuple[{', '.join(results)}]"


def _is_optional_record(parameter: Parameter) -> bool:
    """Keywords can stand for any record but those that have a short form."""
    return parameter.role is Role.STRUCT and parameter.type.name not in rules.SHORTHANDS


def _parameter(function: Function, parameter: Parameter) -> str:
    annotation = (taken_list if parameter.role is Role.ITEMS else taken)(parameter.type)
    default = rules.DEFAULTS.get((function.c_name, parameter.name))
    if default == "None" or _is_optional_record(parameter):
        return f"{python_name(parameter.name)}: {annotation} | None = None"
    return f"{python_name(parameter.name)}: {annotation}" + (f" = {default}" if default else "")


def _fields_classes(function: Function) -> list[str]:
    return [f"{class_name(each.type.name)}Fields" for each in records_of(function)]


def _fields_class(function: Function) -> str:
    return "And".join(_fields_classes(function))


def _docstring(api: Api, function: Function) -> str:
    fields = [
        python_name(member.name)
        for record in records_of(function)
        for member in api.structs[record.type.name].members
    ]
    names = fields + [python_name(each.name) for each in inputs_of(function)]
    if len(set(names)) < len(names):
        raise ValueError(f"two of the keywords of {function.c_name} have the same name")
    text = f"Calls `{function.c_name}`."
    if fields:
        text += f" Keywords: {', '.join(fields)}."
    return '"""' + "\n    ".join(textwrap.wrap(text, 88)) + '"""'


def _method(api: Api, function: Function) -> Iterator[str]:
    if function.having(Role.OBJECT, Role.OUT_OBJECT):
        raise ValueError(f"{function.c_name} takes or makes an object, so it must be wrapped")
    inputs = [each for each in inputs_of(function) if each.role is not Role.SELF]
    parameters = [_parameter(function, each) for each in sorted(inputs, key=_is_optional_record)]
    arguments = [python_name(each.name) for each in inputs]
    result, docstring = _result(function), _docstring(api, function)
    body = []
    if getter := rules.GETTERS.get(function.c_name):
        key, record = arguments
        body += [f"if {record} is None:", f"    {record} = self.{getter}({key})"]
    if function.having(Role.SELF):
        parameters.insert(0, "self")
        arguments.insert(0, "self._handle")
    elif function.owner:
        yield "@staticmethod"
    if records_of(function):
        parameters.append(f"**fields: Unpack[{_fields_class(function)}]")
        arguments.append("fields")
    if function.c_name in rules.HOT:
        parameters.append(f"out: {result} | None = None")
        arguments.append("out")
    call = f"_native.{native_name(function)}({', '.join(arguments)})"
    body.append(call if result == "None" else f"return {call}")
    yield f"def {python_name(function.name)}({', '.join(parameters)}) -> {result}:"
    yield from (f"    {line}" for line in (docstring, *body))
    yield ""


def _imports(functions: Sequence[Function]) -> str:
    private = {name for function in functions for name in _fields_classes(function)}
    private |= {
        f"{class_name(each.type.name)}Name"
        for function in functions
        for each in inputs_of(function)
        if each.type.kind is Kind.ENUM
    }
    return f"""from __future__ import annotations

{IMPORTS}
from . import _native
from ._path import Path
from ._types import *
from ._types import {", ".join(sorted(private))}
"""


def methods_module(api: Api, functions: Sequence[Function]) -> str:
    if unknown := rules.WRAPPED - {function.c_name for function in functions}:
        raise ValueError(f"throng.h does not have {', '.join(sorted(unknown))}")
    shown = [function for function in functions if function.c_name not in rules.WRAPPED]
    free = [function for function in shown if not function.owner]
    lines = ['"""Generated from throng.h."""\n', _imports(functions)]
    lines.append(f"__all__ = {sorted(function.name for function in free)}\n")
    joined = {_fields_class(each): _fields_classes(each) for each in functions}
    for name, bases in joined.items():
        if len(bases) > 1:
            lines.append(f"\nclass {name}({', '.join(bases)}, total=False):\n    pass\n")
    for function in free:
        lines += ("", *_method(api, function))
    for owner in api.objects:
        if methods := [function for function in shown if function.owner == owner]:
            lines.append(f"\nclass {class_name(owner)}Methods:")
            lines.append("    _handle: _native.Handle\n")
            text = "\n".join(line for function in methods for line in _method(api, function))
            lines.append(textwrap.indent(text, "    "))
    return "\n".join(lines)


def native_stub(functions: Sequence[Function]) -> str:
    lines = [_STUB_HEAD.read_text(encoding="utf-8"), "# Generated from throng.h."]
    lines += ("from ._path import Path", "from ._types import *\n")
    for function in functions:
        lines.append(f"def {native_name(function)}(*given: object) -> {_result(function)}: ...")
    return "\n".join(lines) + "\n"
