"""Enums, ids and structs."""

from collections.abc import Iterator

from throng_api import Api, Enum, Member, Role, Shape, Struct, Type, pascal_case

from .spelling import (
    INTERNAL,
    block,
    from_native,
    is_wrapped,
    native_type,
    points_elsewhere,
    public_type,
    storage,
    to_native,
    type_name,
    variable,
)

_SEQUENTIAL = "[StructLayout(LayoutKind.Sequential)]"
_IDS_WITHOUT_INDEX = ("order_id", "polygon_ref")


def _enum(enum: Enum) -> list[str]:
    values = (f"{pascal_case(name)} = {value}," for name, value in enum.values.items())
    return block(f"public enum {type_name(enum.name)}", values)


def _equality_forms(name: str) -> list[str]:
    return [
        f"public override bool Equals(object? obj) => obj is {name} other && Equals(other);",
        f"public static bool operator ==({name} left, {name} right) => left.Equals(right);",
        f"public static bool operator !=({name} left, {name} right) => !left.Equals(right);",
    ]


def _id(type_: Type) -> list[str]:
    name, number = type_name(type_.name), storage(type_)
    lines = [
        f"public {name}({number} value) => Value = value;",
        f"public {number} Value {{ get; }}",
        f"public bool Equals({name} other) => Value == other.Value;",
        "public override int GetHashCode() => Value.GetHashCode();",
        f'public override string ToString() => $"{name}({{Value}})";',
        *_equality_forms(name),
    ]
    if type_.name not in _IDS_WITHOUT_INDEX:
        lines.append("/// <summary>Small and reused, so it can index your own arrays.</summary>")
        lines.append("public int Index => unchecked((int)Value);")
    return [_SEQUENTIAL, *block(f"public readonly struct {name} : IEquatable<{name}>", lines)]


def _fields(api: Api, struct: Struct, access: str) -> Iterator[str]:
    for field in struct.fields:
        declared = f"{native_type(api, field.type, field.name)} {variable(field.name)}"
        if field.type.length:
            yield f"{access} fixed {declared}[{field.type.length}];"
        else:
            yield f"{access} {declared};"


def _answer_property(member: Member) -> str:
    name, field = pascal_case(member.name), variable(member.name)
    item = public_type(member.type, member.name)
    match member.shape:
        case Shape.VALUE:
            return f"public readonly {item} {name} => {from_native(member.type, field)};"
        case Shape.TEXT if member.type.length:
            getter = f"get {{ fixed (byte* text = {field}) return Utf8.Read(text); }}"
            return f"public readonly string {name} {{ {getter} }}"
        case Shape.TEXT:
            return f"public readonly string {name} => Utf8.Read({field});"
        case Shape.LIST:
            count = variable(member.companion)
            return f"public readonly ReadOnlySpan<{item}> {name} => new({field}, {count});"
        case Shape.POINTER:
            return f"public readonly {item}? {name} => {field} == null ? null : new(*{field});"
        case _:
            raise ValueError(f"C# has no form for the field {member.name} of an answer")


def _is_input(api: Api, struct: Struct) -> bool:
    types = [each.type for function in api.functions for each in function.having(Role.ITEMS)]
    types += [
        each.type for other in api.structs.values() if other.has_init for each in other.fields
    ]
    return any(type_.name == struct.name for type_ in types)


def _plain_struct(api: Api, struct: Struct) -> list[str]:
    """It has C's layout itself, so the library writes straight into the user's arrays."""
    name = type_name(struct.name)
    lines = [*_fields(api, struct, "private"), *map(_answer_property, struct.members)]
    if _is_input(api, struct):
        members = [(each, variable(each.name)) for each in struct.members]
        parameters = ", ".join(f"{public_type(m.type, m.name)} {field}" for m, field in members)
        body = (f"this.{field} = {to_native(m.type, m.name, field)};" for m, field in members)
        lines += block(f"public {name}({parameters}) : this()", body)
    # What it points to lasts for one call, so it must not reach the heap.
    keyword = "ref struct" if points_elsewhere(struct) else "struct"
    return [_SEQUENTIAL, *block(f"public unsafe {keyword} {name}", lines)]


