"""The report's page, driven in headless Chromium."""
import atexit
import copy
import functools
import json
import re

import tap
from browser import Browser
from harness import (ARENA_MODEL, HUNTER, KITCHEN, VALLEY, Folder, close, contains, cook_a_meal,
                     equal, hunt, with_mood)


@functools.cache
def browser():
    started = Browser()
    atexit.register(started.close)
    return started


def show(folder, *arguments, model="model.json", width=1280):
    page = browser()
    folder.deem("report", model, *arguments, "-o", "page.html")
    page.open(folder.path / "page.html", width)
    equal(page.trouble, [])
    return page


def text_of(page, selector):
    return " ".join(page.each(selector))


def shown_tick(page):
    return int(text_of(page, ".when").split("tick ")[1].split()[0])


def same_figure(shown, recorded):
    close(float(shown), recorded, 6e-4 * abs(recorded))


def test_a_click_opens_the_decision_with_the_numbers_of_the_trace():
    with Folder(VALLEY) as folder:
        trace = folder.playtest("full", 3, 80)
        page = show(folder, trace)
        decisions = folder.lines(trace, "decision")
    page.click(".lane:nth-child(3) canvas", (57 - 0.5) / 80)
    agent = list(dict.fromkeys(each["agent"] for each in decisions))[1]
    recorded, = (each for each in decisions if (each["agent"], each["tick"]) == (agent, 57))
    contains(text_of(page, ".decision h3, .when"), recorded["choice"][2], f"id {agent}", "tick 57 ")
    equal(page.each(".candidate .chip"), [each[2] for each in recorded["candidates"]])
    equal(page.each(".chosen .chip"), [recorded["choice"][2]])
    rows = page.each(".candidate", """[...it.querySelectorAll("tbody tr")].map(
        (row) => [...row.querySelectorAll(".number")].map((cell) => cell.textContent))""")
    for score, shown, candidate in zip(page.each(".score"), rows, recorded["candidates"]):
        same_figure(score, candidate[4])
        equal([len(cells) for cells in shown], [len(reading) for reading in candidate[7]])
        for cell, number in zip(sum(shown, []), sum(candidate[7], [])):
            same_figure({"open": 1, "shut": 0}.get(cell, cell), number)
    equal(page.trouble, [])


def test_a_profile_shows_the_options_that_it_shares_with_another():
    profiles = {"a": {"options": [{"name": "eat", "weight": 0.25}, {"name": "nap"}]},
                "b": {"extends": "a", "options": [{"name": "nap", "rank": 2}, {"name": "hum"}]},
                "c": {"extends": "b"}}
    with Folder({"profiles": profiles}) as folder:
        rows = show(folder).each("table.options th")
    equal(rows[2:5], rows[5:])
    equal(rows[0], rows[2])
    contains(rows[5], "eat", "weight 0.25")
    contains(rows[6], "nap", "rank 2")


def test_keys_step_through_decisions_and_the_tree_shows_its_running_path():
    steps = [{**hunt(hare=4), "ticks": 3}, hunt(hare=39)]
    with Folder() as folder:
        page = show(folder, folder.record(steps, scripts={"creep": "RS"}))
    page.click("canvas", 0.1)
    equal(page.each("aside .running > .line .node"), ["creep"])
    page.press("ArrowRight")
    equal((shown_tick(page), page.each("aside .running > .line .node")), (2, ["pounce"]))
    page.press("ArrowRight", shift=True)
    equal((shown_tick(page), page.each("aside .running > .line .node")), (4, ["rest"]))
    page.press("ArrowRight")
    equal((shown_tick(page), page.trouble), (4, []))


def test_a_click_between_decisions_shows_the_tree_of_that_tick():
    model = copy.deepcopy(HUNTER)
    model["profiles"]["hunter"]["interval"] = 5
    model["trees"]["stalk"]["sequence"].append("feed")
    with Folder(model) as folder:
        trace = folder.record([{**hunt(hare=4), "ticks": 6}],
                              scripts={"creep": "RS", "pounce": "RRRS", "feed": "R"})
        page = show(folder, trace)
        equal([each["tick"] for each in folder.lines(trace, "decision")], [1, 5])
    for tick, leaf in (1, "creep"), (5, "feed"), (4, "pounce"):
        page.click("canvas", (tick - 0.5) / 6)
        equal((shown_tick(page), page.each("aside .running > .line .node")), (tick, [leaf]))
    contains(text_of(page, ".decision h3"), "as decided in tick 1")


def test_a_reload_comes_back_to_the_moment_the_zoom_and_the_search():
    with Folder(VALLEY) as folder:
        page = show(folder, folder.playtest("full", 3, 80))
        opening = text_of(page, ".when, .ruler")
        page.click(".lane:nth-child(3) canvas", 0.7)
        page.click("button[title='Zoom in']")
        page.click("input[type=search]")
        page.call("Input.insertText", text="wolf")
        page.wait_until("location.hash.includes('wolf')")
        place = ".when, .ruler, .lane:not([hidden]) > span"
        left = page.each(place)
        assert text_of(page, ".when, .ruler") != opening
        page.reload()
        equal((page.each(place), page.trouble), (left, []))


