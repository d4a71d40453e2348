"""deem studio: reading, loading and saving a model's files, and playing its scenarios."""
import json
import os
import random
import resource

import tap
from harness import HUNTER, Folder, close, contains, equal, hunt
from studio_client import Studio

TEXT = '// Café 𝄞\n{\n  "profiles": {"p": {"options": [\n {"name": "go", "weight": 1}\n  ]}}\n}\n'
HUNT = {"profile": "hunter", "steps": [{**hunt(hare=4), "expect": "hunt(hare)"},
                                       {**hunt(hare=39), "ticks": 2, "expect": "rest"}]}


def with_rest(weight):
    return json.dumps(HUNTER).replace('"weight": 0.3', f'"weight": {weight}')


def test_a_draft_is_loaded_in_place_of_the_disk_and_its_faults_are_those_of_check():
    with Folder({"include": ["part.json"]}) as folder:
        folder.write("part.json", HUNTER)
        with Studio(folder) as studio:
            opening = studio.call("open")
            equal([file["path"] for file in opening["files"]], ["model.json", "part.json"])
            equal(opening["folder"], str(folder.path.resolve()))
            loaded = studio.call("load", draft={"part.json": with_rest(0.5)})
            equal(loaded["description"]["profiles"][0]["options"][1]["weight"], 0.5)
            equal(loaded["names"]["blueprints"], ["hunt"])
            for text, status in [(with_rest('"heavy"'), 1), ("{\n  [", 1), (with_rest(0), 0)]:
                loaded = studio.call("load", draft={"part.json": text})
                equal(loaded["description"] is None, status == 1)
                folder.write("part.json", text)
                lines = [f'{each["file"]}:{each["line"]}:{each["column"]}: '
                         f'{"warning: " * each["warning"]}{each["message"]}'
                         for each in loaded["faults"]]
                assert lines
                checked = folder.deem("check", "-q", "model.json", status=status)
                equal(lines, checked.err.splitlines())


def test_a_broken_model_opens_and_can_be_mended():
    with Folder("{") as folder, Studio(folder) as studio:
        equal(studio.call("open")["files"][0]["text"], "{")
        contains(studio.fail("faulty", "scenarios"), "model.json, line 1")
        studio.save("model.json", "{}")
        equal(studio.call("load")["faults"], [])


def test_a_model_and_its_includes_can_be_made_from_nothing():
    with Folder() as folder, Studio(folder, "new.json") as studio:
        equal(studio.call("open")["files"],
              [{"path": "new.json", "text": "", "version": None, "problem": None}])
        equal(studio.call("load")["description"]["profiles"], [])
        draft = {"new.json": '{"include": ["parts/a.json"]}', "parts/a.json": TEXT}
        equal(studio.call("load", draft=draft)["files"], list(draft))
        studio.call("save", files=[studio.to_save(*file) for file in draft.items()])
        folder.deem("check", "new.json")


def test_a_save_keeps_the_encoding_the_mark_and_the_line_ends():
    with Folder() as folder, Studio(folder) as studio:
        def edit(text):
            return text.replace(": 1}", ': 2},\n{"name": "é𝄞"}')
        for encoding, mark in [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"),
                               ("utf-16-be", "\ufeff"), ("utf-16-le", ""), ("utf-16-be", "")]:
            for end in ["\n", "\r\n", "\r"]:
                folder.write("model.json", (mark + TEXT.replace("\n", end)).encode(encoding))
                equal(studio.call("read", path="model.json")["text"], TEXT)
                equal(studio.save("model.json", edit(TEXT))["text"], edit(TEXT))
                equal((folder.path / "model.json").read_bytes(),
                      (mark + edit(TEXT).replace("\n", end)).encode(encoding))


def test_in_a_file_of_mixed_line_ends_each_line_that_stays_keeps_its_own():
    chance = random.Random(1)
    with Folder() as folder, Studio(folder) as studio:
        for _ in range(40):
            old = [f"// {number}" + chance.choice(["\n", "\r\n"]) for number in range(12)]
            kept = [line for line in old if chance.random() < 0.8]
            new = [line.rstrip() + "\n" for line in kept]
            for _ in range(chance.randrange(4)):
                new.insert(chance.randrange(len(new) + 1), "// new\n")
            folder.write("model.json", "".join(old))
            studio.save("model.json", "".join(new))
            saved = folder.read("model.json").splitlines(True)
            equal([line for line in saved if "new" not in line], kept)


