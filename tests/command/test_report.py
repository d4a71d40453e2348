"""What deem report makes of a trace. test_page.py looks at how that is shown."""
import json
import re
from collections import Counter

import tap
from harness import (ARENA_MODEL, KITCHEN, SCENARIOS, VALLEY, Folder, close, contains, cook_a_meal,
                     equal, hunt, with_mood)

RIVALS = {"profiles": {"p": {"options": [
    {"name": name, "considerations": [{"input": f"agent.{name}", "default": 0}]} for name in "abc"
]}}}


def report(folder, *arguments, model="model.json"):
    folder.deem("report", model, *arguments, "-o", "page.html")
    data = re.search(r'<script id="data"[^>]*>(.*?)</script>', folder.read("page.html"), re.DOTALL)
    return json.loads(data[1])


def named(items, name):
    found, = (item for item in items if item["name"] == name)
    return found


def wanting(letters, **keys):
    """Steps of one tick each, in which the option of that letter wins, or for a dash none."""
    return [{"agent": {name: int(name == letter) for name in "abc"}, **keys} for letter in letters]


def stats(steps, *options, **keys):
    with Folder(RIVALS) as folder:
        trace = folder.record(steps, profile="p", **keys)
        return named(report(folder, trace, *options)["trace"]["profiles"], "p")


def test_time_is_shared_out_tick_by_tick():
    played = stats(wanting("aaab--aa", dt=0.5))
    equal([(option["name"], option["seconds"], option["starts"]) for option in played["options"]],
          [("a", 2.5, 2), ("b", 0.5, 1), ("c", 0, 0)])
    equal((played["idle"], played["switches"], played["decisions"]), (1, 3, 8))
    equal(named(played["options"], "c")["verdicts"], [["zero", 8]])


def test_an_instance_that_ends_at_once_has_its_tick():
    played = stats(wanting("aaab"), scripts={"a": "S"})
    a = named(played["options"], "a")
    equal((a["seconds"], a["endings"], played["idle"]), (3, [["success", 3]], 0))


def test_only_a_quick_change_of_mind_is_a_dither():
    def dithers(letters, *options, **keys):
        pairs = stats(wanting(letters), *options, **keys)["dithers"]
        return {(pair["first"], pair["second"]): pair["count"] for pair in pairs}

    equal(dithers("ababa"), {("a", "b"): 3})
    equal(dithers("abba"), {("a", "b"): 1})
    equal(dithers("a-a"), {("a", None): 1})
    equal(dithers("abbba"), {})
    equal(dithers("abbba", "--dither", "3"), {("a", "b"): 1})
    equal(dithers("abca"), {})
    equal(dithers("aba", scripts={"b": "S"}), {})


def test_a_histogram_has_every_reading_and_stays_small():
    distances = [number * 0.013 for number in range(3000)]
    steps = [hunt(**{f"h{far}": far for far in distances}), hunt(a=5000, b=None)]
    with Folder() as folder:
        trace = report(folder, folder.record(steps))["trace"]
    gate, distance = named(named(trace["profiles"], "hunter")["options"], "hunt")["readings"]
    equal((distance["count"], distance["unread"]), (3001, 1))
    equal(gate["buckets"], [[5, 5, 3002]])
    assert 100 < len(distance["buckets"]) <= 1024
    for least, greatest, count in distance["buckets"]:
        equal(count, sum(least - 1e-4 <= far <= greatest + 1e-4 for far in distances + [5000]))
    first = trace["timelines"][0]["switches"][0]
    equal((len(first["candidates"]), first["total"]), (9, 3001))
    equal(first["candidates"][-1][0], "rest")


def test_a_decision_keeps_the_tree_as_its_tick_left_it():
    with Folder() as folder:
        trace = folder.record([{**hunt(hare=1), "ticks": 3}],
                              scripts={"creep": "RS", "pounce": "RS"})
        agent, = report(folder, trace)["trace"]["timelines"]
    equal([decision["instance"] for decision in agent["switches"] + agent["stays"]], [
        {"profile": "hunter", "option": "hunt", "behavior": "stalk", **state}
        for state in ({"paths": [[0]]}, {"paths": [[1]]}, {"ended": "success"})])
    equal(agent["spans"], [[1, 4, "hunt", "hunt(hare)", 3, 1, 0]])


def test_an_order_between_ticks_leaves_the_last_decision_its_own_tree():
    with Folder(VALLEY) as folder:
        agent, = report(folder, folder.playtest("light", 1, 22))["trace"]["timelines"]
    last, = (kept for kept in agent["switches"] + agent["stays"] if kept["tick"] == 20)
    equal(last["instance"]["option"], last["choice"][0])
    assert [None, "howl"] in [span[2:4] for span in agent["spans"]]


