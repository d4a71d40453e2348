"""How well deem fit finds an edit that is hidden from it, judged on matches that it did not see.

A trial moves one to three of a model's weights and range ends at random, and marks ten of the
decisions that this changes in one match. Fit is given that match and the marks. Three other matches
are then replayed under both edits. The last row learns a model back from equal weights and
disturbed ranges, with every choice of one match as a mark.
"""
import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
Game = namedtuple("Game", "folder program model tuned options")
GAMES = {
    "arena": Game("arena", "arena", "arena.json", ["veteran.json"], ["--blue", "veteran"]),
    "village": Game("colony", "colony", "village.json", ["village.json", "jobs.json"], []),
}
MARKS = 10
NUMBER = r"(-?[\d.]+)"
WEIGHT = re.compile(rf'"weight": (?:"= )?{NUMBER}')
RANGE = re.compile(rf'"range": \[{NUMBER}, {NUMBER}\]')
HEADING = re.compile(
    rb'{"type":"(decision|inner_decision|query)","tick":(\d+),"agent":"(\d+)".*?"profile":"(.*?)"')
CHOICE = re.compile(rb'"choice":(null|\[.*?"\])')
Number = namedtuple("Number", "file start end value other_end")


class Playtest:
    """A game's models, and matches that were recorded under them."""

    def __init__(self, name, build, folder, matches, seed):
        self.game = GAMES[name]
        self.deem = str(build / "tools" / "deem")
        self.folder = folder
        self.models = EXAMPLES / self.game.folder / "models"
        self.texts = {file: (self.models / file).read_text() for file in self.game.tuned}
        self.traces = [folder / f"match{i}.jsonl" for i in range(matches)]
        self.program = build / "examples" / self.game.folder / self.game.program
        for i, trace in enumerate(self.traces):
            self.record(seed + i, trace)
        self.decisions = [list(decisions_in(trace)) for trace in self.traces]
        self.unseen = sum(map(len, self.decisions[1:]))

    def record(self, seed, trace):
        subprocess.run([self.program, self.models / self.game.model, *self.game.options, "--seed",
                        str(seed), "--record", trace],
                       check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def numbers(self):
        for file, text in self.texts.items():
            for found in WEIGHT.finditer(text):
                yield Number(file, *found.span(1), float(found[1]), None)
            for found in RANGE.finditer(text):
                for end in (1, 2):
                    yield Number(file, *found.span(end), float(found[end]), float(found[3 - end]))

    def edited(self, name, values):
        """Copies the models, with these values for some of their numbers."""
        copy = self.folder / name
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir()
        for path in self.models.iterdir():
            text = path.read_text()
            for number in sorted(values, key=lambda each: -each.start):
                if number.file == path.name:
                    text = f"{text[:number.start]}{values[number]:.3g}{text[number.end:]}"
            (copy / path.name).write_text(text)
        return copy / self.game.model

    def changes(self, model, traces):
        """Maps each decision that the model changes to its new choice."""
        found = {}
        for trace in traces:
            seen = Counter()
            replay = subprocess.run([self.deem, "replay", model, trace, "--json"], check=True,
                                    capture_output=True)
            for change in map(json.loads, replay.stdout.splitlines()):
                key = (change["tick"], str(change["agent"]), change.get("profile"))
                seen[key] += 1
                found[(key, trace, seen[key])] = change["now"]
        return found

    def fit(self, model, trace, marks, *options):
        """Writes the best edit, and gives it with the CPU seconds and the peak MB."""
        path = self.folder / "marks.jsonl"
        path.write_text("".join(
            json.dumps({"tick": tick, "agent": agent, "inner": inner, "want": want}) + "\n"
            for (tick, agent, inner), want in marks))
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
            child = subprocess.Popen([self.deem, "fit", model, trace, "--marks", path, "--json",
                                      "--write", *options], stdout=output, stderr=messages)
            _, status, usage = os.wait4(child.pid, 0)
            output.seek(0)
            messages.seek(0)
            if os.waitstatus_to_exitcode(status) not in (0, 3):
                sys.exit(f"deem fit failed: {messages.read().decode()[-500:]}")
            return (json.loads(output.readline()), usage.ru_utime + usage.ru_stime,
                    usage.ru_maxrss * 1024 / 1e6)

    def markable(self):
        """The choices of the first match that are the only ones of their agent, tick and kind."""
        counts = Counter(key for key, _, _ in self.decisions[0])
        return {key: label for key, is_query, label in self.decisions[0]
                if counts[key] == 1 and not is_query}


def decisions_in(trace):
    with trace.open("rb") as lines:
        for line in lines:
            found = HEADING.match(line)
            if found:
                profile = None if found[1] == b"decision" else found[4].decode()
                choice = CHOICE.search(line)
                choice = choice and json.loads(choice[1])
                yield ((int(found[2]), found[3].decode(), profile), found[1] == b"query",
                       choice and choice[2])


def moved(number, chance, most):
    """A weight is multiplied or divided, and the end of a range moves by a share of its width."""
    size = chance.choice((-1, 1)) * chance.uniform(most / 3, most)
    if number.other_end is None:
        return number.value * 4 ** size
    return number.value + size * abs(number.value - number.other_end) * 0.8


def hide_edit(test, chance, count):
    """Draws edits until one changes enough decisions to mark."""
    markable = test.markable()
    for _ in range(100):
        values = {number: moved(number, chance, 0.6)
                  for number in chance.sample(list(test.numbers()), count)}
        hidden = test.edited("hidden", values)
        changes = [(key, now) for (key, _, _), now in test.changes(hidden, test.traces[:1]).items()
                   if key in markable]
        if len(changes) >= 2 * MARKS:
            return values, hidden, chance.sample(changes, MARKS)
    sys.exit("no edit changes enough decisions to mark")


def trial(test, chance, count, verbose):
    values, hidden, marks = hide_edit(test, chance, count)
    fitted = test.edited("fitted", {})
    edit, seconds, _ = test.fit(fitted, test.traces[0], marks)
    wanted, got = (test.changes(model, test.traces[1:]) for model in (hidden, fitted))
    right = sum(key in got and got[key] == now for key, now in wanted.items())
    row = (edit["met"] == MARKS, edit["moved"], right / max(len(wanted), 1),
           len(got.keys() - wanted.keys()) / (test.unseen - len(wanted)), seconds)
    if verbose:
        print("  hid", "; ".join(
            f"{number.file}:{test.texts[number.file].count(chr(10), 0, number.start) + 1} "
            f"{number.value:g} to {value:.3g}" for number, value in values.items()))
        print("  got", "; ".join(f"{Path(each['file']).name}:{each['line']} {each['from']} to "
                                 f"{each['to']}" for each in edit["changes"]))
        print(f"      {edit['met']} met, {row[2]:.0%} right, {row[3]:.1%} others, {seconds:.1f} s",
              flush=True)
    return row


def learn(test, chance):
    """Gives the agreement before and after, and the seconds."""
    model = test.edited("learnt", {number: 1 if number.other_end is None
                                   else moved(number, chance, 0.4) for number in test.numbers()})
    before = 1 - len(test.changes(model, test.traces[1:])) / test.unseen
    _, seconds, _ = test.fit(model, test.traces[0], test.markable().items(), "--all")
    return before, 1 - len(test.changes(model, test.traces[1:])) / test.unseen, seconds


def fit_long_trace(test, chance, decisions):
    """Gives how many decisions there were, the marks met, the seconds and the MB. The matches are
    repeated to make up the length."""
    _, _, marks = hide_edit(test, chance, 2)
    path, count, at = test.folder / "long.jsonl", 0, 0
    with path.open("wb") as joined:
        while count < decisions:
            joined.write(test.traces[at % len(test.traces)].read_bytes())
            count += len(test.decisions[at % len(test.traces)])
            at += 1
    edit, seconds, megabytes = test.fit(test.edited("fitted", {}), path, marks)
    return count, edit["met"], seconds, megabytes


def measure(name, test, given):
    def show(row, figure, aim):
        print(f"fit-{name}-{row} {figure}  aim {aim}", flush=True)

    rows = [trial(test, random.Random(f"{given.seed} {i}"), 1 + i % 3, given.verbose)
            for i in range(given.trials)]
    if rows:
        met, numbers, right, others, seconds = zip(*rows)
        show("met", f"{sum(met)} of {len(rows)} trials", "9 of 10")
        show("numbers", f"{sum(numbers) / len(rows):.1f}", "at most 3")
        show("right", f"{sum(right) / len(rows):.1%}", "75%")
        show("others", f"{sum(others) / len(rows):.2%}", "at most 2%")
        show("time", f"{sum(seconds) / len(rows):.2f} s, at worst {max(seconds):.2f} s",
             f"3 s; {len(test.decisions[0])} decisions")
    if given.learn:
        before, after, seconds = learn(test, random.Random(given.seed))
        show("all", f"{after:.1%}", f"95%; from {before:.1%}, in {seconds:.1f} s")
    if given.long:
        count, met, seconds, megabytes = fit_long_trace(test, random.Random(given.seed), given.long)
        show("long", f"{seconds:.1f} s, {megabytes:.0f} MB",
             f"60 s, 1 GiB; {count} decisions, {met} of {MARKS} marks met")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that was built in")
    parser.add_argument("--game", choices=GAMES, action="append", help="both, unless given")
    parser.add_argument("--seed", type=int, default=1, help="picks the matches and the edits")
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--matches", type=int, default=4, help="counting the one that fit sees")
    parser.add_argument("--long", type=int, default=100000, help="decisions, or 0 to leave it out")
    parser.add_argument("--no-learn", dest="learn", action="store_false")
    parser.add_argument("--verbose", action="store_true", help="show each trial")
    given = parser.parse_args()
    for name in given.game or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            test = Playtest(name, given.build.resolve(), Path(folder), given.matches, given.seed)
            measure(name, test, given)


if __name__ == "__main__":
    main()