def _setting_property(member: Member) -> list[str]:
    name, field = pascal_case(member.name), variable(member.name)
    item = public_type(member.type, member.name)
    match member.shape:
        case Shape.LIST:
            return [f"public {item}[]? {name} {{ get; set; }}"]
        case Shape.POINTER:
            return [f"public {item}? {name} {{ get; set; }}"]
        case Shape.ARRAY:
            one = name.removesuffix("s")
            slot = f"{field}[Arguments.Index(index, {member.type.length})]"
            getter = f"public readonly {item} Get{one}(int index)"
            setter = f"public void Set{one}(int index, {item} value)"
            return [
                *block(getter, ["var whole = Raw;", f"return whole.{slot};"]),
                *block(setter, ["raw = Raw;", f"raw.{slot} = value;"]),
            ]
        case Shape.OPTIONAL:
            flag = variable(member.companion)
            item, read = f"{item}?", f"Raw.{flag} != 0 ? Raw.{field} : null"
            write = f"raw.{flag} = value.HasValue ? 1u : 0u; raw.{field} = value ?? default;"
        case Shape.VALUE:
            read = from_native(member.type, f"Raw.{field}")
            write = f"raw.{field} = {to_native(member.type, member.name, 'value')};"
        case _:
            raise ValueError(f"C# has no form for the field {member.name} of a def")
    accessors = [f"readonly get => {read};", f"set {{ raw = Raw; {write} }}"]
    return block(f"public {item} {name}", accessors)


def _settings_equality(struct: Struct) -> list[str]:
    """By what the properties give, since a struct with no value set holds only zeros."""
    name = type_name(struct.name)
    equals = [f"{name} a = this, b = other;", "(a.raw, b.raw) = (Raw, other.Raw);"]
    hashes = ["var hash = new HashCode();"]
    for member in struct.members:
        item, each = public_type(member.type, member.name), pascal_case(member.name)
        if member.shape is Shape.ARRAY:
            slots = f"raw.{variable(member.name)}, {member.type.length}"
            same = f"new Span<{item}>(a.{slots}).SequenceEqual(new Span<{item}>(b.{slots}))"
        else:
            same = f"Same(a.{each}, b.{each})"
            hashes.append(f"hash.Add({each});")
        equals.append(f"if (!{same}) return false;")
    return [
        "private static bool Same<T>(T a, T b) => EqualityComparer<T>.Default.Equals(a, b);",
        *block(f"public readonly bool Equals({name} other)", [*equals, "return true;"]),
        *block("public override int GetHashCode()", [*hashes, "return hash.ToHashCode();"]),
        *_equality_forms(name),
    ]


def _settings_struct(struct: Struct) -> list[str]:
    """C# 9 gives a new struct only zeros. So a `size` of 0 stands for all the defaults."""
    name, twin = type_name(struct.name), f"throng_{struct.name}"
    getter = [
        "var whole = raw;",
        f"if (whole.size == 0) Errors.Check(Native.{twin}_init(&whole, sizeof({twin})));",
        "return whole;",
    ]
    lines = [
        f"private {twin} raw;",
        f"internal {name}({twin} raw) : this() => this.raw = raw;",
        *block(f"internal readonly {twin} Raw", block("get", getter)),
        *(line for member in struct.members for line in _setting_property(member)),
        *_settings_equality(struct),
    ]
    return block(f"public unsafe partial struct {name} : IEquatable<{name}>", lines)


def _arena_methods(api: Api, struct: Struct) -> list[str]:
    name, twin = type_name(struct.name), f"throng_{struct.name}"
    lines = ["var raw = value.Raw;"]
    for member in struct.members:
        given, field = f"value.{pascal_case(member.name)}", f"raw.{variable(member.name)}"
        if member.shape is Shape.POINTER:
            lines.append(f"if ({given}.HasValue) {field} = Hold(ToNative({given}.Value));")
        elif member.shape is Shape.LIST:
            item, count = public_type(member.type, member.name), f"{given}.Length"
            if member.items_per_count > 1:
                count = f"Arguments.Triangles({count}, nameof({given}))"
            copy = "ToNative" if is_wrapped(api, member.type) else f"Copy<{item}>"
            body = [f"{field} = {copy}({given});", f"raw.{variable(member.companion)} = {count};"]
            lines += block(f"if ({given} != null)", body)
    many = [
        f"var items = Allocate<{twin}>(values.Length);",
        "for (int i = 0; i < values.Length; ++i) items[i] = ToNative(values[i]);",
        "return items;",
    ]
    return [
        *block(f"public {twin} ToNative(in {name} value)", [*lines, "return raw;"]),
        *block(f"public {twin}* ToNative(ReadOnlySpan<{name}> values)", many),
    ]


def values(api: Api) -> Iterator[str]:
    for enum in api.enums.values():
        yield from _enum(enum)
    for type_ in api.ids.values():
        yield from _id(type_)
    arena: list[str] = []
    for struct in api.structs.values():
        if struct.has_init or struct.name in INTERNAL:
            yield _SEQUENTIAL
            fields = _fields(api, struct, "public")
            yield from block(f"internal unsafe struct throng_{struct.name}", fields)
        if struct.name in INTERNAL or struct.name == "vec3":
            continue
        if struct.has_init:
            yield from _settings_struct(struct)
            arena += _arena_methods(api, struct)
        else:
            yield from _plain_struct(api, struct)
    yield from block("internal unsafe ref partial struct Arena", arena)
    constants = (f"public const int {pascal_case(k)} = {v};" for k, v in api.constants.items())
    yield from block("public static partial class Library", constants)
