"""python -m generate FOLDER"""

import sys
from pathlib import Path

from throng_api import read_api

from .methods import methods_module, native_stub
from .native import native_source
from .records import types_module
from .rules import LEFT_OUT, WRITTEN

api = read_api()
functions = list(api.generated(WRITTEN, LEFT_OUT))
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for name, text in {
    "functions.cpp": native_source(api, functions),
    "_types.py": types_module(api),
    "_methods.py": methods_module(api, functions),
    "_native.pyi": native_stub(functions),
}.items():
    (folder / name).write_text(text, encoding="utf-8")
