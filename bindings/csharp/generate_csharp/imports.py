"""The declarations of the library's functions."""

from collections.abc import Iterator

from throng_api import Api, Kind, Parameter

from .spelling import block, native_type, storage, variable


def _parameter(api: Api, parameter: Parameter) -> str:
    # Not every platform passes a struct of one number as it passes that number.
    is_id = parameter.type.kind is Kind.ID and parameter.type.pointers == 0
    type_ = storage(parameter.type) if is_id else native_type(api, parameter.type, parameter.name)
    return f"{type_} {variable(parameter.name)}"


def _signatures(api: Api) -> Iterator[str]:
    for name in api.objects:
        yield f"void throng_{name}_destroy(IntPtr self)"
    for name, struct in api.structs.items():
        if struct.has_init:
            yield f"ErrorCode throng_{name}_init(throng_{name}* value, int size)"
    for function in api.functions:
        parameters = ", ".join(_parameter(api, each) for each in function.parameters)
        yield f"{native_type(api, function.result, '')} {function.c_name}({parameters})"


def imports(api: Api) -> list[str]:
    lines = []
    for signature in _signatures(api):
        lines.append("[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl)]")
        lines.append(f"public static extern {signature};")
    return block("internal static unsafe partial class Native", lines)
