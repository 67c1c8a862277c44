"""The header's names, as other languages spell them."""

# Those that the C++ API does not split into words where C does.
_WORDS = {"navmesh": "NavMesh"}
_WHOLE_NAMES = {"influence": "InfluenceMap", "influence_def": "InfluenceMapDef"}


def pascal_case(name: str, *, is_type: bool = False) -> str:
    """A type gets the name that it has in C++."""
    if is_type and name in _WHOLE_NAMES:
        return _WHOLE_NAMES[name]
    return "".join(_WORDS.get(word, word.capitalize()) for word in name.split("_"))


def camel_case(name: str) -> str:
    joined = pascal_case(name)
    return joined[0].lower() + joined[1:]