def test_a_save_follows_a_symbolic_link_and_never_writes_in_place():
    for link, other_text in [(os.symlink, "{}"), (os.link, TEXT)]:
        with Folder(TEXT) as folder:
            link(folder.path / "model.json", folder.path / "linked.json")
            with Studio(folder, "linked.json") as studio, \
                    open(folder.path / "linked.json", encoding="utf-8") as reader:
                studio.save("linked.json", "{}")
                equal(reader.read(), TEXT)
            equal((folder.read("linked.json"), folder.read("model.json")), ("{}", other_text))
            equal(sorted(os.listdir(folder.path)), ["linked.json", "model.json"])


def test_two_texts_for_one_file_are_refused():
    with Folder({"include": ["a.json", "b.json"]}) as folder:
        os.symlink(folder.write("a.json", "{}"), folder.path / "b.json")
        with Studio(folder) as studio:
            files = [studio.to_save("a.json", TEXT), studio.to_save("b.json", "{ }")]
            contains(studio.fail("unwritable", "save", files=files), "a.json and b.json are one")
        equal((folder.read("a.json"), len(os.listdir(folder.path))), ("{}", 3))


def test_bytes_that_a_save_would_lose_are_not_saved_over():
    with Folder() as folder, Studio(folder) as studio:
        for content in [b"// caf\xe9\n{}", b"{}  \0 x", "{}".encode("utf-32"),
                        "{} // \ud800.".encode("utf-16", "surrogatepass"),
                        "{}".encode("utf-16") + b" "]:
            folder.write("model.json", content)
            contains(studio.call("read", path="model.json")["problem"], "UTF-8")
            assert studio.call("load")["faults"]
            studio.fail("unwritable", "save", files=[studio.to_save("model.json", "{}")])
            equal((folder.path / "model.json").read_bytes(), content)


def test_a_file_changed_outside_shows_in_the_status_and_is_not_overwritten():
    with Folder({"include": ["part.json"]}) as folder:
        folder.write("part.json", "{}")
        with Studio(folder) as studio:
            files = [studio.to_save("model.json", "{}"), studio.to_save("part.json", TEXT)]
            folder.write("part.json", "[]")
            version = studio.call("status")["files"]["part.json"]
            assert version != files[1]["base"]
            contains(studio.fail("conflict", "save", files=files), "part.json has been changed")
            contains(folder.read("model.json"), "include")
            saved = studio.call("save", files=[{**files[1], "base": version}])["files"][0]
            equal(studio.call("status")["files"]["part.json"], saved["version"])
            os.remove(folder.path / "part.json")
            contains(studio.fail("conflict", "save", files=files), "removed")


def test_a_read_only_file_is_named_and_nothing_is_written():
    with Folder({"include": ["part.json"]}) as folder:
        os.chmod(folder.path / folder.write("part.json", "{}"), 0o444)
        with Studio(folder) as studio:
            contains(studio.call("open")["files"][1]["problem"], "part.json is read-only")
            files = [studio.to_save("model.json", TEXT), studio.to_save("part.json", TEXT)]
            contains(studio.fail("unwritable", "save", files=files), "part.json is read-only")
            equal((folder.read("part.json"), "include" in folder.read("model.json")), ("{}", True))
            os.chmod(folder.path / "part.json", 0o640)
            studio.call("save", files=files)
            equal(os.stat(folder.path / "part.json").st_mode & 0o777, 0o640)


def test_a_disk_with_no_room_leaves_every_file_whole_and_the_work_in_memory():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    with Folder({"include": ["part.json"]}) as folder:
        folder.write("part.json", "{}")
        with Studio(folder, prepare=limit_files) as studio:
            long = "{}" + " " * 5000
            files = [studio.to_save("model.json", TEXT), studio.to_save("part.json", long)]
            contains(studio.fail("unwritable", "save", files=files), "write all of part.json")
            equal((folder.read("part.json"), "include" in folder.read("model.json")), ("{}", True))
            equal(sorted(os.listdir(folder.path)), ["model.json", "part.json"])
            studio.fail("unwritable", "keep", work=long)
            equal(studio.call("open")["work"], long)


def test_unsaved_work_outlasts_the_server_and_belongs_to_one_model():
    with Folder() as folder:
        with Studio(folder) as studio:
            studio.call("keep", work=TEXT)
        equal(os.stat(folder.path / ".state" / "deem").st_mode & 0o777, 0o700)
        with Studio(folder, "other.json") as studio:
            equal(studio.call("open")["work"], None)
        with Studio(folder, str(folder.path / "model.json")) as studio:
            equal(studio.call("open")["work"], TEXT)
            studio.call("keep", work=None)
            equal(studio.call("open")["work"], None)


