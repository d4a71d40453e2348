"""deem run: playing scenarios, and showing them."""
import json
import re

import tap
from harness import KITCHEN, SCENARIOS, Folder, close, contains, cook_a_meal, equal, hunt


def play_all(area):
    """Plays a folder of scenarios. Each has expectations, or its events in a file beside it."""
    scenarios = sorted((SCENARIOS / area).glob("*.json"))
    assert scenarios
    with Folder() as folder:
        ticks = folder.deem("run", SCENARIOS / f"{area}.json", *scenarios, "--json").json()
    for scenario in scenarios:
        own = [tick for tick in ticks if tick["scenario"] == str(scenario)]
        events = scenario.with_suffix(".events")
        if events.exists():
            equal([f"{tick['status']}: {', '.join(tick['events'])}".strip() for tick in own],
                  events.read_text().splitlines())
        else:
            assert own and all(tick["met"] for tick in own), scenario


def test_the_scoring_scenarios_hold():
    play_all("scoring")


def test_the_commitment_scenarios_hold():
    play_all("commitment")


def test_the_node_scenarios_hold():
    play_all("nodes")


def test_json_gives_every_candidate_with_its_breakdown():
    with Folder() as folder:
        tick, = folder.play([{**hunt(hare=10, deer=30), "dt": 0.25}], "--json").json()
    equal([tick[key] for key in ("tick", "clock", "acted", "status", "events")],
          [1, 0.25, "hunt(hare)", "running", ["start creep", "update creep running"]])
    equal([each["label"] for each in tick["candidates"]], ["hunt(hare)", "rest", "hunt(deer)"])
    hare = tick["candidates"][0]
    close(hare["score"], 0.6)
    equal(hare["considerations"], [
        {"input": "context.distance", "raw": 10, "x": 0.25, "y": 0.75, "weight": 1, "depth": 0}])
    equal(hare["gates"], [{"input": "agent.energy", "raw": 5, "passed": True, "defaulted": True}])


def test_one_that_is_not_eligible_keeps_its_score_unless_an_input_is_unsound():
    steps = [{**hunt(hare=10), "agent": {"energy": 1}},
             {**hunt(hare="far"), "agent": {"energy": 9}}]
    with Folder() as folder:
        output = folder.play(steps, "--json")
    gated, unsound = (tick["candidates"][1] for tick in output.json())
    close(gated["score"], 0.6)
    equal((gated["eligible"], unsound["eligible"], unsound["score"]), (False, False, 0))
    assert gated["reason"] != unsound["reason"]
    equal(unsound["considerations"][0]["raw"], None)
    contains(output.err, "deem: note:", "context.distance")


def test_a_tick_with_no_decision_or_no_instance_says_null():
    option = {"name": "a", "considerations": [{"input": "time.since_ended", "range": [1, 0]}]}
    with Folder({"profiles": {"p": {"interval": 9, "options": [option]}}}) as folder:
        first, second = folder.play([{"ticks": 2}], "--json", profile="p").json()
    equal((first["acted"], first["status"], second["candidates"]), (None, None, None))
    equal(first["candidates"][0]["considerations"][0]["raw"], "Infinity")


def test_a_blueprint_that_no_step_has_named_has_one_empty_context():
    with Folder({"profiles": {"p": {"options": [{"blueprint": "nap"}]}}}) as folder:
        tick, = folder.play([{"expect": "nap"}], "--json", profile="p").json()
    equal([candidate["label"] for candidate in tick["candidates"]], ["nap"])


def test_names_may_have_brackets_of_their_own():
    step = {"contexts": {"go(fast)": {"inn (old)": {}, "well": {}}},
            "illegal": ["go(fast)(inn (old))"], "expect": "go(fast)(well)"}
    with Folder({"profiles": {"p": {"options": [{"blueprint": "go(fast)"}]}}}) as folder:
        contains(folder.play([step], profile="p").out, "1 of 1 expectation met")


def test_the_seed_fixes_the_draws():
    scenario = {"profile": "piper", "scripts": {"jig": "S", "reel": "S"}, "steps": [{"ticks": 40}]}
    with Folder() as folder:
        names = [folder.write(f"{number}.json", {**scenario, "seed": seed})
                 for number, seed in enumerate([7, 7, 8])]
        ticks = folder.deem("run", SCENARIOS / "commitment.json", *names, "--json").json()
    first, again, other = ([t["acted"] for t in ticks if t["scenario"] == name] for name in names)
    equal(first, again)
    assert first != other
    equal(set(first), {"jig", "reel"})


def test_a_suggested_flip_flips_the_choice():
    with Folder() as folder:
        flips = folder.play([hunt(hare=30)], "--json").json()[0]["flips"]
        flip, = (flip for flip in flips if flip["input"] == "context.distance")
        equal((flip["label"], flip["rising"]), ("hunt(hare)", False))
        close(flip["value"], 25, 1e-3)
        folder.play([{**hunt(hare=flip["value"]), "expect": "hunt(hare)"}])


