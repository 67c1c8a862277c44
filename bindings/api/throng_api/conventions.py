"""What the names and types of fields and parameters mean."""

from collections.abc import Iterator, Sequence

from .model import Field, Kind, Member, Parameter, Role, Shape, Type

_HOOKS = ("allocator", "tasks")
_SINGULARS = {"vertices": "vertex", "indices": "index"}
_SHARED_FLAGS = {"low": "has_region", "high": "has_region"}
_NAMED_ROLES = {
    "size": Role.OUT_SIZE,
    "stride": Role.STRIDE,
    "capacity": Role.CAPACITY,
    "most": Role.MOST,
}
_LIST_TAILS = ("stride", "capacity", "most")
_OUTPUTS = (Role.OUT, Role.OUT_OBJECT, Role.OUT_PATH, Role.OUT_LIST)


def _items_per_count(count_name: str) -> int:
    return 3 if count_name.endswith("triangle_count") else 1


def _member_of(field: Field, names: set[str]) -> Member | None:
    name, type_ = field.name, field.type
    if type_.name == "char":
        return Member(name, type_, Shape.TEXT)
    if type_.length > 0:
        return Member(name, type_, Shape.ARRAY)
    if type_.pointers == 0:
        flag = _SHARED_FLAGS.get(name, f"has_{name}")
        if flag in names:
            return Member(name, type_, Shape.OPTIONAL, flag)
        return Member(name, type_, Shape.VALUE)
    if not type_.is_const:
        return None
    count = _SINGULARS.get(name, name.removesuffix("s")) + "_count"
    if count in names:
        return Member(name, type_, Shape.LIST, count, _items_per_count(count))
    if type_.kind is not Kind.STRUCT or name.endswith("s"):
        raise ValueError(f"the field {name} needs a {count}")
    return Member(name, type_, Shape.POINTER)


def members_of(fields: Sequence[Field]) -> Iterator[Member]:
    names = {field.name for field in fields}
    members = [member for field in fields if (member := _member_of(field, names))]
    hidden = {"size", "reserved", *_HOOKS, *(member.companion for member in members)}
    for member in members:
        if not (
            member.name in hidden
            or member.name.endswith("_capacity")
            or member.type.kind is Kind.CALLBACK
        ):
            yield member


def _role_of_input(type_: Type, following: str) -> Role | None:
    if type_.name == "char":
        return Role.TEXT
    if following.endswith("_count"):
        return Role.ITEMS
    return Role.STRUCT if type_.kind is Kind.STRUCT and type_.name != "vec3" else None


def _role_of_output(field: Field, following: str) -> Role | None:
    if following in _LIST_TAILS:
        return Role.OUT_LIST
    # Several of a thing, with no length of their own.
    if field.type.kind is Kind.ID and field.name.endswith("s"):
        return None
    return None if field.type.kind is Kind.VOID or field.name in _HOOKS else Role.OUT


def _role_of(field: Field, following: str, before: Role | None) -> Role | None:
    type_ = field.type
    if type_.kind is Kind.OBJECT:
        if type_.pointers == 2:
            return Role.OUT_OBJECT
        return Role.OBJECT if type_.is_const else Role.OUT_PATH
    if type_.kind is Kind.CALLBACK or type_.pointers == 2 or type_.name == "agent_arrays":
        return None
    if type_.pointers == 0:
        if before is Role.ITEMS:
            return Role.ITEM_COUNT
        return _NAMED_ROLES.get(field.name, Role.VALUE)
    if type_.is_const:
        return _role_of_input(type_, following)
    if before in (Role.CAPACITY, Role.MOST):
        return Role.OUT_COUNT
    return _role_of_output(field, following)


def parameters_of(owner: str, fields: Sequence[Field]) -> tuple[Parameter, ...]:
    """If any parameter fits no convention, none has a role."""
    followers = [field.name for field in fields[1:]] + [""]
    roles: list[Role | None] = []
    for field, following in zip(fields, followers, strict=False):
        is_self = not roles and field.type.name == owner and field.type.pointers == 1
        before = roles[-1] if roles else None
        roles.append(Role.SELF if is_self else _role_of(field, following, before))
    if None in roles:
        return tuple(Parameter(field.name, field.type, None) for field in fields)

    # What describes a new thing may be left out, but not what changes one.
    makes = any(role in _OUTPUTS for role in roles)
    return tuple(
        Parameter(
            field.name,
            field.type,
            role,
            is_optional=(role is Role.STRUCT and field.name in ("options", "motion"))
            or (role is Role.STRUCT and field.name == "def" and makes),
            items_per_count=_items_per_count(following) if role is Role.ITEMS else 1,
        )
        for field, role, following in zip(fields, roles, followers, strict=False)
    )
