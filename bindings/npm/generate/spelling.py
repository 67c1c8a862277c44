"""How each C type is spelt in TypeScript, and which codec moves it in and out of the module."""

from throng_api import Api, Kind, Member, Parameter, Role, Type, camel_case, pascal_case

# For each C number: its codec, and the typed array for a list of them.
_NUMBERS = {
    "float": ("float", "Float32Array"),
    "double": ("double", "Float64Array"),
    "uint8_t": ("uint8", "Uint8Array"),
    "int32_t": ("int32", "Int32Array"),
    "uint32_t": ("uint32", "Uint32Array"),
    "uint64_t": ("uint64", "BigUint64Array"),
}

# The module has one thread.
_HIDDEN_MEMBERS = {"threads"}

# A uint32_t whose name ends in such a word is a set of bits.
_MASK_WORDS = {"mask", "layers", "flags", "include", "exclude", "walls"}

# A struct that may be given as the value of one member, as in C++.
SHORTHANDS = {"reading": "layer"}


def members(api: Api, name: str) -> list[Member]:
    return [each for each in api.structs[name].members if each.name not in _HIDDEN_MEMBERS]


def is_record(type_: Type) -> bool:
    """A struct that is an object with generated fields."""
    return type_.kind is Kind.STRUCT and type_.name != "vec3"


def type_name(name: str) -> str:
    return pascal_case(name, is_type=True)


def codec(type_: Type) -> str:
    if is_record(type_) or type_.kind is Kind.ENUM:
        return f"structs.{camel_case(type_.name)}"
    if type_.kind is Kind.ID and type_.storage == "uint64_t":
        return "values.id"
    if type_.kind in (Kind.STRUCT, Kind.BOOL):
        return f"values.{type_.name}"
    return f"values.{_NUMBERS[type_.storage or 'uint8_t'][0]}"


def codec_of(named: Member | Parameter) -> str:
    is_mask = named.type.name == "uint32_t" and named.name.split("_")[-1] in _MASK_WORDS
    return "values.mask" if is_mask else codec(named.type)


def _with_contents(api: Api, names: set[str]) -> set[str]:
    inner = {each.type.name for name in names for each in members(api, name)} & api.structs.keys()
    return names if inner <= names else _with_contents(api, names | inner)


class Spelling:
    def __init__(self, api: Api) -> None:
        taken, given = set[str](), {"debug_shape"}
        for function in api.functions:
            for parameter in function.parameters:
                type_ = parameter.type
                if is_record(type_) and (type_.is_const or parameter.role is Role.VALUE):
                    taken.add(type_.name)
                elif is_record(type_) and parameter.role:
                    given.add(type_.name)
        self.inputs = _with_contents(api, taken - {"agent_arrays"}) - {"vec3"}
        self.outputs = _with_contents(api, given) - {"vec3"}

    def output_name(self, struct: str) -> str:
        """What is passed in may lack any field, so its answer needs another name."""
        return "Full" * (struct in self.inputs) + type_name(struct)

    def output(self, type_: Type) -> str:
        if is_record(type_):
            return f"types.{self.output_name(type_.name)}"
        if type_.kind in (Kind.ID, Kind.ENUM):
            return f"types.{type_name(type_.name)}"
        if type_.kind is Kind.NUMBER:
            return {"uint64_t": "bigint", "char": "string"}.get(type_.name, "number")
        return {"bool": "boolean", "vec3": "values.Vec3"}[type_.name]

    def input(self, type_: Type) -> str:
        if type_.name in SHORTHANDS:
            shorthand = type_name(f"{SHORTHANDS[type_.name]}_id")
            return f"(types.{type_name(type_.name)} | types.{shorthand})"
        if is_record(type_):
            return f"types.{type_name(type_.name)}"
        special = {"uint64_t": "(bigint | number)", "vec3": "values.Vec3Like"}
        return special.get(type_.name) or self.output(type_)

    def output_list(self, type_: Type) -> str:
        if is_record(type_):
            return f"{self.output(type_)}[]"
        storage = {"vec3": "float", "void": "uint8_t"}.get(type_.name, type_.storage)
        return _NUMBERS[storage][1]

    def input_list(self, type_: Type) -> str:
        special = {"vec3": "values.Points", "void": "values.Bytes"}
        return special.get(type_.name) or f"ArrayLike<{self.input(type_)}>"