def test_the_readable_form_shows_the_table_the_flip_and_the_events():
    with Folder() as folder:
        text = folder.play([{**hunt(hare=30), "expect": "rest"}]).out
    assert text.startswith("tick 1 at 1 s: rest, running\n"), text
    contains(text, "context.distance", "hunt(hare) wins if", "  - start rest\n")
    assert text.endswith("\nscenario.json: 1 tick, 1 of 1 expectation met\n"), text


def test_ticks_that_are_alike_are_shown_once():
    with Folder() as folder:
        text = folder.play([{**hunt(hare=4), "ticks": 1500}, {**hunt(hare=5), "ticks": 2}]).out
    equal(re.findall(r"^tick.*?(?= at |$)", text, re.MULTILINE), [
        "tick 1", "tick 2", "ticks 3 to 1,500 are the same", "tick 1,501",
        "tick 1,502 is the same"])


def test_all_shows_the_candidates_that_the_table_leaves_out():
    steps = [hunt(**{f"hare{far:02}": far for far in range(12)})]
    with Folder() as folder:
        assert "hare11" not in folder.play(steps).out
        contains(folder.play(steps, "--all").out, "hare11")


def test_each_unmet_expectation_is_told_once_and_play_goes_on():
    scenario = "\n".join([
        '{"profile": "hunter", "steps": [',
        '{"contexts": {"hunt": {}}, "ticks": 2, "expect": "hunt(hare)"},',
        '{"expect": "rest"},',
        '{"expect": null}]}'])
    with Folder() as folder:
        run = "run", "model.json", folder.write("s.json", scenario)
        output = folder.deem(*run, "--json", status=1)
        equal([tick["met"] for tick in output.json()], [False, False, True, False])
        equal(output.err, "s.json:2:50: tick 1: expected hunt(hare), but rest acted\n"
                          "s.json:4:12: tick 4: expected nothing, but rest acted\n")
        equal(folder.deem(*run, "--quiet", status=1), ("", output.err))
        contains(folder.deem(*run, status=1).out, "4 ticks, 1 of 3 expectations met")


def test_a_faulty_scenario_does_not_stop_the_next_but_a_faulty_model_is_told_once():
    with Folder() as folder:
        good = folder.write("good.json", {"profile": "hunter", "steps": [hunt()]})
        output = folder.deem("run", "model.json", "absent.json", good, "--json", status=1)
        equal(len(output.json()), 1)
        assert output.err.startswith("absent.json: ")
        folder.write("model.json", {"curvs": {}})
        equal(folder.deem("run", "model.json", good, good, status=1).err.count("curvs"), 1)


def test_a_faulty_scenario_leaves_an_earlier_trace_alone():
    with Folder() as folder:
        before = folder.read(folder.record([hunt(hare=1)]))
        folder.play([{"tiks": 2}], "--record", "trace.jsonl", status=1)
        equal(folder.read("trace.jsonl"), before)
        contains(folder.play([hunt()], "--record", "no/t.jsonl", status=1).err,
                 "cannot create no/t.jsonl")


def test_a_scenario_plays_the_same_however_it_was_saved():
    plain = json.dumps({"profile": "hunter", "steps": [{**hunt(lièvre=4), "ticks": 2}]},
                       indent=2, ensure_ascii=False)
    forms = [
        plain.encode(),
        plain.replace("\n", "\r\n").encode("utf-8-sig"),
        plain.encode("utf-16"),
        "// a note\n" + plain.replace('"ticks": 2', '"ticks": 2.0, /* was 3 */'),
        plain.replace("{", '{"$schema": "s.json", "version": 1, "description": "d",', 1),
    ]
    with Folder() as folder:
        names = [folder.write(f"{number}.json", form) for number, form in enumerate(forms)]
        ticks = folder.deem("run", "model.json", *names, "--json").json()
    equal([tick["acted"] for tick in ticks], ["hunt(lièvre)"] * 2 * len(forms))


def test_what_programs_write_for_unset_and_empty_reads_as_that():
    plain = [hunt(hare=4), {"illegal": ["hunt"]}, {}, {"illegal": []}, {}, {},
             {"contexts": {"hunt": {"hare": {}}}}, hunt()]
    unset = dict.fromkeys(["agent", "contexts", "illegal", "ticks", "dt", "description"])
    written = [{"contexts": {"hunt": {"hare": {"distance": 4}, "deer": None}}, "agent": []},
               {"illegal": ["hunt"], "contexts": []}, {**unset, "expect": ""}, {"illegal": {}}, [],
               {"contexts": {"hunt": None}}, {"contexts": {"hunt": {"hare": []}}},
               {"contexts": {"hunt": []}}]
    with Folder() as folder:
        wanted = folder.play(plain, "--json").out
        optional = ["behavior", "seed", "scripts", "instant", "version", "$schema"]
        for keys in (dict.fromkeys(optional),
                     {"behavior": "", "scripts": [], "instant": {}, "description": None},
                     {"scripts": {"creep": "", "pounce": None}}):
            equal(folder.play(written, "--json", profile="hunter", **keys).out, wanted)
        equal(folder.play([{}], "--json", profile="", behavior="stalk").json()[0]["acted"], "stalk")


