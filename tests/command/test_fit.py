"""deem fit."""
import json
import random
import re
import resource
import subprocess
from collections import Counter

import tap
from harness import DEEM, SCENARIOS, TERMINAL_ATTACK, VALLEY, Folder, contains, equal, inert

GUARD = """{ // The guard.
  "profiles": {"guard": {"options": [
    {"blueprint": "fight", "weight": 0.80, "failure_cooldown": 9,
     "considerations": [{"input": "context.distance", "range": [20, 0]}]},
    {"name": "flee", "behavior": {"decide": "gait"},
     "considerations": [{"name": "hurt", "input": "agent.health", "range": [1e2, 0]}]}]},
  "gait": {"options": [{"name": "run", "weight": 0.5}, {"name": "hop", "weight": 0.4}]}}
}
"""
RAT = {"fight": {"rat": {"distance": 10}, "wolf": {"distance": 15}}}
NIGHT = [{"agent": {"health": 70}, "contexts": RAT}, {"agent": {"health": 55}},
         {"agent": {"health": 10}}, {"agent": {"health": 100}, "contexts": {"fight": {}}}]


def mark(tick, want=None, **keys):
    return {"tick": tick, "agent": "1", **({"want": want} if want else {}), **keys}


def fit(folder, marks, *options, status=0):
    if isinstance(marks, list):
        marks = "".join(json.dumps(each) + "\n" for each in marks)
    folder.write("marks.jsonl", marks)
    return folder.deem("fit", "model.json", "trace.jsonl", "--marks", "marks.jsonl", *options,
                       status=status)


def guard(steps=NIGHT, model=GUARD, **keys):
    folder = Folder(model)
    folder.record(steps, profile="guard", **keys)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.path.iterdir()}


def test_an_edit_is_put_in_a_designers_words_and_nothing_is_written():
    with guard(NIGHT + NIGHT[:2]) as folder:
        output = fit(folder, [mark(2, "fight(rat)")], "--only", "fl?e")
        equal(output.out.split("\nOr:")[0],
              'model.json:6: flee, "hurt": range [100, 0] → [90, 0]. Meets 1 of 1 mark;'
              " 1 of 7 other decisions changes, flee → fight.\n")
        edits = fit(folder, [mark(2, "fight")], "--json")
        equal(len({json.dumps(each["changes"]) for each in edits.json()}), 3)
        equal(fit(folder, [mark(2, "fight")], "--json"), edits)
        contains(fit(folder, [mark(2, "flee")], "--write").out, "No edit is needed")
        equal(folder.read("model.json"), GUARD)


def test_marks_of_version_1_keep_their_meaning():
    with guard() as folder:
        marks = (SCENARIOS.parent / "marks_version1" / "marks.jsonl").read_text()
        best = fit(folder, marks, "--json").json()[0]
        equal((best["marks"], best["met"], best["moved"]), (5, 5, 2))
        assert {each["subject"] for each in best["changes"]} & {"run", "hop"}


def test_marks_are_read_however_they_were_saved():
    marks = [mark(2, "fight", description='a "}" é'), mark(3, "flee")]
    plain = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in marks)
    with guard() as folder:
        wanted = fit(folder, plain)
        for saved in (plain.replace("\n", "\r\n"), plain.replace("\n", "\r"), plain.strip(),
                      "\ufeff" + plain, plain.encode("utf-16"), plain.encode("utf-16-be"),
                      plain.replace("}\n", ",}, // so {\n\n") + "/* the\nend */",
                      json.dumps(marks, indent=2), plain.replace('"1"', "1")):
            equal(fit(folder, saved), wanted)


