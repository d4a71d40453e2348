"""Costs of the deem command that could grow faster than the work, each at two sizes.

usage: command_costs.py DEEM
"""
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def report_memory(deem, folder, profiles):
    """The peak MB of a report on profiles that inherit 4,096 options, or None if 1 GiB is short."""
    model = {"base": {"options": [{"name": f"o{i}", "behavior": "go"} for i in range(4096)]}}
    model.update({f"p{i}": {"extends": "base"} for i in range(1, profiles)})
    Path(folder, "model.json").write_text(json.dumps({"profiles": model}))
    child = subprocess.Popen([deem, "report", "model.json", "-o", os.devnull], cwd=folder,
                             stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                             preexec_fn=cap_memory)
    message = child.stderr.read().decode()
    _, status, usage = os.wait4(child.pid, 0)
    if status and "memory" not in message:
        sys.exit(f"deem report failed: {message[-500:]}")
    return None if status else usage.ru_maxrss * 1024 / 1e6


def closed_pipe_time(deem, folder, ticks):
    """The CPU ms of a run whose reader leaves after one line."""
    Path(folder, "model.json").write_text('{"profiles": {"p": {"options": [{"name": "go"}]}}}')
    Path(folder, "play.json").write_text(json.dumps({"profile": "p", "steps": [{"ticks": ticks}]}))
    # Python ignores SIGPIPE, and the child inherits that unless signals are restored.
    child = subprocess.Popen([deem, "run", "--json", "model.json", "play.json"], cwd=folder,
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                             restore_signals=False)
    if b'"tick"' not in child.stdout.readline():
        sys.exit("deem run printed no tick")
    child.stdout.close()
    _, _, usage = os.wait4(child.pid, 0)
    return (usage.ru_utime + usage.ru_stime) * 1e3


ROWS = [
    ("cost-report", report_memory, (32, 256), "profiles", "MB", 8),
    ("cost-closed-pipe", closed_pipe_time, (20000, 200000), "ticks", "ms", 1),
]


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name, measure, sizes, counted, unit, aim in ROWS:
        with tempfile.TemporaryDirectory() as folder:
            figures = [measure(Path(sys.argv[1]).resolve(), folder, size) for size in sizes]
        ratio = figures[1] / figures[0] if all(figures) else float("inf")
        shown = (f"{size}: " + ("over 1 GiB" if figure is None else f"{figure:.4g} {unit}")
                 for size, figure in zip(sizes, figures))
        print(f"{name} {ratio:.2f}  aim {aim}; {counted} {', '.join(shown)}", flush=True)


if __name__ == "__main__":
    main()
