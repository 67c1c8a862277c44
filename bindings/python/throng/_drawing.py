"""The options of debug drawing, which a mesh, a map and a crowd all have."""

from dataclasses import replace

from ._errors import InvalidArgumentError, check_keywords
from ._types import DebugDrawOptions, DebugDrawOptionsFields


def drawing_options(
    options: DebugDrawOptions | None, fields: DebugDrawOptionsFields
) -> DebugDrawOptions:
    check_keywords(fields, list(DebugDrawOptionsFields.__annotations__))
    whole = replace(options or DebugDrawOptions(), **fields)  # type: ignore[arg-type]
    if (whole.low is None) != (whole.high is None):
        raise InvalidArgumentError("a region needs both low and high")
    return whole
