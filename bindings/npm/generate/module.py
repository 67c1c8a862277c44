"""What the WebAssembly module exports."""

from collections.abc import Iterator, Sequence

from throng_api import Api, Function, Type

Signature = tuple[str, list[str], str]


def _wasm_type(type_: Type) -> str:
    """A struct that C passes by value is passed by its address."""
    return "bigint" if type_.storage == "uint64_t" and type_.pointers == 0 else "number"


def _signatures(api: Api, functions: Sequence[Function]) -> Iterator[Signature]:
    yield "malloc", ["number"], "number"
    yield "free", ["number"], "void"
    for function in functions:
        parameters = [_wasm_type(parameter.type) for parameter in function.parameters]
        yield function.c_name, parameters, _wasm_type(function.result)
    for struct in api.structs.values():
        if struct.has_init:
            yield f"throng_{struct.name}_init", ["number", "number"], "number"
    for name in api.objects:
        if any(function.owner == name for function in functions):
            yield f"throng_{name}_destroy", ["number"], "void"


def exports_list(api: Api, functions: Sequence[Function]) -> str:
    return "".join(f"_{name}\n" for name, _, _ in _signatures(api, functions))


def exports_module(api: Api, functions: Sequence[Function]) -> str:
    lines = [
        f"  {name}(...values: [{', '.join(parameters)}]): {result};\n"
        for name, parameters, result in _signatures(api, functions)
    ]
    return f"export interface Exports {{\n{''.join(lines)}}}\n"
