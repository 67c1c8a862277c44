"""A class for each object, with a method for each of its functions."""

from collections.abc import Iterator

from throng_api import Api, Role, pascal_case

from .call import Call
from .spelling import block, public_type, type_name

# Bound in src/.
_WRITTEN = (
    "throng_crowd_add_many",
    "throng_crowd_debug_draw",
    "throng_crowd_import_agent",
    "throng_crowd_influence",
    "throng_crowd_move_many",
    "throng_crowd_read_all",
    "throng_crowd_read_many",
    "throng_crowd_remove",
    "throng_crowd_restore",
    "throng_crowd_set_agent_def",
    "throng_crowd_would_block",
    "throng_ends_order",
    "throng_influence_debug_draw",
    "throng_influence_paint",
    "throng_influence_set_sight_test",
    "throng_last_error",
    "throng_navmesh_debug_draw",
    "throng_navmesh_file_occluders",
    "throng_navmesh_file_tiles",
    "throng_pool_tasks",
    "throng_simulation_version",
    "throng_snapshot_version",
    "throng_version",
)
# For these, having no answer is an everyday outcome, and an exception would make garbage.
_TRIED = (
    "best_spot",
    "crossing",
    "find_layer",
    "find_path",
    "move_group",
    "move_to",
    "nearest_point",
    "random_point",
    "random_point_near",
    "raycast",
    "safest_path",
    "slide",
    "walking_distance",
)


def _summary(text: str) -> str:
    return f"/// <summary>{text}</summary>"


def _checked(call: Call, check: str = "Check") -> list[str]:
    return [*call.statements("", check), *([f"return {call.result};"] if call.result else [])]


def _try_form(call: Call, name: str) -> list[str]:
    out = f"out {call.result_type} result" if call.result else ""
    lines = ["bool found;", *call.statements("found = ", "Found")]
    if out:
        lines.append(f"result = {call.result};")
    return [
        _summary("Returns false if a point is off the navmesh, or there is no answer."),
        *block(f"public bool Try{name}({call.signature(out)})", [*lines, "return found;"]),
    ]


def _list_forms(call: Call, name: str, prefix: str) -> Iterator[str]:
    (items,) = call.function.having(Role.OUT_LIST)
    item, is_text = public_type(items.type, items.name), items.type.name == "char"
    into = f"{name}Into({call.signature(f'Span<{item}> room')})"
    fill = f"{name}Into({call.forwarded('items')})"

    if call.function.having(Role.MOST):
        yield _summary("Seeks as many as fit, and returns how many it has found.")
        yield from block(f"public {prefix}int {into}", _checked(call))
        lines = [
            f"var items = new {item}[Arguments.NotNegative(most, nameof(most))];",
            f"Array.Resize(ref items, {fill});",
            "return items;",
        ]
        yield from block(f"public {prefix}{item}[] {name}({call.signature('int most')})", lines)
        return

    yield _summary("Writes what fits, and returns the length of the whole list.")
    access = "private" if is_text else "public"
    yield from block(f"{access} {prefix}int {into}", _checked(call, "CheckList"))
    lines = [
        f"var items = Array.Empty<{item}>();",
        f"for (int count; (count = {fill}) != items.Length;) items = new {item}[count];",
        "return Utf8.Read(items);" if is_text else "return items;",
    ]
    whole = "string" if is_text else f"{item}[]"
    yield from block(f"public {prefix}{whole} {name}({call.signature()})", lines)
    if is_text:
        return

    yield _summary("Returns the list as a part of your buffer, which it replaces if too short.")
    lines = [
        f"items ??= Array.Empty<{item}>();",
        "int count;",
        f"while ((count = {fill}) > items.Length) items = new {item}[count + count / 2];",
        "return items.AsSpan(0, count);",
    ]
    buffer = f"[NotNull] ref {item}[]? items"
    yield from block(f"public {prefix}Span<{item}> {name}({call.signature(buffer)})", lines)


def _members(call: Call) -> Iterator[str]:
    function = call.function
    name = pascal_case(function.name)
    prefix = "" if function.having(Role.SELF) else "static "
    if function.name == "create":
        (made,) = function.having(Role.OUT_OBJECT)
        lines = [*call.statements("", "Check"), f"return {made.name}C;"]
        yield f"public {call.result_type}({call.signature()})"
        yield f"    : this(Create({call.forwarded()})) {{ }}"
        yield from block(f"private static IntPtr Create({call.signature()})", lines)
    elif function.having(Role.OUT_LIST):
        yield from _list_forms(call, name, prefix)
    elif function.name.endswith(("_count", "_size")) and not call.signature():
        yield from block(f"public {call.result_type} {name}", block("get", _checked(call)))
    else:
        head = f"public {prefix}{call.result_type} {name}({call.signature()})"
        yield from block(head, _checked(call))
        if function.name in _TRIED:
            yield from _try_form(call, name)


def classes(api: Api) -> Iterator[str]:
    members: dict[str, list[str]] = {owner: [] for owner in api.objects}
    for function in api.generated(_WRITTEN, left_out=()):
        if not (function.owner and function.can_fail):
            raise ValueError(f"{function.c_name} is no ordinary method, so bind it in src/")
        members[function.owner] += _members(Call(api, function))
    for owner, lines in members.items():
        name = type_name(owner)
        adopt = f"internal {name}(IntPtr pointer) : base(pointer, Native.throng_{owner}_destroy)"
        head = f"public sealed unsafe partial class {name} : NativeObject"
        yield from block(head, [adopt + " { }", "", *lines])
