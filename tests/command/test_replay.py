"""deem replay."""
import copy
import gzip
import re

import tap
from harness import (HUNTER, KITCHEN, SCENARIOS, VALLEY, Folder, contains, cook_a_meal, equal, hunt,
                     with_mood)

# Under HUNTER a hunt wins from nearer than 25.
CHASE = [hunt(hare=distance) for distance in (5, 15, 20, 22, 24, 30, 35)]


def edited(index, **keys):
    model = copy.deepcopy(HUNTER)
    model["profiles"]["hunter"]["options"][index].update(keys)
    return model


def test_the_recorded_model_changes_nothing():
    with Folder() as folder:
        for area in "scoring", "commitment":
            model = SCENARIOS / f"{area}.json"
            folder.deem("run", model, *(SCENARIOS / area).glob("*.json"), "--record", "t.jsonl")
            decisions = folder.read("t.jsonl").count('"type":"decision"')
            assert decisions > 20
            equal(folder.deem("replay", model, "t.jsonl"),
                  (f"No change in {decisions} decisions.\n", ""))
            equal(folder.deem("replay", model, "t.jsonl", "--json"), ("", ""))


def test_json_lists_each_decision_that_changes():
    with Folder() as folder:
        trace = folder.record(CHASE)
        folder.write("lazy.json", edited(1, weight=0.45))
        changes = folder.deem("replay", "lazy.json", trace, "--json", "--all").json()
        equal([(change["tick"], change["was"], change["now"]) for change in changes],
              [(tick, "hunt(hare)", "rest") for tick in (3, 4, 5)])
        assert changes[0]["agent"] > 0
        equal([each["label"] for each in changes[0]["candidates"]], ["rest", "hunt(hare)"])
        folder.write("restless.json", edited(1, weight=0, behavior="rest"))
        folder.record([hunt()])
        equal(folder.deem("replay", "restless.json", trace, "--json").json()[0]["now"], None)


def test_the_summary_groups_changes_by_option_with_examples():
    with Folder() as folder:
        steps = [{**hunt(hare=2), "ticks": 1200}, hunt(hare=38), hunt(hare=2, deer=36)]
        trace = folder.record(steps)
        folder.write("far.json", edited(0, considerations=[
            {"input": "context.distance", "range": [0, 40]}]))
        text = folder.deem("replay", "far.json", trace).out
    equal(re.sub(r"agent \d+", "agent N", text).splitlines(), [
        "1,202 of 1,202 decisions change (100%). Scores are those under this model.",
        "",
        "1,200 of 1,202 decisions: hunt → rest",
        "  tick 1, agent N: hunt(hare) 0.04 → rest 0.3",
        "  tick 2, agent N: hunt(hare) 0.04 → rest 0.3",
        "  tick 3, agent N: hunt(hare) 0.04 → rest 0.3",
        "",
        "1 of 1,202 decisions: hunt → hunt, in another context",
        "  tick 1,202, agent N: hunt(hare) 0.04 → hunt(deer) 0.72",
        "",
        "1 of 1,202 decisions: rest → hunt",
        "  tick 1,201, agent N: rest 0.3 → hunt(hare) 0.76"])


def test_an_example_names_its_agent_if_that_recording_does():
    with Folder() as folder:
        header, rest = folder.read(folder.record([hunt(hare=4)])).split("\n", 1)
        name = '{"type":"agent","tick":1,"agent":"1","clock":0,"name":"Ada\\u001b"}'
        folder.write("trace.jsonl", f"{header}\n{name}\n{rest}{header}\n{rest}")
        folder.write("model.json", folder.read("model.json").replace("0.3", "5"))
        out = folder.deem("replay", "model.json", "trace.jsonl").out
        contains(out, "tick 1, agent 1 (Ada", "tick 1, agent 1: hunt")
        assert "\x1b" not in out


def test_an_input_that_was_not_recorded_is_named():
    with Folder() as folder:
        trace = folder.record(CHASE)
        folder.write("windy.json", edited(0, require=[{"input": "wind"}]))
        output = folder.deem("replay", "windy.json", trace, "--json")
    equal(output.json()[0]["unrecorded"], ["wind"])
    equal(output.err, "deem: note: the trace lacks wind in 7 of 7 decisions, which may be "
                      "misjudged; record again to be sure\n")


def up_to_the_last_decision(trace):
    """The trace's lines, without the tree events at its end."""
    lines = trace.splitlines()
    while '"candidates"' not in lines[-1]:
        lines.pop()
    return lines