def test_numbers_have_the_digits_that_their_verdict_needs():
    option = {"name": "shoot", "require": [{"input": "agent.far", "at_most": 40}],
              "considerations": [{"input": "agent.depth", "range": [1000, 1000.4]}]}
    with Folder({"profiles": {"hunter": {"options": [option]}}}) as folder:
        page = show(folder, folder.record([{"agent": {"far": 40.004, "depth": 1000.2}}]))
    equal(page.each(".candidate tbody tr:first-child .number"), ["40.004", "shut"])
    equal(page.each(".chart .raw"), ["1000", "1000.2", "1000.4"])


def test_a_gate_that_was_not_asked_is_not_counted_as_shut():
    gated = VALLEY.replace('"name": "play",',
                           '"name": "play", "require": [{"input": "daylight", "at_least": 0.8}],')
    with Folder(gated.replace('"weight": 0.2,', '"weight": 0.4,')) as folder:
        trace = folder.playtest("light", 3, 200)
        page = show(folder, trace)
        gates = [candidate[7][0][0] for decision in folder.lines(trace, "decision")
                 for candidate in decision["candidates"] if candidate[0] == "play"]
    asked = [raw for raw in gates if raw != "skipped"]
    opened = sum(raw >= 0.8 for raw in asked)
    assert 0 < opened < len(asked) < len(gates)
    share, times = re.search(r"open ([\d.]+)% of the (\d+) times asked",
                             text_of(page, "table.options")).groups()
    equal(int(times), len(asked))
    close(float(share), 100 * opened / len(asked), 0.5)


def test_zooming_moves_what_a_click_finds():
    with Folder() as folder:
        page = show(folder, folder.record([{**hunt(hare=4), "ticks": 100}]))
    page.click("canvas", 0.005, times=2)
    page.click("canvas", 0.97)
    equal(shown_tick(page), 25)


def test_shares_dithers_and_histograms_are_those_of_the_trace():
    model = copy.deepcopy(HUNTER)
    model["profiles"]["hunter"]["options"].append({"name": "howl", "weight": 0.2})
    steps = [{**hunt(hare=4), "ticks": 8}, hunt(hare=50), hunt(hare=10)]
    with Folder(model) as folder:
        page = show(folder, folder.record(steps))
    equal(page.each(".options .chip"), ["hunt", "rest", "howl"])
    equal(page.each(".share"), ["90%", "10%"])
    equal(page.each(".never"), ["never chosen Best score 0.2; lower score (100%). "
                                "Loses most to hunt."])
    equal(page.each(".met", "it.dataset.count"), ["8", "1", "1"])
    contains(text_of(page, ".facts"), "10 readings · 4 to 50", "10% outside the range")
    equal(page.each("header .left-out"), [])
    equal(page.each(".times"), ["1"])
    page.click(".dithers button")
    equal(shown_tick(page), 10)


def test_a_curve_is_drawn_through_the_values_that_the_library_gives():
    with Folder({"curves": {"wave": {"type": "sine", "slope": 0.8}}}) as folder:
        page = show(folder)
        line, = page.each(".curve", "[...it.points].map(({x, y}) => [x, y])")
        bottom, _, top = page.each(".grid", "it.y1.baseVal.value")
        xs = [(x - line[0][0]) / (line[-1][0] - line[0][0]) for x, _ in line]
        ys = folder.deem("curve", "model.json", "wave", *xs).out.split()
    assert len(line) > 30
    for (_, drawn), y in zip(line, ys):
        close((bottom - drawn) / (bottom - top), float(y), 1e-4)
    equal(page.each("h2"), ["Curves"])


def test_the_page_says_what_it_left_out_and_what_is_amiss():
    with Folder(VALLEY) as folder:
        cut = folder.write("cut.jsonl", folder.read(folder.playtest("light", 300, 2))[:-9])
        edit = folder.write("edit.json", VALLEY.replace('"weight": 0.2,', '"weight": 0,'))
        page = show(folder, cut, model=edit, width=360)
    contains(text_of(page, "header .notice"), "Recorded under another model", "light trace",
             "The trace is cut off", "150 of the 300 agents", '"play" can never win')
    equal(page.each("html", "it.scrollWidth <= it.clientWidth"), [True])


def test_an_edit_is_shown_beside_the_decision_that_it_changes():
    with Folder() as folder:
        edit = folder.write("edit.json", json.dumps(HUNTER).replace("[0, 40]", "[0, 10]"))
        page = show(folder, folder.record([hunt(hare=20)]), model=edit)
    contains(text_of(page, "header .notice"), "would change 1 of 1")
    equal(page.each(".decision .notice"), ["This model chooses rest"])
    contains(text_of(page, ".facts"), "100% outside the range")


