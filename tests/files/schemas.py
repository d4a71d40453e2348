"""The JSON Schemas agree with the files that ship, and with the readers."""
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import tap

SYSTEM_PYTHON = "/usr/bin/python3"

try:
    import jsonschema
except ImportError:
    # A distribution's package is seen by its own Python alone.
    if os.path.exists(SYSTEM_PYTHON) and sys.executable != SYSTEM_PYTHON:
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    print("1..0 # SKIP Python's jsonschema is missing (on Debian, python3-jsonschema)")
    sys.exit()

FILES = tap.SOURCE_DIR / "tests/files"
GENERATOR = "curves/generator"
STRING = r'("(?:\\.|[^"\\])*")'


def read(path):
    text = path.read_text(encoding="utf-8-sig")
    for extra in r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])":
        text = re.sub(f"{STRING}|{extra}", lambda found: found[1] or "", text, flags=re.DOTALL)
    return json.loads(text)


MODEL = read(tap.SOURCE_DIR / "curves/model.schema.json")
SCENARIO = read(tap.SOURCE_DIR / "curves/scenario.schema.json")


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item)


def kinds_of_object(schema):
    return [kind for kind in (schema, *schema["definitions"].values()) if "properties" in kind]


def choices_of(rule):
    """An optional key's own rule stands under "else", after the values that leave it unset."""
    return rule.get("else", rule).get("enum", [])


def validator(schema, part=None):
    return jsonschema.Draft7Validator({**(part or schema), "definitions": schema["definitions"]})


def play(*scenarios):
    command = [tap.BUILD_DIR / "tools/deem", "run", FILES / "version1/model.json", *scenarios]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_schemas_are_valid_and_describe_every_key():
    for schema in MODEL, SCENARIO:
        jsonschema.Draft7Validator.check_schema(schema)
        for kind in kinds_of_object(schema):
            assert kind["additionalProperties"] is False
            for key, rule in kind["properties"].items():
                if "$ref" in rule:
                    rule = schema["definitions"][rule["$ref"].split("/")[-1]]
                assert rule.get("description"), key


def test_every_shipped_file_validates():
    paths = [path for folder in ("curves", "docs", "examples", "tests")
             for path in (tap.SOURCE_DIR / folder).rglob("*.json")
             if not path.name.endswith((".schema.json", "tsconfig.json"))
             and "bad" not in path.relative_to(tap.SOURCE_DIR).parts]
    assert FILES / "version1/scenario.json" in paths
    for path in paths:
        content = read(path)
        faults = validator(SCENARIO if "steps" in content else MODEL).iter_errors(content)
        fault = jsonschema.exceptions.best_match(faults)
        assert not fault, f"{path}: {list(fault.absolute_path)}: {fault.message}"


def test_the_model_schema_refuses_bad_definitions():
    for name, section, sound in ("wrong_types", "curves", "c"), ("curves", "curves", "c"), \
                                ("nodes", "trees", ""):
        for key, definition in read(FILES / f"bad/{name}.json")[section].items():
            # A schema can tell neither the order of points nor the range of a float.
            assert validator(MODEL).is_valid({section: {key: definition}}) == (key == sound), key


def test_the_model_schema_is_current():
    made = subprocess.check_output([sys.executable, tap.SOURCE_DIR / GENERATOR / "make_schema.py",
                                    tap.BUILD_DIR / GENERATOR / "print_tables"])
    assert json.loads(made) == MODEL, 'run "make schema"'


def test_the_model_schema_and_the_loader_agree_on_what_is_unset_or_empty():
    model = read(FILES / "every_key/model.json")
    check = validator(MODEL)
    tried = set()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        # Definitions by name are no keys, and only the loader can judge some keys.
        named = [model, *(model[key] for key in model if isinstance(model[key], dict))]
        linked = {"claim", "select", "cutoff", "combine", "extends", "behavior", "blueprint",
                  "weights"}
        for owner in (each for each in objects_in(model) if not any(each is one for one in named)):
            for key, value in list(owner.items()):
                if key in tried | linked:
                    continue
                tried.add(key)
                for blank in None, "", [] if isinstance(value, dict) else {}:
                    owner[key] = blank
                    path.write_text(json.dumps(model))
                    command = [tap.BUILD_DIR / "tools/deem", "check", path]
                    loads = subprocess.run(command, capture_output=True).returncode == 0
                    assert check.is_valid(model) == loads, (key, blank, loads)
                owner[key] = value


def test_the_model_schema_names_a_misspelt_kind_and_offers_the_stock_curves():
    faults = list(validator(MODEL).iter_errors({"trees": {"t": {"sequnce": []}}}))
    assert any("'sequnce' was unexpected" in fault.message for fault in faults), faults
    assert not any("string" in fault.message for fault in faults), faults
    offered = MODEL["definitions"]["consideration"]["properties"]["curve"]["examples"]
    stock = read(tap.SOURCE_DIR / "curves/stock.json")["curves"]
    assert sorted(offered) == sorted(f"deem/{name}" for name in stock)


def test_some_file_uses_every_key_and_choice():
    """A new key goes into every_key, since the fixtures of version 1 may not change."""
    scenarios = "version1/scenario", "version1/tree_scenario", "every_key/scenario"
    for schema, names in (MODEL, ["every_key/model"]), (SCENARIO, scenarios):
        written = list(objects_in([read(FILES / f"{name}.json") for name in names]))
        for kind in kinds_of_object(schema):
            fitting = list(filter(validator(schema, kind).is_valid, written))
            for key, rule in kind["properties"].items():
                values = [one[key] for one in fitting if key in one]
                assert values, f'no "{key}" in: {kind["description"]}'
                for choice in choices_of(rule):
                    assert any(one.get(key) == choice for one in written), choice


def test_the_version_1_scenarios_keep_their_meaning():
    played = play(FILES / "version1/scenario.json", FILES / "version1/tree_scenario.json")
    assert played.returncode == 0, played.stderr


def test_the_scenario_schema_and_the_command_agree_on_what_is_unset_or_empty():
    step_keys = SCENARIO["definitions"]["step"]["properties"]
    scenarios = []
    for blank in None, "", [], {}:
        scenarios += [{"profile": "guard", "steps": [{}], key: blank}
                      for key in SCENARIO["properties"]]
        scenarios += [{"profile": "guard", "steps": [step]}
                      for step in [blank, *({key: blank} for key in step_keys)]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.json")
        for scenario in scenarios:
            path.write_text(json.dumps(scenario))
            played = "1 tick" in play(path).stdout
            assert validator(SCENARIO).is_valid(scenario) == played, scenario


def test_the_scenario_schema_and_the_command_know_the_same_keys():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.json")
        path.write_text(json.dumps({"profile": "guard", "?????": 0, "steps": [{"?????": 0}]}))
        lists = re.findall("its keys are (.*)", play(path).stderr)
    known = [set(json.loads(f"[{keys}]")) for keys in lists]
    assert known == [set(kind["properties"]) for kind in kinds_of_object(SCENARIO)], known


tap.main(globals())
