"""Prints model.schema.json, given the path of print_tables.

Keys, types, limits and defaults come from the tables, and the words from help.txt. This file adds
only how keys must agree with each other.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

WIDTH = 100
LINES = Path(__file__).with_name("help.txt").read_text(encoding="utf-8").splitlines()
HELP = dict(line.split(": ", 1) for line in LINES if line and not line.startswith("#"))
TABLES = json.loads(subprocess.check_output([Path(sys.argv[1]).absolute()]))
ELEMENTS = TABLES["elements"]
NODES = [name for name, element in ELEMENTS.items() if element["is_node"]]
NAME: Json = {"type": "string", "minLength": 1, "maxLength": TABLES["longest_name"]}
NUMBER: Json = {"type": "number"}
FORMULA: Json = {"type": "string", "pattern": "^=",
                 "patternErrorMessage": "A formula begins with =."}


def described(schema: Json, *topics: str) -> Json:
    for topic in topics:
        if topic in HELP:
            # Draft 7 ignores whatever stands beside a reference.
            return {"description": HELP[topic], **({"allOf": [schema]} if "$ref" in schema
                                                   else schema)}
    sys.exit(f"add a line for {topics[0]} to curves/generator/help.txt")


def reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def child(name: str) -> Json:
    return reference({"do": "node", "consideration": "member"}.get(name, name))


def sets(key: str, *values: object) -> Json:
    """Matches an object in which the key has a value, or has one of these."""
    rule: Json = {"enum": list(values)} if values else {"not": reference("unset")}
    # An editor would offer the key wherever this test is made, if it stood under "properties".
    return {"type": "object", "patternProperties": {f"^{key}$": rule}, "required": [key]}


def name_or(schema: Json) -> Json:
    """Unlike "anyOf", this lets an editor report what is wrong inside the object."""
    return {"if": {"type": "string"}, "then": NAME, "else": schema}


def numbers(items: object, least: int, most: int) -> Json:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def board_value() -> Json:
    return {**numbers(NUMBER, 3, 3), "type": ["boolean", "number", "string", "array", "null"]}


def bounds(rule: Json) -> Json:
    least, most = rule["least"] - rule["slack"], rule["most"] + rule["slack"]
    low = {"exclusiveMinimum": 0} if 0 < least < 1e-30 else {"minimum": least}
    return {word: bound for word, bound in {**low, "maximum": most}.items() if abs(bound) < 1e30}


def unless(blanks: list[object], schema: Json) -> Json:
    """Also takes these values, which programs write for what is unset or empty."""
    shown = {word: schema[word] for word in ("default", "examples") if word in schema}
    if "enum" in schema:
        shown["examples"] = schema["enum"]
    if blanks == [None] and "type" in schema and "enum" not in schema:
        types = schema["type"]
        return {**schema, "type": [*(types if isinstance(types, list) else [types]), "null"]}
    return {**shown, "if": {"enum": blanks}, "else": schema} if blanks else schema


def blanks_of(key: Json) -> list[object]:
    kind = key["type"]
    takes_string = (kind in ("name", "input", "choice") or kind.endswith(("key", "or name"))
                    or key["child"] == "do")
    blanks: list[object] = [] if key["required"] else [None, ""] if takes_string else [None]
    if kind.startswith("children") and not key["required"]:
        blanks.append({})
    if key["child"] in ("args", "bind"):
        blanks.append([])
    return blanks


def value_of(key: Json) -> Json:
    kind, default = key["type"], key.get("default")
    schema: Json
    if kind == "number":
        schema = {"type": "integer" if key["whole"] else "number", **bounds(key)}
        if key["or_formula"]:
            schema = {**schema, **FORMULA, "type": [schema["type"], "string"]}
    elif kind == "bool":
        schema, default = {"type": "boolean"}, bool(default)
    elif kind == "choice":
        schema = {"enum": key["choices"]}
        default = None if default is None else key["choices"][default]
    elif kind == "range":
        schema, default = {**numbers(NUMBER, 2, 2), "uniqueItems": True}, [0, 1]
    elif kind == "children":
        return {"type": "array", "items": child(key["child"]),
                **({"minItems": 1} if key["required"] else {}),
                **({"maxItems": key["most_children"]} if key["most_children"] else {})}
    elif kind == "children or name":
        return name_or({"type": "array", "items": NAME})
    elif kind in ("board key", "context key"):
        boards = "agent|context" if kind == "board key" else "context"
        return {"type": "string", "pattern": rf"^({boards})\.[\s\S]"}
    elif kind == "value":
        return board_value()
    elif kind == "child or name" and key["child"] == "curve":
        return {**name_or(child("curve")), "examples": TABLES["stock_curves"]}
    else:
        return {"text": {"type": "string"}, "name": NAME,
                "input": reference("input")}.get(kind, child(key["child"]))
    return schema if default is None else {**schema, "default": default}


def object_of(element: str, keys: Json, relatives: Iterable[str] = ()) -> Json:
    """`relatives` are keys of like elements, which a program may write too, but leave unset."""
    family = "node" if element in NODES else element
    schema = {"type": "object",
              "properties": {name: described(unless(blanks_of(key), value_of(key)),
                                             f"{element}.{name}", f"{family}.{name}", f"*.{name}")
                             for name, key in keys.items()},
              "required": [name for name, key in keys.items() if key["required"]],
              "additionalProperties": False}
    others = sorted(set(relatives) - set(keys) - {element})
    if others:
        schema["patternProperties"] = {f"^({'|'.join(others)})$": reference("unset")}
    return schema


def one_of_kinds(tests: dict[str, Json], keys: Json, message: str) -> Json:
    """Applies the definition whose test matches. With none, it offers and checks all the keys."""
    return {"type": "object",
            "allOf": [{"if": test, "then": reference(name)} for name, test in tests.items()],
            "if": {"anyOf": list(tests.values())},
            "else": {"properties": keys, "additionalProperties": False,
                     "allOf": [{"not": {}, "errorMessage": message}]}}


def curve_definitions() -> Json:
    keys = ELEMENTS["curve"]["keys"]
    types = keys["type"]["choices"]
    made, tests = {}, {}
    for modes in dict.fromkeys(key["modes"] for key in keys.values() if key["modes"]):
        family = [name for number, name in enumerate(types) if modes >> number & 1]
        name = f"{family[0] if len(family) == 1 else 'formula'}_curve"
        own = {word: key for word, key in keys.items() if key["modes"] in (0, modes)}
        own["type"] = {**keys["type"], "choices": family}
        made[name] = described(object_of("curve", own, keys), name)
        tests[name] = sets("type", *family)
    made["formula_curve"]["allOf"] = [
        {"if": sets("type", name), "then": {"properties": {"exponent": bounds(rule)}}}
        for name, rule in TABLES["exponents"].items()]
    made["piecewise_curve"].update({
        "if": sets("interpolation", "hermite"),
        "then": {"properties": {"points": {"items": {"minItems": 4}}}},
        "else": {"properties": {"points": {"items": {"maxItems": 2}}}}})
    offered = {**dict.fromkeys(keys, True), "type": described({"enum": types}, "curve.type")}
    fraction = {**NUMBER, **bounds(ELEMENTS["point"]["keys"]["at"])}
    return {"curve": described(one_of_kinds(tests, offered, 'A curve needs a "type".'), "curve"),
            **made,
            "point": described(numbers([fraction, fraction, NUMBER, NUMBER], 2, 4), "point")}


def node_definition(name: str) -> Json:
    node = ELEMENTS[name]
    keys = {word: key for word, key in node["keys"].items() if not key["unnamed"]}
    unnamed = [key for key in node["keys"].values() if key["unnamed"]]
    if unnamed or "subject" in node:
        body, children = value_of({**(unnamed or [node["subject"]])[0], "default": None}), 0
    elif node["holds_list"]:
        body, children = {"type": "array", "items": child("do"), "minItems": node["least_nodes"]}, 1
        body = body if node["least_nodes"] else unless([{}], body)
    else:
        body, children = child("do"), 1
    branches = [word for word, key in keys.items() if key["child"] == "do"]
    for word in branches[:max(node["least_nodes"] - children, 0)]:
        keys[word] = {**keys[word], "required": True}
    schema = object_of(name, keys, [key for each in NODES
                                    for key in (each, *ELEMENTS[each]["keys"])])
    schema["properties"] = {name: described(body, name), **schema["properties"]}
    schema["required"].insert(0, name)
    if "stop_first" in keys:
        schema.update({"if": sets("stop_first", True), "then": sets("reactive", True)})
    return described(schema, name)


def node_definitions() -> Json:
    made = {f"{name}_node": node_definition(name) for name in NODES}
    offered: Json = {key: True for node in made.values() for key in node["properties"]}
    offered.update({name: described({}, name) for name in NODES})
    kinds = one_of_kinds({f"{name}_node": sets(name) for name in NODES}, offered,
                         "This node has no key that gives its kind.")
    return {"node": described(name_or(kinds), "node"), **made,
            "weight": value_of(ELEMENTS["weight"]["keys"]["weight"]),
            "args": {"type": "object", "propertyNames": NAME,
                     "additionalProperties": board_value()},
            "bind": {"type": "object", "propertyNames": NAME,
                     "additionalProperties": unless([None], FORMULA)}}


def scoring_definitions() -> Json:
    # A profile may inherit "cutoff", so only the loader can require it.
    ELEMENTS["profile"]["keys"]["cutoff"]["required"] = False
    members = "consideration", "group"
    relatives = [key for name in members for key in ELEMENTS[name]["keys"]]
    made = {name: described(object_of(name, ELEMENTS[name]["keys"],
                                      relatives if name in members else ()), name)
            for name in (*members, "gate", "option", "profile")}
    made["option"]["anyOf"] = [sets("blueprint"), sets("name")]
    made["profile"]["anyOf"] = [sets("options"), sets("extends")]
    inputs = TABLES["inputs"]
    patterns = [re.escape(name) + (r"\.[\s\S]+" if keyed else "") for name, keyed in inputs.items()]
    return {
        "input": {"type": "string", "pattern": f"^({'|'.join(patterns)}|[^.]+|=[\\s\\S]*)$",
                  "examples": [name + (".KEY" if keyed else "") for name, keyed in inputs.items()]},
        "member": described(name_or(reference("consideration_or_group")), "member"),
        "consideration_or_group": {
            "if": {"anyOf": [sets("considerations"), sets("combine")]},
            "then": reference("group"), "else": reference("consideration")},
        **made,
        "named_input": {"if": {"type": "string"}, "then": reference("input"),
                        "else": reference("input_with_args")},
        "input_with_args": described(object_of("input", ELEMENTS["input"]["keys"]), "input"),
        "claim": described(value_of(ELEMENTS["claim"]["keys"]["agents"]), "claim")}


def whole_schema() -> Json:
    keys: Json = {"$schema": {"type": "string"}, "version": {"const": 1},
                  "include": {"type": "array", "items": {"type": "string", "minLength": 1},
                              "maxItems": TABLES["most_files"]}}
    for section, element in TABLES["sections"].items():
        name = {"tree": "node", "consideration": "consideration_or_group",
                "input": "named_input"}.get(element, element)
        keys[section] = {"type": "object", "propertyNames": reference("defined_name"),
                         "additionalProperties": reference(name)}
    keys["description"] = {"type": "string"}
    for key, schema in keys.items():
        empty: object = {"array": {}, "object": []}.get(schema.get("type"))
        keys[key] = unless([None] if empty is None else [None, empty], schema)
    return {"$schema": "http://json-schema.org/draft-07/schema#",
            "$comment": 'This file is generated. To change it, see "make schema".',
            "title": "deem model", "allowComments": True, "allowTrailingCommas": True,
            "description": HELP["file"], "type": "object",
            "properties": {key: described(schema, f"file.{key}", f"*.{key}")
                           for key, schema in keys.items()},
            "additionalProperties": False,
            "definitions": {
                "unset": {"enum": [None, ""], "errorMessage": "This key does not belong here."},
                "defined_name": described({**NAME, "not": {"pattern": "^deem/"}}, "defined_name"),
                **curve_definitions(), **scoring_definitions(), **node_definitions()}}


def laid_out(value: object, indent: str = "", used: int = 0) -> str:
    """Puts on one line whatever fits there."""
    flat = json.dumps(value)
    if len(indent) + used + len(flat) < WIDTH or not isinstance(value, (dict, list)):
        return flat
    items = ([(f"{json.dumps(key)}: ", item) for key, item in value.items()]
             if isinstance(value, dict) else [("", item) for item in value])
    inner = indent + "  "
    lines = [inner + key + laid_out(item, inner, len(key)) for key, item in items]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + indent + flat[-1]


print(laid_out(whole_schema()))
