"""Keeps the scene schema in step with the reader, which lists what it takes when it refuses.

Arguments: the throng command, and the project's folder.
"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

COMMAND, ROOT = sys.argv[1], Path(sys.argv[2])
UNKNOWN = "zzzzzzzz"


def load(path):
    string_or_comment = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    text = re.sub(string_or_comment, lambda found: found[1] or "", path.read_text(), flags=re.S)
    return json.loads(text)


SCHEMA = load(ROOT / "io/schema/scene.schema.json")
VALIDATOR = Draft202012Validator(SCHEMA)


def parts_of(schema, value):
    """The schema, and all that it applies to the same value."""
    parts = schema.get("allOf", []) + schema.get("anyOf", [])
    if "$ref" in schema:
        parts.append(SCHEMA["$defs"][schema["$ref"].split("/")[-1]])
    if isinstance(value, dict):
        parts += [part for key, part in schema.get("dependentSchemas", {}).items() if key in value]
        if "else" in schema and not VALIDATOR.evolve(schema=schema["if"]).is_valid(value):
            parts.append(schema["else"])
    return [schema] + [inner for part in parts for inner in parts_of(part, value)]


def walk(schema, holder, key):
    """Each value from holder[key] down, as its holder, its key and its schemas."""
    value = holder[key]
    parts = parts_of(schema, value)
    yield holder, key, parts
    for part in parts:
        if isinstance(value, list) and "items" in part:
            for index in range(len(value)):
                yield from walk(part["items"], value, index)
        for name in list(value) if isinstance(value, dict) else []:
            inner = part.get("properties", {}).get(name, part.get("additionalProperties"))
            if inner:
                yield from walk(inner, value, name)


def nested_objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from nested_objects(inner)


def is_closed(schema):
    return False in (schema.get("additionalProperties"), schema.get("unevaluatedProperties"))


class SceneSchema(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "scene.json"
        yard = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n"
        self.path.with_name("yard.obj").write_text(yard)
        self.scene = load(ROOT / "tests/io/every_key.json")
        self.values = list(walk(SCHEMA, [self.scene], 0))

    def complaint(self):
        self.path.write_text(json.dumps(self.scene))
        return subprocess.run([COMMAND, "info", self.path], capture_output=True, text=True).stderr

    def complaint_about(self, holder, key, value):
        """What the reader says of the scene with this change. The schema must refuse it too."""
        before = dict(holder)
        holder[key] = value
        self.assertFalse(VALIDATOR.is_valid(self.scene), f"{key} in {before}")
        complaint = self.complaint()
        holder.clear()
        holder.update(before)
        return complaint

    def test_the_examples_are_valid(self):
        Draft202012Validator.check_schema(SCHEMA)
        examples = list(ROOT.glob("examples/*/*.json"))
        scenes = [scene for scene in map(load, examples) if "duration" in scene]
        self.assertGreaterEqual(len(scenes), 5)
        for scene in scenes:
            VALIDATOR.validate(scene)

    def test_the_sample_is_valid_and_has_every_kind_of_object(self):
        VALIDATOR.validate(self.scene)
        self.assertEqual(self.complaint(), "")
        reached = {id(part) for _, _, parts in self.values for part in parts}
        for schema in nested_objects(SCHEMA):
            if "properties" in schema or "enum" in schema:
                self.assertTrue(id(schema) in reached, schema)

    def test_every_key_has_a_description(self):
        for schema in nested_objects(SCHEMA):
            for key, inner in schema.get("properties", {}).items():
                self.assertIn("description", inner, key)

    def test_every_object_has_the_readers_keys(self):
        for holder, key, parts in self.values:
            if isinstance(holder[key], dict) and any(map(is_closed, parts)):
                complaint = self.complaint_about(holder[key], UNKNOWN, 0)
                listed = re.search(r"the keys here are (.*) \(line", complaint)
                self.assertTrue(listed, complaint)
                keys = {name for part in parts for name in part.get("properties", {})}
                self.assertEqual(keys, set(listed[1].split(", ")), holder[key])

    def test_every_choice_has_the_readers_names(self):
        for holder, key, parts in self.values:
            if "enum" in parts[0]:
                complaint = self.complaint_about(holder, key, UNKNOWN)
                self.assertIn(f"one of {json.dumps(parts[0]['enum'])[1:-1]}, but", complaint)

    def test_every_bake_setting_has_the_readers_range(self):
        for key, schema in SCHEMA["$defs"]["bake"]["properties"].items():
            if schema.get("type") in ("number", "integer"):
                complaint = self.complaint_about(self.scene["bake"], key, -1)
                self.assertIn(f"from {schema['minimum']:g} to {schema['maximum']:g},", complaint)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