def test_a_faulty_mark_is_named_and_nothing_is_written():
    with guard() as folder:
        for bad, message in (
                (mark(9, "flee"), "no decision in tick 9; its last before that was in tick 4"),
                (mark(2, "flee", agent="7"), "agent 7 made no decision in trace 1"),
                (mark(1, "hop", inner="gait"), 'inner profile "gait" in tick 1'),
                (mark(2, "fight(rta)"), 'no candidate "fight(rta)"; did you mean "fight(rat)"?'),
                (mark(2, avoid="sing"), 'no candidate "sing"; it has fight(rat), fight(wolf)'),
                (mark(2, TERMINAL_ATTACK), "no candidate"),
                (mark(2, "flee", trace=2), "there is no trace 2"),
                (mark(2, "flee", trace="other.jsonl"), "was not given"),
                (mark(2), 'needs "want" or "avoid"'), (mark(2.5, "flee"), "a whole number"),
                ({"tick": 2, "want": "flee"}, 'needs its "agent"'),
                (mark(4, "flee", inner=""), '"inner" is empty'),
                ({**mark(2), "want": ""}, '"want" is empty'),
                ({"deem_marks": 1, **mark(2, "flee")}, "the header holds only"),
                (mark(2, wnat="flee"), '"want"'), ({"deem_marks": 2}, "too new")):
            errors = fit(folder, [mark(2, "fight"), bad], "--write", status=1).err
            contains(errors, "marks.jsonl:2:", message)
            inert(errors)
        contains(fit(folder, '{"tick": 2, "agent": "1", "wa', status=1).err, "marks.jsonl:1:")
        contains(fit(folder, "", status=1).err, "there are no marks")
        contains(fit(folder, [mark(2, "fight")], "--only", "x*", status=2).err, "--only x*")
        contains(folder.deem("fit", "model.json", status=2).err, "needs a trace")
        contains(folder.deem("fit", "model.json", "-", status=1).err, "is not a file")
        contains(folder.deem("fit", "model.json", "trace.jsonl", "marks.jsonl", status=1).err,
                 "give marks after --marks")
        equal(folder.read("model.json"), GUARD)
    with guard([NIGHT[0], NIGHT[3]]) as folder:
        contains(fit(folder, [mark(2, "fight")], status=1).err, 'no candidate "fight"')


def test_a_light_trace_is_refused():
    with Folder(VALLEY) as folder:
        folder.playtest("light", 2, 5)
        contains(fit(folder, [mark(1, "rest")], "--write", status=1).err, "the trace is not full")
        equal(folder.read("model.json"), VALLEY)


def test_marks_that_contradict_each_other_are_named_and_nothing_is_written():
    with guard(NIGHT + NIGHT[:2]) as folder:
        for other in (mark(2, "flee"), mark(2, avoid="fight"), mark(6, "flee")):
            errors = fit(folder, [mark(2, "fight"), other], "--write", status=3).err
            contains(errors, "at odds with the mark at marks.jsonl:", "nothing was written")
            equal(folder.read("model.json"), GUARD)


def test_a_mark_that_no_number_can_meet_has_its_reason_and_the_rest_are_met():
    steps = [NIGHT[0], {"illegal": ["fight(wolf)"]}, NIGHT[1]]
    with guard(steps, scripts={"fight": "F"}) as folder:
        marks = [mark(2, "fight(rat)"), mark(2, "hop", inner="gait")]
        contains(fit(folder, marks, status=3).err, "marks.jsonl:1:1:", "fight(rat) was resting")
        best = fit(folder, [mark(3, "fight(wolf)"), marks[1]], "--json", status=3).json()[0]
        equal((best["met"], best["unmet"][0]["reason"]), (1, "fight(wolf) was illegal"))
    with guard(model=GUARD.replace('"weight": 0.80', '"interrupt": "never"')) as folder:
        contains(fit(folder, [mark(3, "flee")], status=3).err, "could not be interrupted")


def shopping(option, golds):
    options = [{"name": "rest", "weight": 0.5}, {"name": "buy", **option}]
    return guard([{"agent": {"gold": gold}, "ticks": ticks} for gold, ticks in golds],
                 json.dumps({"profiles": {"guard": {"options": options}}}))


