"""Each fault of a scenario has its place, its cause and a mend."""
import re

import tap
from harness import HUNTER, Folder, contains, equal


def top(members):
    return '{"profile": "hunter", "steps": [{}], ' + members + "}"


def step(members):
    return '{"profile": "hunter", "steps": [{' + members + "}]}"


# A ^ marks the place that must be named. Messages with "..." are partly the library's.
OF_THE_WHOLE = {
    "^[]": "a scenario must be an object...",
    '^{"steps": [{}]}':
        'a scenario needs either "profile", for an agent that decides, or "behavior", for one tree'
        " alone",
    top('^"behavior": "stalk"'): 'a scenario needs either "profile"... but not both',
    '{"profile": ^"hutner", "steps": [{}]}': 'there is no profile "hutner"; did you mean "hunter"?',
    '{"profile": ^"owl", "steps": [{}]}': 'there is no profile "owl"; the model has "hunter"',
    '{"behavior": ^"stlak", "steps": [{}]}': '..."stlak"..."stalk"...',
    '^{"profile": "hunter"}': 'a scenario needs at least one step; "steps": [{}] plays one tick',
    '{"profile": "hunter", "steps": ^[]}': "a scenario needs at least one step...",
    '{"profile": "hunter", "steps": ^{}}': "a scenario needs at least one step...",
    '{"profile": "hunter", "steps": ^{"a": 1}}': '"steps" must be a list...',
    '{"profile": "hunter", "steps": [^3]}': "a step must be an object...",
    '^{"profile": null, "behavior": "", "steps": [{}]}': 'a scenario needs either "profile"...',
    top('^"sede": null'): '..."sede"...',
    '{^"profiles": {}}': "this is a model, not a scenario; give one model, and then the scenarios",
    top('^"sede": 1'): '..."sede"..."seed"...',
    top('"seed": ^-1'): '"seed" is -1, but must be a whole number from 0 to 9,007,199,254,740,991',
    top('"version": ^2, "weather": 1'):
        "version 2 is too new; this deem reads version 1, so update deem",
    top('"version": ^0'): '"version" is 0, but must be 1',
    top('"description": ^1'): '"description" must be a string...',
}

OF_LEAVES = {
    top('"scripts": {^"crepe": "S"}'): 'the model uses no leaf "crepe"; did you mean "creep"?',
    top('"scripts": {^"yodel": "S"}'):
        'the model uses no leaf "yodel"; "deem check" lists those that it does',
    top('"scripts": {"creep": ^"rrs"}'):
        "a script is one or more of the capitals R (running), S (success) and F (failure), such as"
        ' "RRS"',
    top('"scripts": {"creep": ^" "}'): "a script is one or more...",
    top('"instant": ["creep"], "scripts": {"creep": ^"SR"}'):
        '"creep" is instant, so it is never running; use only S and F',
    top('"instant": [^"punce"]'): 'the model uses no leaf "punce"; did you mean "pounce"?',
    top('"instant": [^1]'): 'each of "instant" must be a string...',
}

OF_A_STEP = {
    step('^"tiks": 2'): '..."tiks"..."ticks"...',
    step('"ticks": ^0'): '"ticks" is 0, but must be a whole number from 1 to 1,000,000',
    step('"ticks": ^2.5'): '"ticks" is 2.5, but must be a whole number...',
    step('"ticks": ^1e18'): '"ticks" is 1e+18, but must be a whole number...',
    step('"ticks": ^"3"'): '"ticks" must be a number...quot...',
    step('"ticks": 600000}, {"ticks": ^600000}, {'):
        'this takes the scenario past 1,000,000 ticks; use fewer, with a greater "dt"',
    step('"dt": ^-0.1'): '"dt" is -0.1, but must be from 0 to 1e9 seconds',
    step('"dt": 1, ^"dt": 2'): '..."dt"...',
    step('"expect": ^true'): '"expect", unless it is null, must be a string...',
    step('"agent": {"energy": ^1e39}'):
        "1e+39 is too large for a float; keep it within 3.4e38 of 0",
    step('"agent": {"at": ^[1, 2]}'):
        '"at" must be a number, true, false, a string, [x, y, z] or null',
    step('"agent": {"at": [1, ^null, 3]}'): "each of [x, y, z] must be a number...",
    step('"agent": {^"agent.energy": 1}'): 'a key is written here without "agent."; write "energy"',
    step('"contexts": {^"hnut": {}}'): 'the model uses no blueprint "hnut"; did you mean "hunt"?',
    step('"contexts": {"hunt": ^["hare"]}'): '"hunt" must be an object...',
    step('"contexts": {"hunt": {"distance": ^3}}'): '"distance" must be an object...',
    step('"contexts": {"hunt": {^"": {}}}'): "a context's name must have 1 to 255 bytes",
    step('"illegal": [^"rest"]'): 'the model uses no blueprint "rest"...',
    step('"illegal": [^"hnut(hare)"]'): 'the model uses no blueprint "hnut"; did you mean "hunt"?',
    step('"illegal": [^"hunt(boar)"]'): 'no step has a context "boar"; add it under "contexts"',
    step('"illegal": [^"hunt(haer)"]}, {"contexts": {"hunt": {"hare": {}}}'):
        'no step has a context "haer"; did you mean "hare"?',
    step('"illegal": [^"' + "(" * 600 + ')"]'): "this is too long; a name has at most 255 bytes",
}


def refuses(cases):
    with Folder() as folder:
        names = [folder.write(f"{number}.json", marked.replace("^", ""))
                 for number, marked in enumerate(cases)]
        output = folder.deem("run", "model.json", *names, status=1)
    equal(output.out, "")
    for name, (marked, message) in zip(names, cases.items()):
        told = "\n".join(line for line in output.err.splitlines() if line.startswith(name))
        wanted = f"{name}:1:{marked.index('^') + 1}: {message}"
        assert re.fullmatch(".*".join(map(re.escape, wanted.split("..."))), told), (wanted, told)


def test_faults_of_the_whole_are_named():
    refuses(OF_THE_WHOLE)


def test_faults_of_scripts_and_instant_leaves_are_named():
    refuses(OF_LEAVES)


def test_faults_of_a_step_are_named():
    refuses(OF_A_STEP)


def test_every_fault_is_told_at_once_in_the_order_of_the_file():
    text = '{"steps": [\n{"illegal": ["x"]},\n{"dt": "1"}],\n"profile": "y",\n"instant": ["z"]}'
    with Folder() as folder:
        told = folder.deem("run", "model.json", folder.write("s.json", text), status=1).err
    equal(re.findall(r"^s\.json:(\d+):", told, re.MULTILINE), ["2", "3", "4", "5"])


def test_a_flood_of_faults_is_cut_short():
    with Folder() as folder:
        told = folder.play([{"illegal": ["x"] * 5000}], status=1).err.splitlines()
    equal((len(told), told[-1]), (101, "deem: note: only the first 100 are listed"))


def test_what_is_no_scenario_is_refused_with_its_cause():
    with Folder() as folder:
        (folder.path / "folder").mkdir()
        names = ["folder", "absent", folder.write("empty", ""), folder.write("deep", "[" * 9999),
                 folder.write("huge", " " * (16 * 2**20 + 1)), folder.write("model", HUNTER)]
        told = folder.deem("run", "model.json", *names, status=1).err.splitlines()
    causes = ["folder", "no such file", "empty", "128", "16 MiB", "is a model"]
    equal(len(told), len(causes))
    for name, line, cause in zip(names, told, causes):
        contains(line.removeprefix(name + ":"), cause)


tap.main(globals())
