"""What the command writes: it loses no file, and stops when nobody reads."""
import json
import os
import resource
import signal
import subprocess
import time

import tap
from harness import DEEM, ENVIRONMENT, HUNTER, Folder, contains, equal, hunt

LONG = {"profile": "hunter", "steps": [{**hunt(hare=4), "ticks": 1000000}]}
REPORT = "report", "model.json", "-o"
RECORD = "run", "model.json", "scenario.json", "-q", "--record"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.path.iterdir()}


def start(folder, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([DEEM, *arguments], cwd=folder.path, env=ENVIRONMENT, **options)


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def test_an_output_replaces_no_file_of_another_kind():
    with Folder({"include": ["part.json"]}) as folder:
        folder.write("part.json", HUNTER)
        folder.record([hunt(hare=4)])
        folder.deem(*REPORT, "page.html")
        folder.write("other.json", folder.read("scenario.json"))
        folder.write("index.html", "<!DOCTYPE html>\n<title>My game</title>")
        folder.write("notes", 'A trace begins {"deem_trace":1')
        folder.write("image", b"\0\1\2")
        (folder.path / "link").symlink_to("part.json")
        before = contents(folder)
        for name in "part.json", "other.json", "index.html", "notes", "image", "link":
            contains(folder.deem(*REPORT, name, status=2).err, name, "not a deem report")
            contains(folder.deem(*RECORD, name, status=2).err, name, "not a trace")
        folder.deem(*REPORT, "trace.jsonl", status=2)
        folder.deem(*RECORD, "page.html", status=2)
        folder.deem("run", "model.json", "--record", "other.json", "scenario.json", status=2)
        equal(contents(folder), before)


def test_an_output_replaces_an_empty_file_or_its_own_kind():
    with Folder() as folder:
        folder.record([hunt(hare=4)])
        for command in REPORT, RECORD:
            folder.deem(*command, "fresh")
            wanted = folder.read("fresh")
            for old in "", wanted[:500], wanted + "more", "\ufeff" + wanted.replace("\n", "\r\n"):
                folder.deem(*command, folder.write("old", old))
                equal(folder.read("old"), wanted)
            (folder.path / "fresh").unlink()
        equal(sorted(contents(folder)), ["model.json", "old", "scenario.json", "trace.jsonl"])


def test_a_replaced_file_keeps_its_permissions_and_the_link_to_it():
    with Folder() as folder:
        (folder.path / "pages").mkdir()
        (folder.path / "link").symlink_to("pages/" + "p" * 250)
        folder.deem(*REPORT, "link")
        page, = (folder.path / "pages").iterdir()
        wanted = page.read_bytes()
        page.write_bytes(wanted[:500])
        page.chmod(0o640)
        folder.deem(*REPORT, "link")
        assert (folder.path / "link").is_symlink()
        equal((page.read_bytes(), page.stat().st_mode & 0o777), (wanted, 0o640))


def test_pipes_and_devices_take_an_output():
    with Folder() as folder:
        equal(folder.record([hunt(hare=4)]), "trace.jsonl")
        equal(folder.deem(*RECORD, "/dev/stdout").out, folder.read("trace.jsonl"))
        contains(folder.deem(*REPORT, "/dev/stdout").out, "</html>")
        folder.deem(*REPORT, os.devnull)


def test_an_old_file_outlives_a_write_that_fails():
    with Folder() as folder:
        folder.record([{**hunt(hare=4), "ticks": 100}])
        folder.deem(*REPORT, "page.html")
        folder.write("empty", "")
        before = contents(folder)
        for command, own in (REPORT, "page.html"), (RECORD, "trace.jsonl"):
            for name in own, "empty", "new":
                with start(folder, *command, name,
                           preexec_fn=limit(resource.RLIMIT_FSIZE, 10000)) as process:
                    contains(process.stderr.read().decode(), f"cannot write all of {name}")
                equal(process.returncode, 1)
                equal(contents(folder), before)


def test_an_old_trace_outlives_an_interruption():
    with Folder() as folder:
        folder.record([hunt(hare=4)])
        folder.write("scenario.json", LONG)
        before = contents(folder)
        with start(folder, *RECORD, "trace.jsonl") as process:
            while process.poll() is None and len(os.listdir(folder.path)) == len(before):
                time.sleep(0.01)
            time.sleep(0.05)
            process.terminate()
        equal(process.returncode, -signal.SIGTERM)
        equal(contents(folder), before)


def with_no_reader(folder, *arguments, **options):
    """Starts the command with SIGPIPE ignored, as Python leaves it, and its output closed."""
    reader, writer = os.pipe()
    os.close(reader)
    process = start(folder, *arguments, stdout=writer, restore_signals=False, **options)
    os.close(writer)
    return process


def test_run_and_check_stop_when_their_reader_has_gone():
    with Folder() as folder:
        folder.record([hunt(hare=4)])
        # Reaching the last step, or the absent file, would draw a message.
        folder.write("scenario.json", {"profile": "hunter", "steps": [
            *(hunt(hare=far) for far in range(500)), {"expect": "never"}]})
        before = contents(folder)
        run = "run", "model.json", "scenario.json", "absent"
        for arguments in (run, (*run, "--json"), (*run, "--record", "trace.jsonl"),
                          ("check", *["model.json"] * 500, "absent")):
            with with_no_reader(folder, *arguments) as process:
                equal(process.stderr.read(),
                      b"deem: cannot write to standard output: Broken pipe\n")
            equal(process.returncode, 1)
        with with_no_reader(folder, *run, "-q", "--record", "/dev/stdout") as process:
            equal(process.stderr.read(), b"deem: cannot write all of /dev/stdout: Broken pipe\n")
        equal(contents(folder), before)


def test_replay_stops_when_its_reader_has_gone():
    with Folder() as folder:
        trace = folder.read(folder.record([{**hunt(hare=4), "ticks": 500}]))
        folder.write("trace.jsonl", trace + "reaching this line would draw a message\n")
        folder.write("model.json", json.dumps(HUNTER).replace("0.3", "9"))
        with with_no_reader(folder, "replay", "model.json", "trace.jsonl", "--json") as process:
            equal(process.stderr.read(), b"deem: cannot write to standard output: Broken pipe\n")
        equal(process.returncode, 1)


def test_a_report_at_the_limit_of_inherited_options_fits_in_a_gibibyte():
    cap = limit(resource.RLIMIT_AS, 1 << 30)
    options = [{"name": f"option_{number}", "behavior": "rest"} for number in range(4096)]
    profiles = {f"p{number}": {"extends": "base"} for number in range(255)}
    with Folder({"profiles": {"base": {"options": options}, **profiles}}) as folder:
        with start(folder, "--version", preexec_fn=cap) as process:
            process.communicate()
        if process.returncode != 0:
            raise tap.Skip("a sanitizer needs more address space than that")
        with start(folder, *REPORT, "page.html", preexec_fn=cap) as process:
            equal(process.stderr.read(), b"")
        equal(process.returncode, 0)
        assert len(folder.read("page.html")) < 10_000_000


tap.main(globals())