def test_two_studios_on_one_model_keep_their_work_apart_and_neither_saves_over_the_other():
    with Folder() as folder:
        with Studio(folder) as first, Studio(folder) as second:
            first.call("keep", work="first")
            equal(second.call("open")["work"], None)
            second.call("keep", work="second")
            late = second.to_save("model.json", "{}")
            first.save("model.json", TEXT)
            second.fail("conflict", "save", files=[late])
        contains(second.messages, "Another studio has this model open")
        for work in ["first", "second", None]:
            with Studio(folder) as studio:
                equal(studio.call("open")["work"], work)
                studio.call("keep", work=None)


def test_a_pipe_among_the_includes_is_named_and_not_waited_for():
    with Folder({"include": ["pipe.json"]}) as folder:
        os.mkfifo(folder.path / "pipe.json")
        with Studio(folder) as studio:
            contains(studio.call("load")["faults"][0]["message"], "not an ordinary file")


def test_curves_are_sampled_as_deem_curve_gives_them():
    curves = {"line": {"type": "linear"}, "near": HUNTER["curves"]["near"], "deem/logistic": None}
    with Folder({"curves": {name: curve for name, curve in curves.items() if curve}}) as folder, \
            Studio(folder) as studio:
        asked = [curve or name for name, curve in curves.items()]
        *sound, wrong, unknown, no_curve = studio.call(
            "curves", curves=asked + [{"type": "wavy"}, "deem/none", None])["curves"]
        for name, sampled in zip(curves, sound):
            xs, ys = zip(*sampled["samples"])
            for y, wanted in zip(ys, folder.deem("curve", "model.json", name, *xs).json()):
                close(y, wanted, 1e-7)
        contains(wrong["fault"], "wavy")
        contains(unknown["fault"], "deem/none")
        assert no_curve["fault"] and no_curve["samples"] is None


def test_a_scenario_is_played_under_the_draft_as_deem_run_plays_it():
    with Folder() as folder, Studio(folder) as studio:
        played = studio.call("play", scenario=json.dumps(HUNT))
        equal(played["faults"], [])
        ticks = folder.play(HUNT["steps"], "--json").json()
        equal(len(played["ticks"]), len(ticks))
        for ours, theirs in zip(played["ticks"], ticks):
            decision = ours["decision"]
            equal((ours["acted"], ours["met"], decision["choice"][2], decision["flips"]),
                  (theirs["acted"], True, theirs["acted"], theirs["flips"]))
            for candidate, wanted in zip(decision["candidates"], theirs["candidates"]):
                close(candidate[4], wanted["score"], 1e-7)
        lazy = studio.call("play", draft={"model.json": with_rest(5)}, scenario=json.dumps(HUNT))
        contains(lazy["faults"][0]["message"], "expected hunt(hare), but rest acted")
        faulty = studio.call("play", scenario='{"profile": "hunted", "steps": [{}]}')
        equal((faulty["ticks"], faulty["faults"][0]["line"]), ([], 1))


def test_a_long_scenario_shows_200_ticks_and_checks_them_all():
    steps = [{**hunt(), "ticks": 300}, {"expect": "hunt"}]
    with Folder() as folder, Studio(folder) as studio:
        played = studio.call("play", scenario=json.dumps({"profile": "hunter", "steps": steps}))
        equal(len(played["ticks"]), 200)
        contains(played["faults"][0]["message"], "tick 301")


def test_scenarios_are_found_saved_and_checked():
    with Folder() as folder, Studio(folder) as studio:
        versions = {studio.call("status")["scenarios_version"]}
        folder.write("settings.json", {})
        folder.write("broken.json", '{"steps": [')
        studio.save("scenarios/hunt.json", json.dumps(HUNT))
        versions.add(studio.call("status")["scenarios_version"])
        equal(len(versions), 2)
        for draft, met in [({}, 2), ({"model.json": with_rest(5)}, 1)]:
            equal([(each["path"], each["passed"], each["expectations"], each["met"])
                   for each in studio.call("scenarios", draft=draft)["scenarios"]],
                  [("broken.json", False, 0, 0), ("scenarios/hunt.json", met == 2, 2, met)])
        fitted = studio.fit(draft={"model.json": with_rest(5)}, scenarios=["scenarios/hunt.json"])
        results = studio.call("scenarios", draft=fitted["edits"][0]["files"])["scenarios"]
        assert results[1]["passed"]


tap.main(globals())
