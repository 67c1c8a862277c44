import subprocess
import tempfile
import unittest
from pathlib import Path

from throng_api import Kind, Role, Shape, Type, layout_of, read_api
from throng_api.header import HEADER


def read_with(old, new):
    text = HEADER.read_text()
    assert old in text
    with tempfile.TemporaryDirectory() as folder:
        changed = Path(folder, "throng.h")
        changed.write_text(text.replace(old, new))
        return read_api(changed)


def read_with_function(declaration):
    mark = "/* THRONG_DECLARATIONS_END"
    return read_with(mark, f"throng_result {declaration};\n{mark}")


class HeaderTest(unittest.TestCase):
    api = read_api()
    irregular = tuple(function.c_name for function in api.functions if not function.is_regular)

    def test_layouts_are_those_of_the_compiler(self):
        for pointer_size, target in ((8, "x86_64-linux-gnu"), (4, "wasm32")):
            lines = ["#include <stddef.h>", f'#include "{HEADER}"']
            for name in self.api.structs:
                layout = layout_of(self.api, Type(Kind.STRUCT, name), pointer_size)
                lines.append(f'_Static_assert(sizeof(throng_{name}) == {layout.size}, "");')
                lines += [
                    f'_Static_assert(offsetof(throng_{name}, {field}) == {offset}, "");'
                    for field, offset in layout.offsets.items()
                ]
            self.assertGreater(len(lines), 500)
            command = ["clang", f"--target={target}", "-ffreestanding", "-fsyntax-only", "-xc", "-"]
            subprocess.run(command, input="\n".join(lines), text=True, check=True)

    def test_a_new_field_is_a_member_with_no_other_edit(self):
        api = read_with(
            "} throng_flee_options;",
            "throng_bool has_den; throng_vec3 den; uint32_t exit_count; const throng_vec3* exits;"
            "} throng_flee_options;",
        )
        added = api.structs["flee_options"].members[-2:]
        self.assertEqual(
            [(member.name, member.shape, member.companion) for member in added],
            [("den", Shape.OPTIONAL, "has_den"), ("exits", Shape.LIST, "exit_count")],
        )

    def test_a_new_function_that_keeps_the_conventions_is_generated(self):
        api = read_with_function(
            "throng_crowd_herd(throng_crowd* crowd, const throng_agent_id* agents,"
            "uint32_t agent_count, const throng_move_options* options, throng_order_id* order)"
        )
        added = list(api.generated(self.irregular, []))[-1]
        self.assertEqual((added.owner, added.name), ("crowd", "herd"))
        self.assertEqual(
            [parameter.role for parameter in added.parameters],
            [Role.SELF, Role.ITEMS, Role.ITEM_COUNT, Role.STRUCT, Role.OUT],
        )

    def test_a_new_function_that_does_not_cannot_be_missed(self):
        api = read_with_function("throng_crowd_tag(throng_crowd* crowd, void* context)")
        with self.assertRaisesRegex(ValueError, "throng_crowd_tag must be bound"):
            list(api.generated(self.irregular, []))

    def test_a_binding_cannot_list_a_function_that_has_gone(self):
        with self.assertRaisesRegex(ValueError, "does not have throng_crowd_fly"):
            list(self.api.generated(self.irregular, ["throng_crowd_fly"]))

    def test_a_list_without_a_count_is_refused(self):
        with self.assertRaisesRegex(ValueError, "needs a weight_count"):
            read_with("} throng_flee_options;", "const float* weights; } throng_flee_options;")
