"""The time from one step of a drag to its effect, beside `deem replay` on the same edit.

usage: dragging.py [NAME...], in a build folder

Each step moves the ends of ranges to new values. It is timed from sending that draft, as the page
does, to having both its description and its effect. Drawing is not counted. A second line,
NAME-browser, times a real drag in Chromium, from the pointer's event until the new count is drawn.
"""
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import tap
from harness import ARENA_MODEL, VALLEY, Folder
from studio_client import Studio

STEPS = 20
RANGE = re.compile(r'"range": \[([\d.]+), ([\d.]+)\]')


def copy_models(source, folder):
    shutil.copytree(source, folder.path, dirs_exist_ok=True, copy_function=shutil.copyfile)


def record_match(folder):
    copy_models(ARENA_MODEL.parent, folder)
    return "arena.json", "veteran.json", folder.fight()


def record_village(folder):
    copy_models(tap.SOURCE_DIR / "examples/colony/models", folder)
    subprocess.run([tap.BUILD_DIR / "examples/colony/colony", "village.json", "--record",
                    "trace.jsonl"], cwd=folder.path, stdout=subprocess.DEVNULL, check=True)
    return "village.json", "village.json", "trace.jsonl"


def record_long(folder):
    folder.write("model.json", VALLEY)
    return "model.json", "model.json", folder.playtest("full", 100, 1270)


ROWS = {"drag-match": record_match, "drag-village": record_village, "drag-long": record_long}

# The consideration whose range the browser drags.
GRIPPED = {"drag-match": ["veteran.json", "profiles", "veteran", "options", 7, "considerations", 0],
           "drag-village": ["village.json", "considerations", "hungry"],
           "drag-long": ["model.json", "considerations", "hungry"]}


def dragged(text, step):
    """The text with its ranges stretched a little further for each step."""
    stretch = 1 + step / 50
    return RANGE.sub(lambda found: f'"range": {[float(end) * stretch for end in found.groups()]}',
                     text)


def milliseconds_of(work):
    started = time.perf_counter()
    result = work()
    return (time.perf_counter() - started) * 1e3, result


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    found = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
    return f"; {int(found[1]) * 1024 / 1e6:.0f} MB" if found else ""


def time_in_browser(name, studio, folder):
    """Gives the rest of the line NAME-browser."""
    packages = tap.SOURCE_DIR / "node_modules"
    if not (packages / "playwright-core").exists():
        return f"not measured: run npm ci in {tap.SOURCE_DIR}"
    timer = folder.path / "time-drag.cjs"
    subprocess.run([tap.SOURCE_DIR / "tools/studio/page/node_modules/.bin/esbuild", "--bundle",
                    tap.SOURCE_DIR / "tests/studio/time-drag.ts", "--platform=node",
                    "--external:playwright-core", "--log-level=error", f"--outfile={timer}"],
                   check=True)
    place = urlencode({"view": "curves", "curve": json.dumps(GRIPPED[name])})
    run = subprocess.run(["node", timer, f"{studio.address}#{place}", str(STEPS)], text=True,
                         capture_output=True, env={**os.environ, "NODE_PATH": str(packages)})
    if "Put chromium on the PATH" in run.stderr:
        return "not measured: there is no Chromium"
    if run.returncode != 0:
        sys.exit(run.stderr)
    timed = json.loads(run.stdout)
    return (f"{statistics.median(timed['times']):.0f} ms  aim 100; slowest "
            f"{max(timed['times']):.0f} ms; the page's thread works {timed['busy']:.0f} ms a step")


def measure(name, folder, pool):
    model, tuned, trace = ROWS[name](folder)
    text = folder.read(tuned)
    with Studio(folder, model, trace) as studio:
        reading, _ = milliseconds_of(studio.read_all)

        def send(draft):
            loading = pool.submit(studio.call, "load", draft=draft)
            effect = studio.call("effect", draft=draft)
            assert loading.result()["description"]
            return effect

        steps = [milliseconds_of(lambda: send({tuned: dragged(text, step)}))
                 for step in range(1, STEPS + 1)]
        last = {tuned: dragged(text, STEPS + 1)}
        whole_time, whole = milliseconds_of(lambda: studio.whole_effect(draft=last))
        memory = peak_megabytes(studio.process)
        in_browser = time_in_browser(name, studio, folder)
    folder.write(tuned, last[tuned])
    replay_time, replayed = milliseconds_of(lambda: folder.deem("replay", model, trace, "--json"))
    if not 0 < whole["changed"] == len(replayed.json()):
        sys.exit(f"{name}: the studio and deem replay count different changes")
    times = [spent for spent, _ in steps]
    judged = statistics.median_low(effect["judged"] for _, effect in steps)
    print(f"{name} {statistics.median(times):.0f} ms  aim 100; slowest {max(times):.0f} ms; "
          f"{judged} of {whole['total']} decisions at once, all in {whole_time:.0f} ms; "
          f"deem replay {replay_time:.0f} ms; trace read in {reading:.0f} ms{memory}")
    print(f"{name}-browser {in_browser}", flush=True)


def main():
    if set(sys.argv[1:]) - set(ROWS):
        sys.exit(f"{__doc__}\nThe names are {', '.join(ROWS)}.")
    try:
        for name in sys.argv[1:] or ROWS:
            with Folder() as folder, ThreadPoolExecutor(1) as pool:
                measure(name, folder, pool)
    except tap.Skip as reason:
        print(f"drag: not measured, since {reason}")


if __name__ == "__main__":
    main()
