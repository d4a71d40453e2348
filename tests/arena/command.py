"""The arena as its user meets it: from a shell, in a terminal, and through its guide."""
import contextlib
import fcntl
import json
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import tempfile
import termios
from pathlib import Path

import tap
from follow_guide import edited

ARENA = tap.BUILD_DIR / "examples/arena/arena"
DEEM = tap.BUILD_DIR / "tools/deem"
MODEL = tap.SOURCE_DIR / "examples/arena/models/arena.json"


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done
    assert status or not done.stderr, done.stderr
    return done.stderr if status else done.stdout


@contextlib.contextmanager
def copy_of_models():
    with tempfile.TemporaryDirectory() as folder:
        for path in MODEL.parent.glob("*.json"):
            shutil.copyfile(path, Path(folder, path.name))
        yield Path(folder)


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count == 1, pattern
    path.with_suffix(".new").write_text(text, encoding="utf-8")
    path.with_suffix(".new").replace(path)


class Terminal:
    """The arena, in a terminal of 80 by 24."""

    def __init__(self, *arguments, **environment):
        self.near, self.far = os.openpty()
        fcntl.ioctl(self.far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.far)
        self.process = subprocess.Popen(
            [ARENA, *arguments], stdin=self.far, stdout=self.far, stderr=self.far,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.near)
        os.close(self.far)

    def read_until(self, pattern):
        """What is written from here on, until it matches. It gives up after 2,000 frames."""
        shown = b""
        while not re.search(pattern.encode(), shown[-30000:], re.DOTALL):
            assert select.select([self.near], [], [], 60)[0], f"no {pattern} in {shown[-3000:]}"
            assert shown.count(b"\x1b[H") < 2000, f"no {pattern} in {shown[-3000:]}"
            shown += os.read(self.near, 65536)
        return shown.decode(errors="replace")

    def press(self, keys):
        os.write(self.near, keys.encode())

    def require_restored(self, status):
        self.read_until(r"\x1b\[\?25h\x1b\[\?1049l.*Seed")
        assert self.process.wait(60) == status
        assert termios.tcgetattr(self.far) == self.modes


def test_the_models_give_no_warning():
    assert run(DEEM, "check", "--quiet", MODEL) == ""


def test_the_report_on_the_demo_has_no_dead_option_and_agrees_with_the_tally():
    with tempfile.TemporaryDirectory() as folder:
        trace, page = Path(folder, "trace.jsonl"), Path(folder, "page.html")
        result = run(ARENA, MODEL, "--record", trace)
        subprocess.run([DEEM, "report", MODEL, trace, "-o", page], check=True, capture_output=True)
        text = page.read_text(encoding="utf-8")
    report = json.JSONDecoder().raw_decode(text, text.index('{"name":"veteran","decisions"'))[0]
    tally = run(ARENA, MODEL, "--matches", "1")
    red, blue = re.search(r"\(veteran\) (\d+), blue \(plain\) (\d+)\. Red wins", result).groups()
    assert f"{red} kills to {blue};" in tally
    dithers = sum(pair["count"] for pair in report["dithers"])
    assert f"\n{dithers} dithers in {report['switches']} switches" in tally, (report, tally)
    chosen = {option["name"] for option in report["options"] if option["wins"]}
    assert chosen == set(re.findall(r"^  (\w+)", tally, re.MULTILINE)) and len(chosen) >= 10


def test_a_tournament_names_an_option_that_is_never_chosen():
    with copy_of_models() as models:
        edit(models / "veteran.json", r'"hide", "weight": [\d.]+', '"hide", "weight": 0')
        assert re.search("flee.*never chosen", run(ARENA, models / MODEL.name, "--matches", "1"))


def test_the_guide_adds_a_blueprint_that_soldiers_choose():
    with copy_of_models() as models:
        for path in models.iterdir():
            path.write_text(edited(f"models/{path.name}"), encoding="utf-8")
        tally = run(tap.BUILD_DIR / "tests/arena/extended", models / MODEL.name, "--matches", "1")
        assert float(re.search(r"aid +([\d.]+)%", tally)[1]) > 1, tally
        assert run(DEEM, "check", "--quiet", models / MODEL.name) == ""


