"""Where C puts the fields of a struct."""

from dataclasses import dataclass

from .model import Api, Kind, Type

NUMBER_SIZES = {
    "char": 1,
    "uint8_t": 1,
    "int32_t": 4,
    "uint32_t": 4,
    "float": 4,
    "uint64_t": 8,
    "double": 8,
}


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


def layout_of(api: Api, type_: Type, pointer_size: int) -> Layout:
    """Each number is aligned to its size, as on WebAssembly and all 64-bit systems."""
    if type_.pointers > 0 or type_.kind is Kind.CALLBACK:
        return Layout(pointer_size, pointer_size, {})
    if type_.kind is not Kind.STRUCT:
        size = NUMBER_SIZES[type_.storage]
        return Layout(size * max(type_.length, 1), size, {})
    end, alignment, offsets = 0, 1, {}
    for field in api.structs[type_.name].fields:
        inner = layout_of(api, field.type, pointer_size)
        offsets[field.name] = end + -end % inner.alignment
        end = offsets[field.name] + inner.size
        alignment = max(alignment, inner.alignment)
    return Layout(end + -end % alignment, alignment, offsets)
