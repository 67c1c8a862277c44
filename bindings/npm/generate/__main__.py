"""Writes the repetitive TypeScript of the npm package, and the list of exports, into a folder."""

import sys
from pathlib import Path

from methods import functions_module, methods_module
from module import exports_list, exports_module
from structs import codecs_module, results_module, types_module
from throng_api import read_api

# src/ binds these: what makes an object, and what follows no convention.
WRITTEN = {
    "throng_last_error",
    "throng_path_create",
    "throng_path_describe",
    "throng_path_corners",
    "throng_path_corridor",
    "throng_navmesh_create",
    "throng_navmesh_from_triangles",
    "throng_navmesh_read",
    "throng_navmesh_debug_draw",
    "throng_mesh_query_create",
    "throng_navmesh_file_read",
    "throng_navmesh_file_occluders",
    "throng_influence_create",
    "throng_influence_create_on_grid",
    "throng_influence_set_sight_test",
    "throng_influence_paint",
    "throng_influence_debug_draw",
    "throng_crowd_create",
    "throng_crowd_mesh",
    "throng_crowd_influence",
    "throng_crowd_read_all",
    "throng_crowd_read_many",
    "throng_crowd_add_many",
    "throng_crowd_move_many",
    "throng_crowd_import_agent",
    "throng_crowd_debug_draw",
}

LEFT_OUT = {
    "throng_pool_create": "the module has one thread",
    "throng_pool_thread_count": "the module has one thread",
    "throng_pool_tasks": "the module has one thread",
    "throng_navmesh_load": "the module has no files, so NavMesh.read takes their bytes",
}

BANNER = "// Generated from throng.h by bindings/npm/generate.\n"


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main(folder: Path) -> None:
    api = read_api()
    generated = list(api.generated(WRITTEN, LEFT_OUT))
    bound = [function for function in api.functions if function.c_name not in LEFT_OUT]
    modules = {
        "types.ts": types_module(api),
        "structs.ts": codecs_module(api),
        "exports.ts": exports_module(api, bound),
        "results.ts": results_module(api),
        "methods.ts": methods_module(api, generated),
        "functions.ts": functions_module(generated),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in modules.items():
        write_if_changed(folder / name, BANNER + text)
    write_if_changed(folder / "exports.txt", exports_list(api, bound))


main(Path(sys.argv[1]))
