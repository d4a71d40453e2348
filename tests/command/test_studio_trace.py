"""deem studio: following a trace, and judging, marking and fitting its decisions."""
import json
import os
import random
import re
import shutil
import signal
from collections import Counter

import tap
from harness import (ARENA_MODEL, HUNTER, KITCHEN, VALLEY, Folder, close, contains, cook_a_meal,
                     equal, hunt)
from studio_client import Studio

KINDS = {"decision", "inner_decision", "query"}
HUNTS = [hunt(hare=far) for far in range(0, 40, 2)]
MARKS = "trace.marks.jsonl"


def lines_of(folder):
    return [json.loads(line) for line in folder.read("trace.jsonl").splitlines()]


def decisions_of(folder):
    return [line for line in lines_of(folder) if line.get("type") in KINDS]


def edited(old, new):
    text = json.dumps(HUNTER, indent=1)
    assert old in text
    return {"model.json": text.replace(old, new)}


LAZY = edited('"weight": 0.3', '"weight": 0.5')


def append(folder, text):
    with open(folder.path / "trace.jsonl", "a", encoding="utf-8") as trace:
        trace.write(text)


def report_of(folder, model):
    folder.deem("report", model, "trace.jsonl", "-o", "page.html")
    page = folder.read("page.html")
    return json.JSONDecoder().raw_decode(page[page.index('{"version"'):])[0]["trace"]


def replayed(folder, model, draft):
    for path, text in draft.items():
        folder.write(path, text)
    return [(each["tick"], str(each["agent"]), each["was"], each["now"])
            for each in folder.deem("replay", model, "trace.jsonl", "--json").json()]


def changes_of(effect):
    return [(each["tick"], each["agent"], each["was"], each["now"]) for each in effect["changes"]]


