"""Parses throng.h."""

import os
import re
from dataclasses import replace
from pathlib import Path

from pycparser import CParser, c_ast

from .conventions import members_of, parameters_of
from .layout import NUMBER_SIZES
from .model import Api, Enum, Field, Function, Kind, Struct, Type

HEADER = Path(__file__).resolve().parents[3] / "adapters/c/include/throng/throng.h"


def _short(name: str) -> str:
    return name.lower().removeprefix("throng_")


def _declarations(header: str) -> list[c_ast.Node]:
    marked = header[header.index("/* THRONG_DECLARATIONS_BEGIN") :]
    marked = marked[: marked.index("/* THRONG_DECLARATIONS_END")]
    numbers = [f"typedef int {name};" for name in NUMBER_SIZES if name.endswith("_t")]
    code = "".join(numbers) + re.sub(r"/\*.*?\*/", "", marked, flags=re.DOTALL)
    return list(CParser().parse(code).ext[len(numbers) :])


class _Reader:
    def __init__(self) -> None:
        self.types = {name: Type(Kind.NUMBER, name, name) for name in NUMBER_SIZES}
        self.types["void"] = Type(Kind.VOID, "void")
        self.constants: dict[str, int] = {}
        self.enums: dict[str, Enum] = {}
        self.structs: dict[str, Struct] = {}
        self.functions: list[Function] = []

    def named(self, kind: Kind) -> dict[str, Type]:
        return {type_.name: type_ for type_ in self.types.values() if type_.kind is kind}

    def type_of(self, node: c_ast.Node) -> Type:
        if isinstance(node, c_ast.ArrayDecl):
            size = node.dim
            named = isinstance(size, c_ast.ID)
            length = self.constants[_short(size.name)] if named else int(size.value)
            return replace(self.type_of(node.type), length=length)
        if isinstance(node, c_ast.PtrDecl):
            if isinstance(node.type, c_ast.FuncDecl):
                return Type(Kind.CALLBACK, "")
            inner = self.type_of(node.type)
            return replace(inner, pointers=inner.pointers + 1)
        return replace(self.types[node.type.names[0]], is_const="const" in node.quals)

    def fields_of(self, nodes: list[c_ast.Decl]) -> tuple[Field, ...]:
        return tuple(Field(node.name, self.type_of(node.type)) for node in nodes if node.name)

    def read_typedef(self, node: c_ast.Typedef) -> None:
        name, inner = _short(node.name), node.type.type
        if isinstance(inner, c_ast.FuncDecl):
            type_ = Type(Kind.CALLBACK, name)
        elif not isinstance(inner, c_ast.Struct):
            kind = Kind.BOOL if name == "bool" else Kind.ENUM
            type_ = Type(Kind.ID if name.endswith(("_id", "_ref")) else kind, name, inner.names[0])
        elif inner.decls is None:
            type_ = Type(Kind.OBJECT, name)
        else:
            type_ = Type(Kind.STRUCT, name)
            fields = self.fields_of(inner.decls)
            self.structs[name] = Struct(name, fields, tuple(members_of(fields)), has_init=False)
        self.types[node.name] = type_

    def read_enum(self, node: c_ast.Enum) -> None:
        """The values of an enum follow its typedef. Any others are constants."""
        values = {_short(each.name): int(each.value.value) for each in node.values.enumerators}
        last = next(reversed(self.types.values()))
        if last.kind is not Kind.ENUM or last.name in self.enums:
            self.constants.update(values)
            return
        prefix = os.path.commonprefix(list(values)).rfind("_") + 1
        self.enums[last.name] = Enum(last.name, {key[prefix:]: values[key] for key in values})

    def read_function(self, node: c_ast.Decl) -> None:
        name = _short(node.name)
        if name.endswith("_init"):
            struct = self.structs[name.removesuffix("_init")]
            self.structs[struct.name] = replace(struct, has_init=True)
        elif not name.endswith("_destroy"):
            owners = [each for each in self.named(Kind.OBJECT) if name.startswith(f"{each}_")]
            owner = max(owners, key=len, default="")
            parameters = parameters_of(owner, self.fields_of(node.type.args.params))
            self.functions.append(
                Function(
                    c_name=node.name,
                    owner=owner,
                    name=name.removeprefix(f"{owner}_"),
                    result=self.type_of(node.type.type),
                    parameters=parameters,
                    is_regular=all(parameter.role for parameter in parameters),
                )
            )


def read_api(header: Path = HEADER) -> Api:
    reader = _Reader()
    for node in _declarations(header.read_text(encoding="utf-8")):
        if isinstance(node, c_ast.Typedef):
            reader.read_typedef(node)
        elif isinstance(node.type, c_ast.Enum):
            reader.read_enum(node.type)
        else:
            reader.read_function(node)
    return Api(
        constants=reader.constants,
        enums=reader.enums,
        ids=reader.named(Kind.ID),
        structs=reader.structs,
        objects=tuple(reader.named(Kind.OBJECT)),
        functions=tuple(reader.functions),
    )