def test_changes_are_listed_with_both_scores_and_keys_step_through_them():
    with Folder() as folder:
        edit = folder.write("edit.json", json.dumps(HUNTER).replace("[0, 40]", "[0, 10]"))
        steps = [hunt(hare=1), hunt(hare=8), hunt(hare=1), hunt(hare=9)]
        page = show(folder, folder.record(steps), model=edit)
    first, second = page.each(".changes tbody tr")
    contains(first, "hunt(hare)", "0.64 → 0.16", "rest")
    contains(second, "0.62 → 0.08")
    page.click(".changes button")
    equal(shown_tick(page), 2)
    page.press("n")
    equal(shown_tick(page), 4)
    page.press("p")
    equal((shown_tick(page), page.trouble), (2, []))


def test_lanes_have_names_and_a_search_and_the_ruler_has_the_time_of_the_match():
    with Folder() as folder:
        page = show(folder, folder.fight("--sample", "20"), model=ARENA_MODEL, width=800)
    lanes = ".lane:not(.ruler):not([hidden]) > span"
    names = page.each(lanes, "it.firstChild.textContent")
    equal(names[:10], "Alfa Bravo Delta Echo Golf Kilo Lima Mike Oscar Papa".split())
    assert names[10:] and all(name.endswith("'s missile") for name in names[10:])
    contains(text_of(page, ".ruler"), "time", "0:30")
    contains(text_of(page, "header .notice"), "The trace is a sample", "1 in 20")
    equal(page.each("html", "it.scrollWidth <= it.clientWidth"), [True])
    page.click("input[type=search]")
    page.call("Input.insertText", text="echo")
    equal(page.each(lanes, "it.firstChild.textContent"), ["Echo", "Echo's missile"])
    equal(page.trouble, [])


def test_a_trace_with_no_decisions_still_gives_a_page():
    with Folder() as folder:
        page = show(folder, folder.record([{"ticks": 2}], behavior="stalk"))
        equal((page.each(".lane canvas", "1"), page.each(".candidate")), ([1], []))
        show(folder, folder.write("bare", folder.read("trace.jsonl").split("\n")[0]))
    equal(page.each(".tile b")[:2], ["0", "0"])


def test_hostile_names_stay_text():
    attack = ("</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>"
              "\"'&lt;@SCRIPT@\u2028")
    names = {kind: kind + attack for kind in
             ("curve", "tree", "leaf", "node", "key", "profile", "option", "input", "context")}
    model = {
        "curves": {names["curve"]: {"type": "linear"}},
        "trees": {names["tree"]: {"sequence": [
            {"do": names["leaf"], "name": names["node"], "args": {names["key"]: attack}}]}},
        "profiles": {names["profile"]: {"options": [
            {"blueprint": names["option"], "behavior": names["tree"],
             "considerations": [{"input": names["input"], "curve": names["curve"]}]},
            {"name": "__proto__", "weight": 0.1}, {"name": "never" + attack, "weight": 0}]}},
    }
    steps = [{"contexts": {names["option"]: {names["context"]: {names["input"]: wish}}}}
             for wish in (1, 0, 1)]
    with Folder(model) as folder:
        trace = folder.record(steps, profile=names["profile"])
        page = show(folder, trace, model=folder.write("<img src=y>.json", model))
    page.click("canvas", 0.9)
    contains(text_of(page, "main"), *names.values(), "__proto__", "<img src=y>.json")
    equal((page.each("img"), len(page.each("script", "1")), page.trouble), ([], 2, []))


def test_a_profile_that_is_only_queried_shows_what_it_ranked_first():
    with Folder(with_mood(2)) as folder:
        page = show(folder, folder.playtest("full", 3, 10))
    card, = (text for text in page.each("#options .card") if text.startswith("mood"))
    contains(card, "queried 30 times", "Ranked first", "100%", "never chosen")
    contains(text_of(page, ".decision"), "query of mood", "A query starts nothing")


def test_a_decide_node_shows_its_choice_and_opens_its_decision():
    with Folder(KITCHEN) as folder:
        page = show(folder, cook_a_meal(folder))
    page.click(".lane:nth-child(2) canvas", 3.5 / 7)
    contains(text_of(page, ".chosen .formula"), "0.4 × weight 1.5 is kept up by commit at 0.9")
    contains(text_of(page, ".decision .tree"), "failed with 0 in tick 1", "stove(near)")
    equal(page.each(".decision .running > .line .leaf"), ["stir"])
    page.click(".decision .tree button")
    contains(text_of(page, ".decision h3, .when"),
             "stove(near)", "inner decision of stoves", "tick 2 ")
    equal(page.each(".chosen .operand", "[it.cells[0].textContent, it.cells[1].textContent]"),
          [["agent.position", "[0, 0, 0]"], ["context.position", "[3, 4, 0]"],
           ["agent.vision", "20"]])
    page.click(".decision h3 button")
    contains(text_of(page, ".decision h3, .when"), "dish(soup)", "tick 2 ")
    equal(page.trouble, [])


tap.main(globals())