def test_bad_arguments_and_rules_are_named():
    assert "--seed needs a whole number" in run(ARENA, MODEL, "--seed", "-1", status=2)
    assert "--red needs a value" in run(ARENA, MODEL, "--red", status=2)
    assert "--sample needs --record" in run(ARENA, MODEL, "--sample", "5", status=2)
    assert "Alfa Bravo" in run(ARENA, MODEL, "--watch", "Zulu", status=2)
    assert "vetran" in run(ARENA, MODEL, "--red", "vetran", status=1)
    with copy_of_models() as models:
        edit(models / "rules.json", r'"magazine": \d+', '"magazine": 0')
        assert '"magazine" as a number from 1' in run(ARENA, models / MODEL.name, status=1)


def test_a_frame_fills_80_by_24_and_no_color_is_heeded():
    for no_color in "", "1":
        with Terminal(MODEL, NO_COLOR=no_color) as terminal:
            frame = terminal.read_until(r"\x1b\[H.*\x1b\[H").split("\x1b[H")[1]
        assert ("38;5" in frame) == (not no_color)
        rows = re.sub(r"\x1b\[[\d;]*m", "", frame).split("\r\n")
        assert [len(row) for row in rows] == [80] * 24 and ">patrol(" in rows[3], rows


def test_the_terminal_is_restored_however_the_match_ends():
    for stop in signal.SIGINT, signal.SIGTERM:
        with Terminal(MODEL) as terminal:
            terminal.read_until("q quit")
            assert termios.tcgetattr(terminal.far) != terminal.modes
            terminal.process.send_signal(stop)
            terminal.require_restored(-stop)
    with copy_of_models() as models:
        edit(models / "rules.json", r'"match_seconds": \d+', '"match_seconds": 1')
        with Terminal(models / MODEL.name) as terminal:
            terminal.require_restored(0)


def test_a_fault_is_shown_while_play_goes_on_and_an_edit_takes_effect():
    with copy_of_models() as models, Terminal(models / MODEL.name, "--endless") as terminal:
        terminal.read_until("q quit")
        terminal.press("++")
        edit(models / "veteran.json", '"interval"', '"intervall"')
        terminal.read_until(r"veteran\.json:\d+:\d+:.*intervall")
        terminal.read_until(r"veteran [1-9][^H]*?\x1b.*intervall")
        edit(models / "veteran.json", '"name": "hold"', '"name": "lurk"')
        edit(models / "veteran.json", '"intervall"', '"interval"')
        terminal.read_until("lurk.*The model was reloaded")
        terminal.press("q")
        terminal.require_restored(0)


def test_a_sample_is_far_smaller_and_the_same_match():
    with tempfile.TemporaryDirectory() as folder:
        whole, sample = Path(folder, "whole.jsonl"), Path(folder, "sample.jsonl")
        assert run(ARENA, MODEL, "--record", whole) == run(
            ARENA, MODEL, "--record", sample, "--sample", "20")
        assert sample.stat().st_size < whole.stat().st_size / 3
        events = [[line for line in path.read_bytes().splitlines()[1:]
                   if not line.startswith(b'{"type":"decision"')] for path in (whole, sample)]
    assert events[0] == events[1]


def test_the_logic_calls_nothing_whose_last_bit_differs_between_machines():
    for path in MODEL.parents[1].glob("*.[ch]"):
        found = re.search(r"\b(a?(sin|cos|tan)[h2]?|exp2?|log(2|10)?|pow|hypot|cbrt|rand)f?\(",
                          path.read_text(encoding="utf-8"))
        assert not found, (path, found)


def test_live_play_takes_edits_with_no_terminal_and_ends_its_trace_when_stopped():
    with copy_of_models() as models:
        trace = models / "trace.jsonl"
        command = [ARENA, models / MODEL.name, "--live", "--endless", "--record", trace]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as game:
            try:
                while not trace.exists() and game.poll() is None:
                    select.select([], [], [], 0.02)
                edit(models / "veteran.json", r'"weight"', '"wait"')
                assert '"wait"' in game.stdout.readline()
                edit(models / "veteran.json", r'"wait"', '"weight"')
                assert game.stdout.readline() == "The model was reloaded.\n"
            finally:
                game.terminate()
                game.communicate()
        assert json.loads(trace.read_text().splitlines()[-1])["type"] == "stop"


tap.main(globals())
