"""deem check and deem curve."""
import re

import tap
from harness import SCENARIOS, Folder, close, contains, equal


def profile(*options):
    return {"profiles": {"p": {"options": options}}}


def test_check_lists_what_the_game_must_register():
    model = profile({"blueprint": "hunt", "behavior": {"sequence": ["stalk", "eat"]},
                     "considerations": [{"input": "scent"}, {"input": "agent.hunger"}]})
    with Folder({**model, "trees": {"stalk": {"sequence": ["pounce", "creep"]}}}) as folder:
        equal(folder.deem("check", "model.json"), (
            "model.json: no faults. The game must register:\n"
            "  blueprints  hunt\n"
            "  inputs      scent\n"
            "  leaves      creep, eat, pounce\n", ""))
        equal(folder.deem("check", "-q", "model.json"), ("", ""))


def test_check_lists_default_leaves_apart_from_those_that_the_model_names():
    deep = "dig"
    for _ in range(60):
        deep = {"not": deep}
    model = profile({"name": "cover"}, {"name": "eat"}, {"name": "dig"}, {"name": "patrol"},
                    {"name": "snack", "behavior": "eat"}, {"name": '"}]\\'})
    with Folder({**model, "trees": {"patrol": deep}}) as folder:
        equal(folder.deem("check", "model.json").out.split("\n")[1:], [
            "  leaves      dig, eat",
            'Options with no "behavior" run these, unless they are only queried:',
            '  leaves      "}]\\, cover', ""])
        folder.write("model.json", profile({"name": "cover"}))
        contains(folder.deem("check", "model.json").out, "need register nothing", "cover")


def test_a_long_list_of_names_wraps_and_loses_none():
    leaves = [f"leaf_{number:02}" for number in range(40)]
    with Folder({"trees": {"t": {"sequence": leaves}}}) as folder:
        listing = folder.deem("check", "model.json").out
    equal(re.findall(r"leaf_\d+", listing), leaves)
    assert max(map(len, listing.splitlines())) <= 80


def test_check_goes_on_to_the_next_model_after_a_faulty_one():
    with Folder({}) as folder:
        folder.write("bad.json", '{"curves": {\n"a": {"type": "lienar"},\n"b": 3}}')
        output = folder.deem("check", "bad.json", "absent.json", "model.json", status=1)
    equal(re.findall(r"^[\w.]+:\d*", output.err, re.MULTILINE),
          ["bad.json:2", "bad.json:3", "absent.json:"])
    equal(output.out, "model.json: no faults. The game need register nothing.\n")


def test_a_warning_has_a_place_and_leaves_the_status_0():
    with Folder(profile({"name": "sing"}, {"name": "hum", "weight": 0})) as folder:
        output = folder.deem("check", "model.json")
    assert re.fullmatch(r"model\.json:\d+:\d+: warning: .*hum.*\n", output.err), output.err
    contains(output.out, "no faults, 1 warning.")


def test_stand_ins_do_not_hide_a_misspelt_tree():
    model = {**profile({"name": "a", "behavior": "patrl"}), "trees": {"patrol": "walk"}}
    with Folder(model) as folder:
        contains(folder.deem("check", "model.json").err, "warning:", "patrl", "patrol")


def test_stand_ins_invent_no_warnings():
    # The game's blueprint may produce nothing or be illegal, so the lower rank can win.
    model = profile({"blueprint": "obey", "rank": 1},
                    {"blueprint": "loot", "considerations": [{"input": "context.value"}]},
                    {"name": "idle", "weight": 0.1})
    with Folder(model) as folder:
        equal(folder.deem("check", "model.json", *SCENARIOS.glob("*.json")).err, "")


def test_curve_prints_each_y_to_9_digits_and_clamps_x():
    with Folder({"curves": {"square": {"type": "polynomial", "exponent": 2}}}) as folder:
        ys = folder.deem("curve", "model.json", "square", 0.5, -3, "inf", ".1").out.split("\n")
    equal(ys[:3] + ys[4:], ["0.25", "0", "1", ""])
    close(float(ys[3]), 0.01, 1e-8)
    equal(ys[3], f"{float(ys[3]):.9g}")
    assert len(ys[3]) > 8


def test_an_unknown_curve_is_a_fault_that_names_the_nearest():
    with Folder() as folder:
        contains(folder.deem("curve", "model.json", "naer", status=1).err, '"naer"', '"near"')
        equal(folder.deem("curve", "model.json", "bump", status=1).err,
              'deem: model.json: there is no curve "bump"; the model has "near"\n')
        contains(folder.deem("curve", "model.json", "deem/logistc", status=1).err,
                 'did you mean "deem/logistic"?')
        contains(folder.deem("curve", "model.json", "a; did you mean b: c", status=1).err,
                 'no curve "a; did you mean b: c"; the model has "near"')


def dots_of(plot):
    """The (x, y) of each Braille dot, with both from 0 to 1."""
    places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
    rows = [line[7:] for line in plot.splitlines() if line[6:7] in ("│", "┤")]
    return [((2 * column + across) / 120, 1 - (4 * row + down - 1) / 64)
            for row, cells in enumerate(rows)
            for column, cell in enumerate(cells) if "\u2800" < cell <= "\u28ff"
            for bit, (across, down) in enumerate(places) if ord(cell) >> bit & 1]


def test_a_plot_follows_the_curve_from_end_to_end():
    with Folder({"curves": {"square": {"type": "polynomial", "exponent": 2}}}) as folder:
        plot = folder.deem("curve", "model.json", "square").out
    dots = dots_of(plot)
    equal(len({x for x, _ in dots}), 121)
    for x, y in dots:
        close(y, x * x, 0.02)
    equal(plot.splitlines()[-1].split(), ["y"] + [f"{(i / 10) ** 2:.2f}" for i in range(11)])


def test_a_plot_joins_the_two_sides_of_a_jump():
    with Folder({"curves": {"half": {"type": "step"}}}) as folder:
        dots = dots_of(folder.deem("curve", "model.json", "half").out)
    equal(len({y for x, y in dots if 0.49 < x <= 0.5}), 65)


tap.main(globals())
