"""The command line, exit statuses, and what reaches a terminal."""
import os
import re
import shutil
import subprocess

import tap
from harness import (DEEM, ENVIRONMENT, HUNTER, TERMINAL_ATTACK, Folder, contains, equal, hunt,
                     inert)

COMMANDS = ["check", "curve", "run", "replay", "fit", "report", "studio"]

WRONG_USAGE = {
    "": "Usage: deem COMMAND",
    "chekc model.json": 'there is no command "chekc"; did you mean "check"?',
    "help frobnicate": 'there is no command "frobnicate"\nTry "deem --help".',
    "check": "check needs a model",
    "check model.json --json": 'check has no option --json\nTry "deem check --help".',
    "curve model.json": "curve needs the name of a curve",
    "curve model.json near half": '"half" is not a number',
    "curve model.json near nan": '"nan" is not a number',
    "curve model.json near 0,5": "with a point and no comma",
    "run model.json": "run needs a scenario",
    "run model.json s.json --jsno": "run has no option --jsno; did you mean --json?",
    "run model.json s.json --json=no": "--json takes no value",
    "run model.json s.json --record": "--record needs the name of a file to write",
    "run model.json s.json --record --json": "--record needs the name of a file to write",
    "run model.json s.json --record a --record=b": "--record is given twice",
    "run model.json s.json --record ./model.json": "would overwrite model.json",
    "replay model.json": "replay needs a trace",
    "replay model.json a b": '"b" is one argument too many',
    "report model.json": "report needs -o",
    "report model.json -o p --dither soon": '--dither is "soon", but must be seconds',
    "report model.json -o p --dither -1": '--dither is "-1", but must be seconds',
    "report model.json -o model.json": "would overwrite model.json",
}


def test_wrong_usage_exits_with_2_says_why_and_changes_nothing():
    with Folder() as folder:
        model = folder.read("model.json")
        for line, message in WRONG_USAGE.items():
            output = folder.deem(*line.split(), status=2)
            contains(output.err, message)
            equal(output.out, "")
        equal(os.listdir(folder.path), ["model.json"])
        equal(folder.read("model.json"), model)


def test_the_version_is_the_headers_and_the_manual_pages():
    header = (tap.SOURCE_DIR / "include/deem/base.h").read_text()
    version = re.search(r'DEEM_VERSION "(.*)"', header)[1]
    with Folder() as folder:
        equal(folder.deem("--version").out, f"deem {version}\n")
    contains((tap.SOURCE_DIR / "tools/deem.1").read_text(), f'"deem {version}"')


def test_help_the_manual_page_and_the_docs_know_every_command_and_option():
    manual = (tap.SOURCE_DIR / "tools/deem.1").read_text().replace("\\-", "-")
    docs = (tap.SOURCE_DIR / "docs/command.md").read_text(encoding="utf-8")
    with Folder() as folder:
        overview = folder.deem("--help").out
        equal(re.findall(r"^  deem (\w+)", overview, re.MULTILINE), COMMANDS)
        for command in COMMANDS:
            text = folder.deem(command, "--help").out
            contains(text, f"Usage: deem {command} MODEL")
            assert max(map(len, (text + overview).splitlines())) <= 80, text
            for page in manual, docs:
                contains(page, f"deem {command}", *re.findall(r"--[a-z-]+", text))


def test_the_manual_page_formats_without_warnings():
    if not shutil.which("groff"):
        raise tap.Skip("groff is not installed")
    done = subprocess.run(["groff", "-man", "-Tutf8", "-ww", "-z", tap.SOURCE_DIR / "tools/deem.1"],
                          capture_output=True, text=True, check=True)
    equal(done.stderr, "")


def test_a_file_may_begin_with_a_dash_after_two():
    with Folder() as folder:
        contains(folder.deem("check", "--", folder.write("-m.json", HUNTER)).out, "no faults")


def test_colour_shows_on_a_terminal_alone_and_not_when_refused():
    with Folder() as folder:
        inert(folder.play([hunt(hare=4)]).out)
        run = "run", "model.json", "scenario.json"
        coloured = folder.on_terminal(*run)
        contains(coloured, "\x1b[1mhunt(hare)\x1b[0m")
        plain = re.sub(r"\x1b\[[\d;]*m", "", coloured)
        equal(folder.on_terminal(*run, variables={"NO_COLOR": "1"}), plain)
        equal(folder.on_terminal(*run, variables={"TERM": "dumb"}), plain)
        assert "\x1b" not in folder.on_terminal(*run, "--json")


def test_no_name_can_steer_the_terminal():
    name = "n" + TERMINAL_ATTACK

    def model(weight):
        return {"curves": {name: {"type": "constant", "value": 1}}, "profiles": {name: {"options": [
            {"blueprint": name, "considerations": [
                {"name": name, "input": name, "curve": name},
                {"input": "agent." + name, "default": 1}]},
            {"name": "other" + name, "weight": weight, "considerations": [
                {"input": f"agent.{weight}{name}", "default": 1}]},
        ]}}}

    steps = [{"contexts": {name: {name: {name: 1}, "unsound": {}}}, "expect": name}]
    with Folder(model(0.5)) as folder:
        folder.write("edited.json", model(2))
        outputs = [
            folder.deem("check", "model.json"),
            folder.deem("check", name, status=1),
            folder.deem("curve", "model.json", name),
            folder.play(steps, "--record", "trace.jsonl", profile=name, status=1),
            folder.play(steps, "--json", profile=name, status=1),
            folder.play([{name: 1, "illegal": ["x" + name]}], profile=name + "x", status=1),
            folder.deem("replay", "edited.json", "trace.jsonl"),
            folder.deem("replay", "edited.json", "trace.jsonl", "--json", "--all"),
            folder.deem(name, status=2),
        ]
    for output in outputs:
        inert(output.out + output.err)
        contains(output.out + output.err, "[2J")
    equal(outputs[4].json()[0]["acted"], f"{name}({name})")


def test_a_full_disk_is_a_failure():
    if not os.path.exists("/dev/full"):
        raise tap.Skip("there is no /dev/full")
    with Folder() as folder, open("/dev/full", "wb") as full:
        done = subprocess.run([DEEM, "check", "model.json"], cwd=folder.path, env=ENVIRONMENT,
                              stdout=full, stderr=subprocess.PIPE, text=True, check=False)
        equal(done.returncode, 1)
        contains(done.stderr, "cannot write to standard output")
        for output in (folder.play([hunt()], "--record", "/dev/full", status=1),
                       folder.deem("report", "model.json", "-o", "/dev/full", status=1)):
            contains(output.err, "cannot write all of /dev/full")


tap.main(globals())