def test_a_gate_is_moved_between_two_marks_however_near_or_far_they_are():
    cases = ((50, 73, 74), (50, 66, 68), (10, 50, 60), (0, 50, 500), (1, 5e4, 6e4))
    for bound, poor, rich in cases:
        for options in ([], ["--only=buy"]):
            gate = {"require": [{"input": "agent.gold", "at_least": bound}]}
            with shopping(gate, [(poor, 1), (rich, 1)]) as folder:
                fit(folder, [mark(1, "rest"), mark(2, "buy")], "--write", *options)
                rest, buy = json.loads(folder.read("model.json"))["profiles"]["guard"]["options"]
                equal(rest["weight"], 0.5)
                assert poor < buy["require"][0]["at_least"] <= rich, buy


def test_one_unmet_mark_is_found_among_thousands_that_are_met():
    scored = {"considerations": [{"input": "agent.gold", "range": [0, 100]}]}
    with shopping(scored, [(10, 6000), (45, 1)]) as folder:
        marks = [mark(tick, "rest") for tick in range(1, 6001)] + [mark(6001, "buy")]
        equal(fit(folder, marks, "--json").json()[0]["met"], 6001)


def test_the_last_mark_that_the_game_put_on_a_decision_counts():
    with guard() as folder:
        lines = folder.read("trace.jsonl").splitlines(keepends=True)
        at = next(i for i, line in enumerate(lines) if '"decision","tick":3' in line)
        lines[at:at] = [json.dumps({"type": "mark", **mark(2, want)}) + "\n"
                        for want in ("flee", "fight")]
        folder.write("trace.jsonl", "".join(lines))
        best = folder.deem("fit", "model.json", "trace.jsonl", "--json").json()[0]
        equal((best["marks"], best["met"], best["moved"]), (1, 1, 1))


def test_a_scenario_is_fitted_until_playing_it_passes():
    """Once the first step is right, persistence works against the second."""
    steps = [{**NIGHT[0], **NIGHT[1], "expect": "fight(rat)", "ticks": 3},
             {"agent": {"health": 35}, "expect": "flee"}]
    with Folder(GUARD.replace('"guard": {', '"guard": {"persistence": 1, ')) as folder:
        folder.play(steps, profile="guard", status=1)
        contains(folder.deem("fit", "model.json", "--scenario", "scenario.json", "--write").out,
                 "Meets 2 of 2 marks.")
        folder.play(steps, profile="guard")


def test_a_shared_number_moves_for_all_but_an_equal_one_does_not():
    def model(curve):
        return {"curves": {"c": {"type": "constant", "value": 0.5}}, "profiles": {"guard": {
            "options": [{"name": "rest", "weight": 0.6}] + [
                {"name": name, "require": [{"input": f"agent.{name}"}],
                 "considerations": [{"input": "time.alive", "curve": curve}]} for name in "ab"]}}}
    steps = [{"agent": {"a": 1, "b": 0}}, {"agent": {"a": 0, "b": 1}}]
    for curve, only, changed in (("c", "c", 1), ({"type": "constant", "value": 0.5}, "a", 0)):
        with guard(steps, model(curve)) as folder:
            equal(fit(folder, [mark(1, "a")], "--only", only, "--json").json()[0]["changed"],
                  changed)


MAIN = """// é 𝄞 0.25\r\n{"include": ["part.json"], "profiles": {"guard": {"options": [\r
\t{"name": "flee", "weight" : 0.25 /* 0.25 */, "behavior": {"decide": "gait"}},\r
\t{"name": "rest", "weight": 0.5},]}}}"""
PART = """{"profiles": {"gait": {"options": [{"name": "run"}, // é\r
  {"name": "hop", "weight": "= ('\\u00e9𝄞' == 'é') + 0.75"}]}}}\r\n"""
BOTH = [mark(1, "hop", inner="gait"), mark(1, "rest")]


def two_files(encoding="utf-8", padding=""):
    folder = Folder(MAIN.replace("0.5}", "0.125}").encode(encoding))
    folder.write("part.json", (PART + padding).encode(encoding))
    folder.record([{}], profile="guard")
    return folder


