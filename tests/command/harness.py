"""Runs the deem command as a user would, in a folder of the test's own."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Mapping, NamedTuple, Optional

import tap

DEEM = str(tap.BUILD_DIR / "tools" / "deem")
SCENARIOS = tap.SOURCE_DIR / "tests" / "command" / "scenarios"
PLAYTEST = tap.BUILD_DIR / "tests" / "command" / "playtest"
ARENA = tap.BUILD_DIR / "examples" / "arena" / "arena"
ARENA_MODEL = tap.SOURCE_DIR / "examples" / "arena" / "models" / "arena.json"
VALLEY = (SCENARIOS.parent / "valley.json").read_text()
KITCHEN = (SCENARIOS.parent / "kitchen.json").read_text()

# Sanitizers exit with 1 by default, which would pass for a refusal.
ENVIRONMENT = {**os.environ, "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}

# Clears the screen and sets the title, by both the 7-bit and the 8-bit controls.
TERMINAL_ATTACK = "\x1b[2J\x1b]0;x\x07\x9b2J\x7f\r\n"

HUNTER = {
    "curves": {"near": {"type": "linear", "slope": -1, "y_shift": 1}},
    "trees": {"stalk": {"sequence": ["creep", "pounce"]}},
    "profiles": {"hunter": {"options": [
        {"blueprint": "hunt", "behavior": "stalk", "weight": 0.8,
         "require": [{"input": "agent.energy", "at_least": 2, "default": 5}],
         "considerations": [{"input": "context.distance", "range": [0, 40], "curve": "near"}]},
        {"name": "rest", "weight": 0.3},
    ]}},
}


def cook_a_meal(folder: "Folder") -> str:
    """Records KITCHEN: the cook washes in tick 1, and uses the near stove in ticks 2 to 5."""
    stoves = {"near": {"position": [3, 4, 0]}, "far": {"position": [9, 12, 0]}}
    agent = {"position": [0, 0, 0], "vision": 20, "temper": 0.5, "hunger": 60, "clean": 0}
    steps = [{"agent": agent, "contexts": {"dish": {"soup": {"kind": "leek"}}, "stove": stoves},
              "ticks": 3}, {"agent": {"hunger": 40}, "ticks": 4}]
    return folder.record(steps, profile="cook", scripts={"wash": "RS", "walk": "RS", "stir": "RRS"})


def with_mood(content_weight: float) -> str:
    """VALLEY with a profile that playtest.c only queries."""
    options = [{"name": "hungry", "considerations": [{"input": "agent.hunger", "range": [0, 100]}]},
               {"name": "content", "weight": content_weight}]
    mood = json.dumps({"options": options})
    return VALLEY.replace('"profiles": {', f'"profiles": {{"mood": {mood},')


def hunt(**distances: float) -> dict[str, Any]:
    """A step of a scenario for HUNTER."""
    return {"contexts": {"hunt": {name: {"distance": far} for name, far in distances.items()}}}


class Output(NamedTuple):
    out: str
    err: str

    def json(self) -> list[Any]:
        return [json.loads(line) for line in self.out.split("\n") if line]


class Folder:
    """A temporary folder that starts with model.json."""

    def __init__(self, model: object = HUNTER) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="deem é ")
        self.path = Path(self._temporary.name)
        self.write("model.json", model)

    def __enter__(self) -> "Folder":
        return self

    def __exit__(self, *_: object) -> None:
        self._temporary.cleanup()

    def write(self, name: str, content: object) -> str:
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name: str) -> str:
        return (self.path / name).read_bytes().decode()

    def deem(self, *arguments: object, status: int = 0, stdin: bytes = b"") -> Output:
        done = subprocess.run([DEEM, *map(str, arguments)], cwd=self.path, env=ENVIRONMENT,
                              input=stdin, capture_output=True, timeout=300, check=False)
        output = Output(done.stdout.decode(), done.stderr.decode())
        assert done.returncode == status, f"exit {done.returncode}, not {status}:\n{output.err}"
        return output

    def play(self, steps: object, *options: str, status: int = 0, **keys: object) -> Output:
        """Runs a scenario, by default for the hunter."""
        subject = {} if {"profile", "behavior"} & keys.keys() else {"profile": "hunter"}
        self.write("scenario.json", {**subject, **keys, "steps": steps})
        return self.deem("run", "model.json", "scenario.json", *options, status=status)

    def record(self, steps: object, **keys: Any) -> str:
        self.play(steps, "--quiet", "--record", "trace.jsonl", **keys)
        return "trace.jsonl"

    def playtest(self, level: str, agents: int, ticks: int, *edit: str) -> str:
        """Records playtest.c under model.json, which must be VALLEY or an edit of it."""
        subprocess.run([PLAYTEST, "model.json", "trace.jsonl", level, str(agents), str(ticks),
                        *edit], cwd=self.path, check=True)
        return "trace.jsonl"

    def fight(self, *options: str) -> str:
        """Records a match of the arena, under ARENA_MODEL."""
        subprocess.run([ARENA, ARENA_MODEL, "--record", "trace.jsonl", *options], cwd=self.path,
                       stdout=subprocess.DEVNULL, check=True)
        return "trace.jsonl"

    def lines(self, trace: str, kind: str) -> list[Any]:
        parsed = map(json.loads, self.read(trace).split("\n")[1:-1])
        return [line for line in parsed if line.get("type") == kind]

    def on_terminal(self, *arguments: str, variables: Optional[Mapping[str, str]] = None) -> str:
        """What a terminal receives from both streams."""
        if not hasattr(os, "openpty"):
            raise tap.Skip("this system has no pseudo-terminals")
        ours, theirs = os.openpty()
        environment = {**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **(variables or {})}
        with subprocess.Popen([DEEM, *arguments], cwd=self.path, env=environment,
                              stdout=theirs, stderr=theirs), open(ours, "rb", 0) as terminal:
            os.close(theirs)
            received = b""
            try:
                while piece := terminal.read(65536):
                    received += piece
            except OSError:
                pass  # Linux ends a pseudo-terminal's output with EIO.
        return received.decode()


def equal(actual: object, wanted: object) -> None:
    assert actual == wanted, f"\n   got: {actual!r}\nwanted: {wanted!r}"


def close(actual: float, wanted: float, tolerance: float = 1e-5) -> None:
    assert abs(actual - wanted) <= tolerance, f"got {actual}, wanted {wanted}"


def contains(text: str, *parts: str) -> None:
    for part in parts:
        assert part in text, f"no {part!r} in:\n{text}"


def inert(text: str) -> None:
    """Asserts that the text holds no control character but line breaks."""
    controls = {c for c in text if c != "\n" and (c < " " or "\x7f" <= c <= "\x9f")}
    assert not controls, f"{controls} in {text!r}"