def test_statistics_cover_all_agents_when_the_timeline_cannot():
    with Folder(VALLEY) as folder:
        path = folder.playtest("light", 600, 5)
        trace = report(folder, path)["trace"]
        decisions = folder.lines(path, "decision")
    equal((trace["agents"], trace["one_in"]["agents"]), (600, 4))
    equal([agent["ordinal"] // 4 for agent in trace["timelines"]], list(range(150)))
    wins = Counter((each["profile"], each["choice"][0]) for each in decisions if each["choice"])
    equal({(profile["name"], option["name"]): option["wins"] for profile in trace["profiles"]
           for option in profile["options"] if option["wins"]}, wins)
    wolves = named(trace["profiles"], "wolf")
    close(wolves["idle"] + sum(option["seconds"] for option in wolves["options"]), 400 * 0.5, 1e-3)
    for agent in trace["timelines"]:
        equal(sorted(kept["tick"] for kept in agent["switches"] + agent["stays"]),
              [each["tick"] for each in decisions if each["agent"] == agent["id"]])


def test_decisions_past_the_budget_are_thinned_evenly():
    far = "x" * 250
    steps = [{**hunt(**{f"{far}{number}": number for number in range(8)}), "ticks": 1200}]
    with Folder() as folder:
        trace = report(folder, folder.record(steps))["trace"]
        assert len(folder.read("page.html")) < 2.2 * 2**20
    equal(trace["one_in"], {"agents": 1, "instances": 1, "switches": 1, "stays": 2,
                            "changes": 1, "trees": 1})
    ticks = [decision["tick"] for decision in trace["timelines"][0]["stays"]]
    equal([(tick - 2) // 2 for tick in ticks[:599]], list(range(599)))
    equal({tick % 2 for tick in ticks}, {0, 1})


def test_bars_past_the_budget_are_joined_and_lose_no_time():
    header = '{"deem_trace":1,"full":false}\n'
    start = '{"type":"start","tick":N,"agent":"1","clock":N,"instance":["a","0","a"]}\n'
    starts = (start.replace("N", str(tick)) for tick in range(1, 40004))
    with Folder() as folder:
        trace = report(folder, folder.write("t", header + "".join(starts)))["trace"]
    spans = trace["timelines"][0]["spans"]
    equal((trace["one_in"]["instances"], len(spans)), (2, 20002))
    equal((sum(span[4] for span in spans), spans[-1][1]), (40003, 40004))


def test_decisions_under_another_model_are_counted_and_judged_again():
    with Folder(VALLEY) as folder:
        edit = folder.write("edit.json", VALLEY.replace('"weight": 0.8', '"weight": 3'))
        path = folder.playtest("full", 3, 40, edit)
        trace = report(folder, path, model=edit)["trace"]
        changes = folder.deem("replay", edit, path, "--json").json()
        early = sum(each["tick"] <= 20 for each in folder.lines(path, "decision"))
    assert changes
    equal([trace[key] for key in ("loads", "foreign", "replayed", "changed")],
          [1, early, early, len(changes)])


def test_how_the_game_registers_its_leaves_does_not_make_it_another_model():
    with Folder() as folder:
        trace = folder.record([hunt(hare=1)], instant=["pounce", "rest"])
        equal(report(folder, trace)["trace"]["foreign"], 0)
    with Folder(VALLEY) as folder:
        equal(report(folder, folder.playtest("light", 3, 2))["trace"]["foreign"], 0)


def test_a_trace_of_version_1_is_still_read():
    kept = tap.SOURCE_DIR / "tests/explain/version1"
    with Folder() as folder:
        trace = report(folder, kept / "trace.jsonl", model=kept / "model.json")["trace"]
    equal(sum(profile["decisions"] for profile in trace["profiles"]),
          (kept / "trace.jsonl").read_text(encoding="utf-8").count('"type":"decision"'))
    equal(trace["changed"], 0)


def test_each_recording_has_its_own_agents_and_a_rewind_loses_no_tick():
    with Folder(RIVALS) as folder:
        text = folder.read(folder.record(wanting("aab"), profile="p"))
        both = report(folder, folder.write("t", text * 2))["trace"]
        rewound = report(folder, folder.write("t", text + text.split("\n", 1)[1]))["trace"]
    equal((both["recordings"], both["agents"], rewound["agents"]), (2, 2, 1))
    agent, = rewound["timelines"]
    equal(sorted((kept["at"], kept["tick"]) for kept in agent["switches"] + agent["stays"]),
          [(1, 1), (2, 2), (3, 3), (4, 1), (5, 2), (6, 3)])


def test_a_line_of_the_wrong_form_is_refused_and_an_unknown_one_passed_over():
    damage = [
        ('"options":[', '"options":[1,', '"options"'),
        ('"agent":', '"agnet":', '"agent"'),
        ('"clock":1', '"clock":"inf"', '"clock"'),
        ('"choice":[', '"choice":[3,', '"choice"'),
        ('"won",', '', '"candidates"'),
        ('[5,1],', '', "does not fit"),
        ('"type":"profile"', '"type":"weather"', "does not fit"),
        ('"instance":[', '"instance":[[],[],', '"instance"'),
        ('"paths":[[', '"paths":[["x",', '"paths"'),
    ]
    with Folder() as folder:
        text = folder.read(folder.record([hunt(hare=1)]))
        for old, new, told in damage:
            assert old in text, old
            folder.write("t", text.replace(old, new, 1))
            contains(folder.deem("report", "model.json", "t", "-o", "p", status=1).err, told)
        folder.write("t", text + '{"type":"weather"}\n')
        equal(report(folder, "t")["trace"]["agents"], 1)


def test_queries_are_counted_and_kept_and_change_no_other_figure():
    with Folder(VALLEY) as folder:
        without = report(folder, folder.playtest("full", 6, 10))["trace"]
        folder.write("model.json", with_mood(0.5))
        trace = report(folder, folder.playtest("full", 6, 10))["trace"]
        firsts = Counter(each["listed"][0][0] for each in folder.lines("trace.jsonl", "query"))
        edited = report(folder, "trace.jsonl", model=folder.write("edited.json", with_mood(2)))
    mood = named(trace["profiles"], "mood")
    equal((mood["queries"], {each["name"]: each["wins"] for each in mood["options"]}), (60, firsts))
    equal(named(trace["profiles"], "wolf"), named(without["profiles"], "wolf"))
    equal({agent["id"]: agent["spans"] for agent in trace["timelines"]},
          {agent["id"]: agent["spans"] for agent in without["timelines"]})
    equal(sum("query" in each for agent in trace["timelines"]
              for each in agent["switches"] + agent["stays"]), 60)
    equal(edited["trace"]["changed"], firsts["hungry"])


def test_an_inner_instance_has_time_of_its_own_and_none_while_suspended():
    model = json.loads(KITCHEN)
    cook = model["profiles"]["cook"]["options"]
    cook[0]["resume"] = 9
    cook.append({"name": "flee", "rank": 5, "require": [{"input": "= time.alive == 3"}]})
    for text in KITCHEN, model:
        with Folder(text) as folder:
            trace = report(folder, cook_a_meal(folder))["trace"]
        outer, inner = (named(trace["profiles"], name) for name in ("cook", "stoves"))
        stove = named(inner["options"], "stove")
        dish = named(outer["options"], "dish")
        equal((stove["seconds"], inner["inner"]), (dish["seconds"] - 1,) * 2)
        equal((stove["wins"], stove["endings"]), (1, [["success", 1]]))
        equal(sum(option["seconds"] for option in outer["options"]), 7)


def test_a_sample_gives_the_times_switches_and_dithers_of_the_whole_trace():
    def totals(trace):
        return [(profile["name"], profile["switches"], profile["dithers"],
                 {option["name"]: (option["starts"], round(option["seconds"], 2))
                  for option in profile["options"]}) for profile in trace["profiles"]]
    with Folder() as folder:
        whole = report(folder, folder.fight(), model=ARENA_MODEL)["trace"]
        sample = report(folder, folder.fight("--sample", "20"), model=ARENA_MODEL)["trace"]
    equal((whole["sampled"], sample["sampled"]), (1, 20))
    equal(totals(sample), totals(whole))


def test_a_stored_sample_with_names_and_a_late_decision_is_still_read():
    model, trace = (SCENARIOS.parent / "sample_version1" / name
                    for name in ("model.json", "trace.jsonl"))
    with Folder() as folder:
        ada, bo = report(folder, trace, model=model)["trace"]["timelines"]
        equal(folder.deem("replay", model, trace).out, "No change in 4 decisions.\n")
        contains(folder.deem("fit", model, trace).out, "Meets 1 of 1 mark; 0 of 3 other")
    equal((ada["name"], bo["name"]), ("Ada", "Bo"))
    equal([(each["tick"], each["time"]) for each in ada["switches"] + ada["stays"]],
          [(1, 0.5), (7, 3.5), (6, 3)])


tap.main(globals())