def test_a_trace_that_is_cut_off_is_read_up_to_the_cut():
    with Folder() as folder:
        lines = up_to_the_last_decision(folder.read(folder.record(CHASE)))
        whole = "\n".join(lines)
        note = f"deem: note: cut.jsonl is cut off in line {len(lines)}, and was read up to there\n"
        for text in whole[:-1], whole[:-60], whole[:-60] + "\0" * 500:
            equal(folder.deem("replay", "model.json", folder.write("cut.jsonl", text)),
                  ("No change in 6 decisions.\n", note))
        equal(folder.deem("replay", "model.json", folder.write("cut.jsonl", whole)),
              ("No change in 7 decisions.\n", ""))


def test_a_trace_may_come_through_a_pipe_or_from_a_windows_editor():
    with Folder() as folder:
        text = folder.read(folder.record(CHASE)).replace("\n", "\r\n\r\n").encode("utf-8-sig")
        equal(folder.deem("replay", "model.json", "-", stdin=text).out,
              "No change in 7 decisions.\n")


def test_replay_and_report_refuse_what_is_no_sound_trace():
    with Folder() as folder:
        good = folder.read(folder.record(CHASE))
        header, rest = good.split("\n", 1)
        cases = [
            ("", "bad: this is empty"),
            (header[:20], "bad:1:1: .*trace"),
            (folder.read("model.json"), "bad:1:1: .*trace"),
            (rest, "bad:1:1: .*trace"),
            (good.replace('"deem_trace":1', '"deem_trace":2'), "bad:1:1: .*too new"),
            (f"{header}\n{rest[:30]}\n{rest}", "bad:2:1: .*damaged"),
            (gzip.compress(good.encode()), "bad: this is compressed"),
            (good.encode("utf-16"), "bad: this is UTF-16"),
        ]
        for content, pattern in cases:
            folder.write("bad", content)
            for command in ["replay"], ["report", "-o", "page.html"]:
                told = folder.deem(*command, "model.json", "bad", status=1).err
                assert re.match(pattern, told), (command, pattern, told)
        assert not (folder.path / "page.html").exists()
        contains(folder.deem("replay", "model.json", "absent", status=1).err, "no such file")
        contains(folder.deem("replay", "model.json", ".", status=1).err, "directory")


def test_replay_refuses_a_light_trace_and_a_line_without_end():
    with Folder(VALLEY) as folder:
        light = folder.playtest("light", 1, 1)
        contains(folder.deem("replay", "model.json", light, status=1).err, "is not full")
        with open(folder.path / "zeros", "wb") as zeros:
            zeros.truncate(65 * 2**20)
        contains(folder.deem("replay", "model.json", "zeros", status=1).err, "over 64 MiB")


def test_progress_shows_on_a_terminal_alone():
    with Folder() as folder:
        padded = folder.read(folder.record(CHASE)) + (" " * 9999 + "\n") * 250
        replay = "replay", "model.json", folder.write("long.jsonl", padded)
        assert re.search(r" 4\d% of the trace read\r.* 8\d% of the trace read\r\x1b\[K.*No change",
                         folder.on_terminal(*replay))
        equal(folder.deem(*replay).err, "")


def test_an_edit_to_a_profile_that_is_only_queried_shows():
    with Folder(with_mood(0.5)) as folder:
        trace = folder.playtest("full", 6, 10)
        hungry = sum(each["listed"][0][0] == "hungry" for each in folder.lines(trace, "query"))
        assert 0 < hungry < 60
        contains(folder.deem("replay", "model.json", trace).out, "No change", "and queries")
        folder.write("model.json", with_mood(2))
        contains(folder.deem("replay", "model.json", trace).out,
                 f"\n{hungry} of ", "query of mood: hungry → content")
        changes = folder.deem("replay", "model.json", trace, "--json").json()
    equal([(each["query"], each["profile"], each["now"]) for each in changes],
          [(True, "mood", "content")] * hungry)


def test_an_edit_to_an_inner_profile_or_to_its_formula_shows():
    with Folder(KITCHEN) as folder:
        trace = cook_a_meal(folder)
        contains(folder.deem("replay", "model.json", trace).out, "No change in 8 decisions")
        folder.write("model.json", KITCHEN.replace("= distance(", "= 1 - distance("))
        contains(folder.deem("replay", "model.json", trace).out,
                 "1 of 8 decisions: inner decision of stoves: stove → stove, in another context")
        change, = folder.deem("replay", "model.json", trace, "--json").json()
    equal([change[key] for key in ("inner", "profile", "was", "now", "unrecorded")],
          [True, "stoves", "stove(near)", "stove(far)", []])


tap.main(globals())