def test_the_effect_on_a_match_is_what_deem_replay_finds():
    with Folder() as folder:
        shutil.copytree(ARENA_MODEL.parent, folder.path, dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        with Studio(folder, "arena.json", folder.fight("--frame", "200")) as studio:
            total = studio.read_all()["decisions"]
            equal((studio.whole_effect()["changed"], total), (0, len(decisions_of(folder))))
            veteran = folder.read("veteran.json")
            draft = {"veteran.json": re.sub(r'("range": \[\d+, [1-9]\d*)', r"\g<1>1", veteran)}
            effect = studio.whole_effect(draft=draft, limit=total)
            wanted = replayed(folder, "arena.json", draft)
            assert len(wanted) > 20
            equal(changes_of(effect), wanted)
            equal({effect["changed"], effect["listed"], sum(effect["slices"]),
                   sum(kind["count"] for kind in effect["kinds"])}, {len(wanted)})
            equal((effect["total"], effect["judged"]), (total, total))
            kind = effect["kinds"][0]
            contains(folder.deem("replay", "arena.json", "trace.jsonl").out.split("\n\n")[1],
                     f'{kind["count"]} of', f'{kind["was"]} → {kind["now"]}')
            equal(len(studio.whole_effect(only=kind, limit=total)["changes"]), kind["count"])
            equal(changes_of(studio.whole_effect(skip=3, limit=5)), wanted[3:8])
            since = effect["changes"][10]["index"]
            later = studio.whole_effect(since=since, limit=total)
            equal((changes_of(later), later["total"]), (wanted[10:], total - since))


def test_in_a_run_of_edits_each_effect_is_what_deem_replay_finds():
    """Each draft borrows from the one before, in the profiles that it does not touch."""
    chance = random.Random(3)
    with Folder(VALLEY) as folder, \
            Studio(folder, "model.json", folder.playtest("full", 6, 60)) as studio:
        total = studio.read_all()["decisions"]
        counts = set()
        numbers = list(re.finditer(r"(?<=[ \[])\d+(\.\d+)?", VALLEY))
        chance.shuffle(numbers)
        for number in numbers:
            text = f"{VALLEY[:number.start()]}{float(number[0]) / 4 or 0.5}{VALLEY[number.end():]}"
            draft = {"model.json": text}
            if studio.call("load", draft=draft)["description"]:
                effect = studio.whole_effect(draft=draft, limit=total)
                equal(changes_of(effect), replayed(folder, "model.json", draft))
                counts.add(effect["changed"])
        assert 0 in counts and len(counts) > 8, counts


def test_an_answer_from_a_sample_says_so_and_is_part_of_the_whole():
    with Folder(VALLEY) as folder:
        with Studio(folder, "model.json", folder.playtest("full", 100, 200)) as studio:
            total = studio.read_all()["decisions"]
            draft = {"model.json": VALLEY.replace('"range": [0, ', '"range": [9, ')}
            first = studio.call("effect", draft=draft, limit=total)
            whole = studio.whole_effect(draft=draft, limit=total)
            equal(first["sampled"], first["judged"] < total)
            assert set(changes_of(first)) <= set(changes_of(whole))
            equal(changes_of(whole), replayed(folder, "model.json", draft))
            assert whole["changed"] > 0
            assert studio.call("histogram", input="agent.hunger")["sampled"]


def test_what_the_trace_lacks_is_named():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        draft = edited("context.distance", "context.size")
        equal(studio.whole_effect(draft=draft)["unrecorded"], ["context.size"])
        equal(studio.call("histogram", draft=draft, input="context.size")["unread"], len(HUNTS))


def test_a_histogram_has_what_an_input_or_a_new_formula_came_to():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        for factor, name in [(1, "context.distance"), (2, "=context.distance * 2"),
                             (3, "=context.distance * 3")]:
            draft = edited("context.distance", name)
            found = studio.call("histogram", draft=draft, input=name, profile="hunter")
            equal(found, {"buckets": [[far * factor] * 2 + [1] for far in range(0, 40, 2)],
                          "count": len(HUNTS), "unread": 0, "sampled": False})
            equal(studio.call("histogram", draft=draft, input=name, option="rest")["count"], 0)
        for default in [5, 6]:
            draft = edited('"default": 5', f'"default": {default}')
            equal(studio.call("histogram", draft=draft, input="agent.energy")["buckets"],
                  [[default, default, len(HUNTS)]])


def test_a_decision_has_its_old_and_new_scores_and_answers_what_if():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        line = decisions_of(folder)[10]
        detail = studio.call("decision", at={"agent": line["agent"], "tick": line["tick"]})
        equal((detail["index"], detail["previous"], detail["next"]), (10, 9, 11))
        equal((detail["recorded"], detail["now"]["candidates"], detail["now"]["changed"]),
              (line, line["candidates"], False))
        equal(detail["now"]["layout"]["options"], detail["layout"]["options"])
        lazy = studio.call("decision", at=10, draft=LAZY, flips=True)["now"]
        equal((lazy["choice"][2], lazy["changed"]), ("rest", True))
        equal(lazy["flips"][0]["input"], "context.distance")
        line["state"]["contexts"]["hunt"][0]["values"]["distance"] = 10
        near = studio.call("decision", at=10, draft=LAZY, state=line["state"])["now"]
        equal(near["choice"][2], "hunt(hare)")
        close(near["candidates"][0][5], 0.75)
        equal(studio.call("decision", at=10, draft={"model.json": "{"})["now"], None)
        equal(studio.call("decision", at=10, draft={"model.json": "{}"})["now"]["choice"], None)
        contains(studio.fail("bad_request", "decision", at=10, state={}), "random")
        studio.fail("not_found", "decision", at=len(HUNTS))
        equal(studio.call("status")["trace"]["problem"], None)


def test_agents_their_moments_and_the_timeline_agree_with_the_report():
    with Folder() as folder, \
            Studio(folder, str(ARENA_MODEL), folder.fight("--frame", "120")) as studio:
        studio.read_all()
        report = report_of(folder, str(ARENA_MODEL))
        outline = studio.call("summary")["trace"]
        equal(outline["paces"], report["paces"])
        equal([(each["id"], each["spans"]) for each in outline["timelines"]],
              [(each["id"], each["spans"]) for each in report["timelines"]])
        agents = {each["id"]: each for each in studio.call("agents")["agents"]}
        equal({key: each["name"] for key, each in agents.items()},
              {each["id"]: each["name"] for each in report["timelines"]})
        equal(+Counter({key: each["decisions"] for key, each in agents.items()}),
              Counter(line["agent"] for line in decisions_of(folder)))
        trees = [(each["id"], *tree) for each in report["timelines"] for tree in each["trees"]]
        assert len(trees) > 50
        for agent, first, end, instance in trees[::3]:
            for tick in {first, end - 1}:
                moment = studio.call("moment", agent=agent, tick=tick)
                equal(moment["instance"], instance)
        names = studio.call("names")
        assert "health" in names["agent_keys"] and all(names.values()), names
        studio.fail("not_found", "moment", agent="0")


def test_a_moment_has_the_inner_decisions_of_what_is_running():
    with Folder(KITCHEN) as folder, Studio(folder, "model.json", cook_a_meal(folder)) as studio:
        studio.read_all()
        decisions = decisions_of(folder)
        inner = next(i for i, line in enumerate(decisions) if line["type"] == "inner_decision")
        agent, tick = decisions[inner]["agent"], decisions[inner]["tick"]
        moment = studio.call("moment", agent=agent, tick=tick)
        equal((moment["inner"], moment["previous_tick"], moment["next_tick"], moment["time"]),
              ([inner], tick - 1, tick + 1, decisions[inner]["time"]))
        equal(decisions[moment["decision"]]["type"], "decision")
        equal(studio.call("moment", agent=agent, tick=tick - 1)["inner"], [])
        equal(studio.call("moment", agent=agent, tick=0)["instance"], None)


def test_a_trace_is_followed_from_before_it_exists_through_lines_cut_anywhere():
    with Folder() as folder:
        whole = folder.read(folder.record(HUNTS))
        os.remove(folder.path / "trace.jsonl")
        with Studio(folder, "model.json", "trace.jsonl") as studio:
            status = studio.call("status")["trace"]
            contains(status["problem"], "does not exist yet")
            equal(studio.call("effect")["total"], 0)
            append(folder, "")
            status = studio.trace_when(lambda trace: "is empty" in trace["problem"])
            cuts = [0, 5, *range(100, len(whole) - 2, 2999), len(whole) - 1]
            for start, end in zip(cuts, cuts[1:]):
                append(folder, whole[start:end])
                status = studio.trace_when(lambda trace: trace["revision"] > status["revision"])
                count = whole[:whole.rfind("\n", 0, end + 1) + 1].count('"type":"decision"')
                equal((status["decisions"], status["problem"], status["generation"]),
                      (count, None, 1))
                equal(studio.whole_effect(draft=LAZY)["judged"], count)
                equal(studio.call("histogram", input="context.distance")["count"], count)
            assert status["ended"]
            equal(changes_of(studio.whole_effect(draft=LAZY)), replayed(folder, "model.json", LAZY))


def test_a_trace_that_is_replaced_is_read_anew_even_if_it_is_longer():
    with Folder() as folder:
        traces = [folder.read(folder.record(steps))
                  for steps in [HUNTS[:9], HUNTS[::-1], HUNTS[:2]]]
        with Studio(folder, "model.json", "trace.jsonl") as studio:
            status = studio.read_all()
            for text in traces:
                studio.whole_effect(draft=LAZY)
                folder.write("trace.jsonl", text)
                status = studio.trace_when(
                    lambda trace: trace["ended"] and trace["generation"] > status["generation"])
                equal(status["decisions"], len(decisions_of(folder)))
                equal(changes_of(studio.whole_effect(draft=LAZY)),
                      replayed(folder, "model.json", LAZY))


def test_a_trace_that_is_replaced_is_read_anew_even_if_it_ends_alike():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        text, model = folder.read("trace.jsonl"), studio.read_all()["model"]
        os.replace(folder.path / folder.write("next", text.replace(model, "0" * 16)),
                   folder.path / "trace.jsonl")
        studio.trace_when(lambda trace: trace["model"] == "0" * 16)


def test_a_trace_that_is_cut_short_keeps_its_whole_lines():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        os.truncate(folder.path / "trace.jsonl", folder.read("trace.jsonl").rindex('"state"'))
        studio.trace_when(lambda trace: trace["decisions"] == len(HUNTS) - 1)
        equal(studio.whole_effect()["judged"], len(HUNTS) - 1)
        studio.fail("not_found", "decision", at=len(HUNTS) - 1)


def test_a_load_by_the_game_shows_in_the_status():
    with Folder(VALLEY) as folder:
        folder.write("edited.json", VALLEY.replace('"range": [0, ', '"range": [9, '))
        with Studio(folder, "edited.json", folder.playtest("full", 3, 40, "edited.json")) as studio:
            status = studio.read_all()
            types = [line.get("type") for line in lines_of(folder)]
            equal((status["loads"], status["since_load"], status["model"]),
                  (1, sum(kind in KINDS for kind in types[:types.index("load")]),
                   studio.call("load")["description"]["model"]))
            equal(studio.whole_effect(since=status["since_load"])["changed"], 0)


class LiveArena(Studio):
    """What `./run studio` starts."""

    LEAD = "The studio is at "
    INTERRUPTED = -signal.SIGTERM

    def __init__(self, folder):
        script = tap.SOURCE_DIR / "examples" / "arena" / "studio.sh"
        self.start(folder, ["bash", str(script), str(tap.BUILD_DIR), "copy", "--no-open"], {})


def test_the_live_arena_follows_a_save_to_its_copy_which_stays_for_the_next_run():
    with Folder() as folder:
        with LiveArena(folder) as studio:
            first = studio.trace_when(lambda trace: trace["decisions"])
            assert "Alfa" in [agent["name"] for agent in studio.call("agents")["agents"]]
            text = re.sub(r'"weight": [\d.]+', '"weight": 0.123', folder.read("copy/veteran.json"))
            studio.save("veteran.json", text)
            model = studio.call("load")["description"]["model"]
            assert model != first["model"]
            studio.trace_when(lambda trace: trace["model"] == model and trace["loads"] == 1)
            decision = studio.call("decision", at=0)
            studio.call("mark", tick=decision["tick"], agent=decision["agent"], want=None)
        with LiveArena(folder) as studio:
            equal((studio.call("read", path="veteran.json")["text"], studio.call("marks")["marks"]),
                  (text, []))
        equal(len(list(folder.path.glob("copy/playtest-*/playtest*.jsonl"))), 2)


def test_a_damaged_line_is_named_and_all_before_it_can_be_used():
    with Folder() as folder:
        lines = folder.read(folder.record(HUNTS)).splitlines(True)
        damaged = [i for i, line in enumerate(lines) if '"type":"decision"' in line][12]
        folder.write("trace.jsonl", "".join([*lines[:damaged], "{oops\n", *lines[damaged:]]))
        with Studio(folder, "model.json", "trace.jsonl") as studio:
            status = studio.trace_when(lambda trace: trace["problem"])
            contains(status["problem"], f"trace.jsonl, line {damaged + 1}: ", "damaged")
            equal(studio.whole_effect()["judged"], 12)
            studio.call("mark", tick=12, agent="1", want="rest")
            equal(studio.fit()["edits"][0]["others"], 11)
            folder.write("trace.jsonl", "".join(lines).replace('"random":"', '"random":"x', 1))
            studio.trace_when(lambda trace: trace["ended"])
            equal(studio.whole_effect()["judged"], len(HUNTS))
            contains(studio.call("status")["trace"]["problem"], '"random"')


def test_a_file_that_is_no_trace_says_what_it_is():
    with Folder() as folder, Studio(folder, "model.json", "trace.jsonl") as studio:
        for content, words in [(b"\x1f\x8b\x08", "compressed"), ('{"deem_trace":2}\n', "too new"),
                               ("hello", "not a deem trace"), ("{}".encode("utf-16"), "UTF-16"),
                               ("{}", "not a deem trace")]:
            folder.write("trace.jsonl", content)
            studio.trace_when(lambda trace: words in (trace["problem"] or ""))
            equal(studio.call("summary")["trace"]["timelines"], [])
        os.remove(folder.path / "trace.jsonl")
        folder.record(HUNTS)
        equal(studio.read_all()["problem"], None)


def test_a_light_trace_or_none_is_refused_only_where_state_is_needed():
    with Folder(VALLEY) as folder:
        with Studio(folder, "model.json", folder.playtest("light", 2, 10)) as studio:
            equal(studio.read_all()["full"], False)
            equal(studio.call("decision", at=0)["now"], None)
            assert "hunger" in studio.call("names")["agent_keys"]
            for name in ["effect", "histogram", "fit"]:
                contains(studio.fail("no_trace", name, input="agent.hunger"), "not full")
        with Studio(folder) as studio:
            equal((studio.call("status")["trace"], studio.call("marks")["marks"]), (None, []))
            for name in "effect summary names agents decision moment mark fit".split():
                studio.fail("no_trace", name, at=0, agent="1", tick=1)


def test_marks_go_into_a_file_whose_other_text_stays():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        own = '// Mine\r\n{"tick": 1, "agent": 1, "want": "hunt", "description": "keep"}\r\n'
        folder.write(MARKS, own + '[{"tick": 2, "agent": 1, "want": null},\r\n]')
        version = studio.call("status")["marks_version"]
        studio.call("mark", tick=2, agent="1", avoid="rest")
        studio.call("mark", tick=11, agent="1", want=None)
        studio.call("mark", tick=11, agent="1", want="rest")
        assert studio.call("status")["marks_version"] != version
        for draft, now in [({}, "hunt(hare)"), (LAZY, "rest")]:
            equal([(each["index"], each["now"], each["met"])
                   for each in studio.call("marks", draft=draft)["marks"]],
                  [(0, "hunt(hare)", True), (1, "hunt(hare)", True), (10, now, now == "rest")])
        studio.call("mark", tick=2, agent="1")
        studio.call("mark", tick=11, agent="1")
        equal(folder.read(MARKS), own + "[\r\n]\r\n")
        studio.fail("not_found", "mark", tick=99, agent="1", want="rest")
        folder.write(MARKS, '{"tick": 1}')
        contains(studio.fail("faulty", "mark", tick=1, agent="1", want="rest"), MARKS)
        assert studio.call("marks")["faults"] and studio.fit()["state"] == "failed"


def test_a_mark_says_which_of_several_recordings_it_is_about():
    with Folder() as folder:
        folder.write("trace.jsonl", folder.read(folder.record(HUNTS[:3])) * 2)
        append(folder, '{"type":"mark","tick":3,"agent":"1","clock":3,"avoid":"hunt"}\n')
        with Studio(folder, "model.json", "trace.jsonl") as studio:
            studio.read_all()
            for index in [1, 4]:
                studio.call("mark", tick=2, agent="1", index=index, want="rest")
            equal([(each["index"], each["from_game"]) for each in studio.call("marks")["marks"]],
                  [(1, False), (4, False), (5, True)])
            equal(studio.fit()["edits"][0]["marks"], 3)


def test_a_mark_about_another_trace_stays_unless_it_is_removed_and_can_then_be_put_back():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        strays = ('{"tick": 2, "agent": "1", "trace": "other.jsonl", "want": "rest"}\n'
                  '{"tick": 2, "agent": "1", "trace": 2, "want": "rest"}\n')
        folder.write(MARKS, strays)
        studio.call("mark", tick=2, agent="1", want="hunt")
        studio.call("mark", tick=2, agent="1")
        equal(folder.read(MARKS), strays)
        listed = [{key: mark[key] for key in ["tick", "agent", "index", "trace"]}
                  for mark in studio.call("marks")["marks"]]
        for wish, text in [({}, ""), ({"want": "rest"}, strays)]:
            for mark in listed:
                studio.call("mark", **mark, **wish)
            equal(folder.read(MARKS), text)


def test_a_fit_is_not_taken_for_another_tabs_or_another_traces():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        studio.call("mark", tick=12, agent="1", want="rest")
        first, second = studio.fit()["number"], studio.fit()["number"]
        contains(studio.fail("conflict", "fit_status", number=first), "Another tab")
        equal(studio.call("fit_status", number=second)["state"], "done")
        folder.write("trace.jsonl", "")
        studio.trace_when(lambda trace: trace["decisions"] == 0)
        contains(studio.fail("conflict", "fit_status", number=second), "trace was replaced")


def test_fit_finds_what_deem_fit_does_in_the_draft_and_writes_nothing():
    with Folder() as folder, Studio(folder, "model.json", folder.record(HUNTS)) as studio:
        studio.read_all()
        equal(studio.call("fit_status")["state"], "idle")
        contains(studio.fit()["messages"][0], "nothing to fit")
        for tick in [9, 10]:
            studio.call("mark", tick=tick, agent="1", want="rest")
        marks, model = folder.read(MARKS), folder.read("model.json")
        folder.write(MARKS, marks + '{"tick": 500, "agent": 1, "want": "rest"}\n')
        draft = {"model.json": "// Unsaved\n" + model}
        fit = studio.fit(draft=draft)
        equal((fit["state"], folder.read("model.json")), ("done", model))
        contains(fit["messages"][0], "1 mark names no decision")
        folder.write(MARKS, marks)
        folder.write("model.json", draft["model.json"])
        wanted = folder.deem("fit", "model.json", "trace.jsonl", "--marks", MARKS, "--json",
                             "--write")
        texts = [edit.pop("files") for edit in fit["edits"]]
        equal(fit["edits"], wanted.json())
        equal(texts[0], {"model.json": folder.read("model.json")})
        contains(studio.fit(only=["nobody"])["messages"][-1], "nobody")


def test_a_fit_that_is_asked_for_at_once_has_the_whole_trace():
    with Folder(VALLEY) as folder:
        trace = folder.playtest("full", 10, 200)
        line = [line for line in decisions_of(folder) if line.get("choice")][-1]
        folder.write(MARKS, json.dumps(
            {"tick": line["tick"], "agent": line["agent"], "avoid": line["choice"][0]}) + "\n")
        with Studio(folder, "model.json", trace) as studio:
            at_once = studio.fit()
            studio.read_all()
            equal((at_once["state"], at_once["edits"]), ("done", studio.fit()["edits"]))


def test_a_fit_can_be_cancelled_or_replaced_at_any_point():
    with Folder(VALLEY) as folder:
        with Studio(folder, "model.json", folder.playtest("full", 10, 50)) as studio:
            studio.read_all()
            line = decisions_of(folder)[30]
            studio.call("mark", tick=line["tick"], agent=line["agent"], avoid=line["choice"][0])
            wanted = studio.fit()
            for calls_between in range(0, 60, 4):
                studio.call("fit", all=calls_between % 8 == 0)
                for _ in range(calls_between):
                    studio.call("fit_status")
                stopped = studio.call("fit_cancel")
                equal(stopped["state"], "done" if stopped["edits"] else "cancelled")
            equal(studio.fit()["edits"], wanted["edits"])
            studio.call("fit")


tap.main(globals())