def test_each_check_is_shown_with_its_value_among_the_events():
    tree = {"selector": [{"sequence": ["look", {"check": "agent.fear", "at_most": 40}, "stay"]},
                         {"check": "agent.absent"}, "flee"]}
    steps = [{"agent": {"fear": 40.004}}]
    with Folder({"trees": {"t": tree}}) as folder:
        contains(folder.play(steps, behavior="t", instant=["look"]).out,
                 "  - update look success\n  - check agent.fear fails with 40.004\n"
                 "  - check agent.absent fails with no value\n  - start flee\n")
        steps = [{"agent": {"fear": 3}}]
        tick, = folder.play(steps, "--json", behavior="t", instant=["look"]).json()
    equal(tick["checks"], [{"input": "agent.fear", "raw": 3, "passed": True}])
    equal(tick["events"], ["update look success", "start stay", "update stay running"])


def test_options_of_one_blueprint_may_each_have_contexts_of_their_own():
    args = {"cook": {"kind": "stove"}, "bake": {"kind": "stove", "hot": True}, "look": {},
            "eat": {"kind": "table"}, "dig": {"depth": 0.1}, "go": {"to": [1, 2, 3]}}
    options = [{"name": name, "blueprint": "thing", "args": each} for name, each in args.items()]
    own = {name: {f"for_{name}": {}} for name in ("cook", "look", "dig", "go")}
    steps = [{"contexts": {**own, "thing": {"any": {}}}}, {"contexts": {"cook": {}}}]
    with Folder({"profiles": {"p": {"options": options}}}) as folder:
        ticks = folder.play(steps, "--json", profile="p").json()
    others = {"bake(any)", "eat(any)", "look(for_look)", "dig(for_dig)", "go(for_go)"}
    equal([{each["label"] for each in tick["candidates"]} for tick in ticks],
          [others | {"cook(for_cook)"}, others])


def test_an_inner_instance_adds_events_and_its_decision_is_listed_apart():
    with Folder(KITCHEN) as folder:
        cook_a_meal(folder)
        ticks = folder.deem("run", "model.json", "scenario.json", "--json").json()
        contains(folder.deem("run", "model.json", "scenario.json").out,
                 "  - finish wash success\n  - decide stoves\n    > stove(near) ")
    equal(ticks[1]["events"][2:4], ["choose stove(near)", "start walk"])
    equal(ticks[4]["events"][-2:], ["finish stir success", "end stove(near) success"])
    equal([len(tick["inner"]) for tick in ticks], [0, 1, 0, 0, 0, 0, 0])
    inner, = ticks[1]["inner"]
    equal((ticks[1]["acted"], inner["profile"], [each["label"] for each in inner["candidates"]]),
          ("dish(soup)", "stoves", ["stove(near)", "stove(far)", "campfire"]))


FORMULAS = {
    "inputs": {"reach": "= context.distance / agent.vision", "alarm": "= noise > 1",
               "to_base": {"input": "distance_to", "args": {"place": "base"}}},
    "profiles": {"p": {"options": [
        {"blueprint": "hunt", "weight": "= 1 + scent", "rank": "= alarm + mood",
         "require": [{"input": "= context.team != 'ours'"}],
         "considerations": [{"input": "= 1 - reach"}, {"input": "to_base"}]}]}}}


def test_json_has_the_operands_of_each_formula_and_a_rank_reads_the_agent():
    hare = {"distance": 2, "team": "theirs", "scent": 3, "noise": 0, "to_base": 0.5}
    step = {"agent": {"vision": 8, "noise": 2, "mood": 4, "distance_to": 9},
            "contexts": {"hunt": {"hare": hare}}}
    with Folder(FORMULAS) as folder:
        candidate, = folder.play([step], "--json", profile="p").json()[0]["candidates"]
        contains(folder.deem("check", "model.json").out,
                 "  inputs      distance_to, mood, noise, scent\n  per_agent   mood, noise\n")
    equal((candidate["score"], candidate["rank"]), (0.75 * 0.5 * 4, 5))
    equal(candidate["gates"][0]["operands"],
          [{"input": "context.team", "value": "'theirs'", "raw": None, "depth": 0}])
    equal([each["raw"] for each in candidate["considerations"]], [0.75, 0.5])
    equal(candidate["considerations"][0]["operands"], [
        {"input": "reach", "formula": FORMULAS["inputs"]["reach"], "raw": 0.25, "depth": 0},
        {"input": "context.distance", "raw": 2, "depth": 1},
        {"input": "agent.vision", "raw": 8, "depth": 1}])
    equal(candidate["weight_formula"], {"input": "= 1 + scent", "raw": 4,
                                        "operands": [{"input": "scent", "raw": 3, "depth": 0}]})
    equal(candidate["rank_formula"]["raw"], 5)


def test_a_fault_beside_a_rank_that_reads_the_game_is_the_only_one_reported():
    with Folder({**FORMULAS, "curves": {"bad": 3}}) as folder:
        equal(folder.deem("check", "model.json", status=1).err.count("\n"), 1)


tap.main(globals())
