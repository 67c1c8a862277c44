"""Gives each file and folder of a Unity package its .meta file: generate_metas.py FOLDER

Unity ignores whatever has none in a packed package, and scenes refer to a script by the GUID in it.
So a GUID follows from the path alone, and a component's file must never be moved or renamed.
"""

import sys
import uuid
from pathlib import Path

_IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".txt": "TextScriptImporter",
}
# The editor's system and the player's platform, for each kind of native library.
_PLATFORMS = {".so": ("Linux", "Linux64"), ".dll": ("Windows", "Win64")}
_PLUGIN = """\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {0}
  - first:
      Standalone: {1}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def _importer(path: Path) -> str:
    if path.is_dir():
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    if path.suffix in _PLATFORMS:
        return _PLUGIN.format(*_PLATFORMS[path.suffix])
    return f"{_IMPORTERS[path.suffix]}:\n  externalObjects: {{}}\n"


def main(package: Path) -> None:
    for path in list(package.rglob("*")):
        # Unity does not import such a folder. It copies a sample out of it, with the metas.
        if path.name.endswith("~"):
            continue
        name = f"org.throng.throng/{path.relative_to(package).as_posix()}"
        guid = uuid.uuid5(uuid.NAMESPACE_URL, name).hex
        meta = f"fileFormatVersion: 2\nguid: {guid}\n{_importer(path)}"
        path.with_name(f"{path.name}.meta").write_text(meta, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