def test_writing_changes_those_numbers_and_not_one_byte_more():
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        with two_files(encoding) as folder:
            (folder.path / "part.json").chmod(0o640)
            best = fit(folder, BOTH, "--only=rest", "--only=hop", "--write", "--json").json()[0]
            new = {each["subject"]: each["to"] for each in best["changes"]}
            after = contents(folder)
            equal(after["model.json"], MAIN.replace("0.5}", f"{new['rest']}}}").encode(encoding))
            equal(after["part.json"], PART.replace("0.75", new["hop"].split()[-1]).encode(encoding))
            equal((folder.path / "part.json").stat().st_mode & 0o777, 0o640)
            equal(len(after), 5)
            contains(fit(folder, BOTH).out, "No edit is needed")


def test_a_failure_in_the_middle_of_writing_leaves_every_file_as_it_was():
    with two_files(padding=" " * 9000) as folder:
        fit(folder, BOTH)
        before = contents(folder)
        done = subprocess.run(
            [DEEM, "fit", "model.json", "trace.jsonl", "--marks", "marks.jsonl", "--write"],
            cwd=folder.path, capture_output=True, check=False, encoding="utf-8",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
        equal(done.returncode, 1)
        contains(done.stderr, "cannot write all of part.json")
        equal(contents(folder), before)


def random_option(chance, name):
    def number(low, high):
        return round(chance.uniform(low, high), 2)

    def consideration():
        return {"input": chance.choice(["agent.a", "agent.b", "context.c", "mixed",
                                        f"= agent.a * {number(0.3, 1)}"]),
                "range": chance.sample([number(-3, 2), number(8, 13)], 2), "default": 5,
                **chance.choice([{}, {"curve": "bend"}, {"curve": {
                    "type": "piecewise", "points": [[0, 0.2], [number(0.2, 0.8), 0.6], [1, 1]]}}])}
    extras = {
        "require": [{"input": "agent.b", "at_least": number(1, 5),
                     "only_to_start": chance.random() < 0.5}],
        "rank": chance.choice([1, f"= agent.a > {number(5, 9)}"]), "persistence": number(0, 1),
        "interrupt": "higher_rank", "commit": True, "resume": 3, "resume_bonus": 0.5,
        "cooldown": 2, "combine": chance.choice(["mean", "compensated", "min"])}
    return {"name": name, "blueprint": "thing", "behavior": "work",
            "weight": chance.choice([number(0.5, 2), f"= {number(0.3, 1)} + agent.b / 10"]),
            "considerations": [consideration(), chance.choice([consideration(), "shared", {
                "combine": "sum", "considerations": [consideration(), "shared"]}])],
            **{key: value for key, value in extras.items() if chance.random() < 0.25}}


def random_model(chance):
    """Each key stands on one line, with all its numbers."""
    outer = [random_option(chance, f"o{i}") for i in range(4)]
    outer[0]["behavior"] = outer[1]["behavior"] = {"decide": "inner", "reactive": True}
    drawn = {"select": "weighted", "cutoff": 0.6} if chance.random() < 0.3 else {}
    text = json.dumps({
        "inputs": {"mixed": "= 0.5 * agent.a + 0.4 * otherwise(context.c, 3)"},
        "curves": {"bend": {"type": "polynomial", "exponent": 2}},
        "considerations": {"shared": {"considerations": [
            {"input": "context.c", "range": [-2, 12]}, {"input": "agent.b", "range": [-5, 9]}]}},
        "profiles": {"base": {"persistence": 0.2, "options": outer[:2]},
                     "guard": {"extends": "base", "threshold": 0.02, "options": outer[2:], **drawn},
                     "inner": {"options": [random_option(chance, f"i{i}") for i in range(3)]}}},
        indent=1)
    return re.sub(r"\[[-\d.,\s]+\]", lambda found: json.dumps(json.loads(found[0])), text)


def random_steps(chance):
    return [{"agent": {key: chance.uniform(0, 10) for key in "ab"},
             "contexts": {"thing": {name: {"c": chance.uniform(0, 10)}
                                    for name in chance.sample("xyz", 2)}}} for _ in range(40)]


def with_changes(text, changes):
    lines = text.split("\n")
    for change in changes:
        line = lines[change["line"] - 1]
        found = re.fullmatch(r'(\s*(?:"\w+": )?)(.*?)(,?)', line)
        equal(json.loads(found[2]), change["from"])
        lines[change["line"] - 1] = found[1] + json.dumps(change["to"]) + found[3]
    return "\n".join(lines)


def replayed(folder, text):
    folder.write("edited.json", text)
    return folder.deem("replay", "edited.json", "trace.jsonl", "--json").json()


def place(line):
    """Of a change, or of a line of the trace."""
    return line["tick"], bool(line.get("inner") or line.get("type") == "inner_decision")


def check_counts(folder, text, edit, wanted, recorded):
    changes = replayed(folder, with_changes(text, edit["changes"]))
    now = {place(line): line["choice"] and line["choice"][2] for line in recorded}
    now.update({place(change): change["now"] for change in changes})
    others = [change for change in changes if place(change) not in wanted]
    kinds = Counter(tuple(change[side] and change[side].split("(")[0] for side in ("was", "now"))
                    for change in others)
    equal((edit["marks"], edit["met"], edit["others"], edit["changed"]),
          (len(wanted), sum(now[key] == label for key, label in wanted.items()),
           len(recorded) - len(wanted), len(others)))
    equal({(kind["was"], kind["now"]): kind["count"] for kind in edit["kinds"]}, dict(kinds))


def marks_for(wanted):
    return [{"tick": tick, "agent": 1, "want": label, "inner": "inner" if inner else None}
            for (tick, inner), label in wanted.items()]


def test_each_reported_count_is_that_of_a_real_replay():
    keys, fitted, inner = set(), 0, 0
    for seed in range(16):
        chance = random.Random(seed)
        text = random_model(chance)
        with guard(random_steps(chance), text, seed=seed, scripts={"work": "RRRRS"}) as folder:
            recorded = (folder.lines("trace.jsonl", "decision") +
                        folder.lines("trace.jsonl", "inner_decision"))
            counts = Counter(map(place, recorded))
            hidden = text
            for found in chance.sample(list(re.finditer(r"(?<=\d\.)\d", text)), 20):
                hidden = hidden[:found.start()] + chance.choice("2468") + hidden[found.end():]
                changes = [each for each in replayed(folder, hidden) if counts[place(each)] == 1]
                if len(changes) >= 3:
                    break
            wanted = {place(each): each["now"] for each in changes[:3]}
            for edit in fit(folder, marks_for(wanted), "--json").json() if wanted else []:
                check_counts(folder, text, edit, wanted, recorded)
                keys |= {each["key"] for each in edit["changes"]}
                fitted += 1
                inner += any(is_inner for _, is_inner in wanted)

            # The search judges in columns. If those disagreed with replay, it would move something.
            chosen = {place(line): line["choice"] and line["choice"][2] for line in recorded
                      if counts[place(line)] == 1}
            equal(fit(folder, marks_for(chosen), "--json").json()[0]["changes"], [])
    assert fitted >= 16 and inner > 0, (fitted, inner)
    assert keys >= {"weight", "range", "input"}, keys


def test_every_kind_of_number_can_move():
    def given(curve):
        return {"considerations": [{"input": "agent.x", "curve": curve}]}
    for key, option in (
            ("at_least", {"require": [{"input": "agent.x", "at_least": 0.7}]}),
            ("at_most", {"require": [{"input": "agent.x", "at_most": 0.1}]}),
            ("rank", {"rank": "= -(agent.x < 0.9)"}), ("input", {"require": [
                {"input": "= agent.x > 0.5"}]}),
            ("x_shift", given({"type": "logistic", "x_shift": 0.2})),
            ("point", given({"type": "piecewise", "points": [[0, 0], [0.9, 1]]})),
            ("persistence", {"persistence": 0, "considerations": [{"input": "agent.x"}]})):
        model = {"profiles": {"guard": {"options": [
            {"name": "rest", "weight": 0.5}, {"name": "go", **option}]}}}
        with guard([{"agent": {"x": 1}}, {"agent": {"x": 0.4}}], model) as folder:
            best = fit(folder, [mark(2, "go")], "--only", "go", "--json").json()[0]
            equal([each["key"] for each in best["changes"]], [key])


tap.main(globals())
