"""Turns the roles of a function's parameters into the parts of a C# method that calls it."""

from dataclasses import dataclass, field

from throng_api import Api, Function, Kind, Parameter, Role

from .spelling import (
    from_native,
    is_wrapped,
    native_type,
    points_elsewhere,
    public_type,
    to_native,
    type_name,
    variable,
)

# Lists and texts that a caller may leave out.
_OPTIONAL = {
    "throng_influence_add_layer": ("name",),
    "throng_navmesh_change_tiles": ("remove",),
    "throng_navmesh_from_triangles": ("areas", "links"),
}
_ARENA = "using var arena = new Arena();"


@dataclass
class Call:
    api: Api
    function: Function
    required: dict[str, str] = field(default_factory=dict)  # The type of each C# parameter.
    optional: dict[str, str] = field(default_factory=dict)
    setup: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    result_type: str = "void"
    result: str = ""

    def __post_init__(self) -> None:
        subject = None  # The parameter that a count, a size or a capacity belongs to.
        for parameter in self.function.parameters:
            if parameter.role in (Role.ITEMS, Role.OUT, Role.OUT_LIST):
                subject = parameter
            self.arguments.append(self._argument(parameter, subject or parameter))

    def signature(self, extra: str = "") -> str:
        """`extra` is a parameter to put between the required and the optional ones."""
        required = [f"{type_} {name}" for name, type_ in self.required.items()]
        optional = [f"{type_} {name} = default" for name, type_ in self.optional.items()]
        return ", ".join(filter(None, [*required, extra, *optional]))

    def forwarded(self, extra: str = "") -> str:
        return ", ".join(filter(None, [*self.required, extra, *self.optional]))

    def statements(self, before: str, check: str) -> list[str]:
        """Makes the call. `check` names the method that takes its error code."""
        checker = "self" if self.function.having(Role.SELF) else "Errors"
        native = f"Native.{self.function.c_name}({', '.join(self.arguments)})"
        return [*self.setup, *self.pins, f"{before}{checker}.{check}({native});"]

    def _declare(self, parameter: Parameter, type_: str) -> None:
        if parameter.is_optional or parameter.name in _OPTIONAL.get(self.function.c_name, ()):
            self.optional[variable(parameter.name)] = type_.replace("string", "string?")
        else:
            self.required[variable(parameter.name)] = type_

    def _in_arena(self, expression: str) -> str:
        if _ARENA not in self.setup:
            self.setup.append(_ARENA)
        return f"arena.{expression}"

    def _answer(self, type_: str, value: str) -> None:
        if self.result:
            raise ValueError(f"{self.function.c_name} has two answers, so bind it in src/")
        self.result_type, self.result = type_, value

    def _struct(self, parameter: Parameter, local: str) -> None:
        name, struct = variable(parameter.name), self.api.structs[parameter.type.name]
        self._declare(parameter, f"in {type_name(struct.name)}")
        value = self._in_arena(f"ToNative({name})") if points_elsewhere(struct) else f"{name}.Raw"
        self.setup.append(f"var {local} = {value};")
        if any(each.name == "tasks" for each in struct.fields):
            self.optional["pool"] = "WorkerPool?"
            self.setup.append(f"using var workers = WorkerPool.Lend(pool, ref {local}.tasks);")

    def _argument(self, parameter: Parameter, subject: Parameter) -> str:
        type_, name = parameter.type, variable(parameter.name)
        local = f"{name.lstrip('@')}C"
        item = public_type(type_, parameter.name)
        native = native_type(self.api, type_, parameter.name)
        access = "Read" if type_.is_const else "Change"
        match parameter.role:
            case Role.SELF:
                self.setup.append(f"using var self = {access}();")
                return "self.Pointer"
            case Role.OBJECT | Role.OUT_PATH:
                self._declare(parameter, item)
                lease = f"Arguments.NotNull({name}, nameof({name})).{access}()"
                self.setup.append(f"using var {local} = {lease};")
                return f"{local}.Pointer"
            case Role.VALUE:
                self._declare(parameter, item)
                is_id = type_.kind is Kind.ID
                return f"{name}.Value" if is_id else to_native(type_, parameter.name, name)
            case Role.TEXT:
                self._declare(parameter, "string")
                return self._in_arena(f"Text({name}, nameof({name}))")
            case Role.STRUCT:
                self._struct(parameter, local)
                return f"&{local}"
            case Role.ITEMS:
                self._declare(parameter, f"ReadOnlySpan<{item}>")
                if is_wrapped(self.api, type_):
                    return self._in_arena(f"ToNative({name})")
                self.pins.append(f"fixed ({native} {local} = {name})")
                return local
            case Role.ITEM_COUNT:
                items = variable(subject.name)
                if subject.items_per_count > 1:
                    return f"Arguments.Triangles({items}.Length, nameof({items}))"
                return f"({native}){items}.Length"
            case Role.OUT | Role.OUT_OBJECT:
                self.setup.append(f"{native[:-1]} {local} = default;")
                is_made = type_.kind is Kind.OBJECT or is_wrapped(self.api, type_)
                self._answer(item, f"new {item}({local})" if is_made else from_native(type_, local))
                return f"&{local}"
            case Role.OUT_LIST:
                self.pins.append(f"fixed ({item}* {local} = room)")
                return f"({native}){local}"
            case Role.OUT_SIZE | Role.STRIDE:
                return f"sizeof({native_type(self.api, subject.type, subject.name)[:-1]})"
            case Role.CAPACITY | Role.MOST:
                return f"({native})room.Length"
            case Role.OUT_COUNT:
                self.setup.append(f"{native[:-1]} count = 0;")
                self._answer("int", "checked((int)count)")
                return "&count"
            case _:
                raise ValueError(f"C# has no form for {parameter.name} of {self.function.c_name}")
