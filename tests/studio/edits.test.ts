// Properties of edits and their history, on the shipped models in many layouts. These need no browser.

import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {insert, move, remove, renameKey, set} from "../../tools/studio/page/json/edit";
import {lineEnd, lineStart} from "../../tools/studio/page/json/layout";
import {merge} from "../../tools/studio/page/json/lines";
import {parse, valueAt, type Json, type Path, type Span, type Value} from "../../tools/studio/page/json/parse";
import {
    currentWork, done, edit, receive, redo, restoreWork, textOf, undo, type Work,
} from "../../tools/studio/page/store/draft";
import {SOURCE} from "./harness";
import {Random} from "./random";

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

const commentsOf = (text: string): string[] => (text.match(STRING_OR_COMMENT) ?? []).filter((each) => each[0] === "/");

/** Reads a text without the page's parser. */
function plainJson(text: string): Json {
    const bare = text.replace(STRING_OR_COMMENT, (each) => (each[0] === "/" ? " " : each));
    return JSON.parse(bare.replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, "$1")) as Json;
}

function withComments(text: string, random: Random): string {
    let number = 0;
    return text.replace(/"(?:[^"\\]|\\.)*"|\n|[,:[{]/g, (token) => {
        const name = `note ${number++}, "]`;
        const choices = token === "\n" ? [` // ${name}\n`, `\n  // ${name}\n`, `\n  /* ${name}\n   */\n`, "\n\n"]
            : [`${token} /* ${name} */`];
        return token[0] !== '"' && random.below(token === "\n" ? 3 : 14) === 0 ? random.pick(choices) : token;
    });
}

function layoutsOf(text: string, random: Random): string[] {
    const json = plainJson(text);
    const bare = text.replace(STRING_OR_COMMENT, (each) => (each[0] === "/" ? "" : each));
    return [
        text, JSON.stringify(json), JSON.stringify(json, null, "\t").replaceAll("\n", "\r\n"),
        withComments(bare, random), withComments(bare.replace(/([^[{\s])(\n *[\]}])/g, "$1,$2"), random),
    ];
}

function containersOf(value: Value, path: Path = []): Path[] {
    return value.items ? [path, ...value.items.flatMap((item, index) =>
        containersOf(item.value, [...path, item.key?.name ?? index]))] : [];
}

const VALUES: Json[] = [0.25, -3, true, null, "a // b", 'say "é" 🙂', [], {}, [4, 8],
    {input: "agent.health", range: [80, 20], curve: {type: "piecewise", points: [[0, 1], [0.5, 0.2], [1, 0]]}}];

interface Edit {
    text: string;
    /** The container that it is in, and the entries that this should then have. */
    path: Path;
    entries: [string, Json][];
    /** The one item whose text it may change. */
    index: number | null;
    removes?: boolean;
}

function randomEdit(text: string, random: Random): Edit {
    const path = random.pick(containersOf(parse(text) as Value));
    const old = path.reduce((json, step) => (json as Record<string, Json>)[step], plainJson(text));
    const entries = Object.entries(old as Record<string, Json>);
    const [value, name] = [random.pick(VALUES), `key ${random.below(1e9)}`];
    const [index, other] = [random.below(entries.length), random.below(entries.length)];
    const isList = Array.isArray(old);
    const item = [...path, isList ? index : entries[index]?.[0]];
    const kinds = entries.length === 0 ? ["insert"] : ["set", "insert", "remove", "move", isList ? "set" : "rename"];
    switch (random.pick(kinds)) {
    case "set":
        return {text: set(text, item, value), path, entries: entries.with(index, [entries[index][0], value]), index};
    case "remove":
        return {text: remove(text, item), path, entries: entries.toSpliced(index, 1), index, removes: true};
    case "move":
        return {text: move(text, path, index, other), path, index: null,
            entries: entries.toSpliced(index, 1).toSpliced(other, 0, entries[index])};
    case "rename":
        return {text: renameKey(text, item, name), path,
            entries: entries.with(index, [name, entries[index][1]]), index: null};
    default: {
        const at = random.below(entries.length + 1);
        return {text: insert(text, path, at, value, isList ? undefined : name), path,
            entries: entries.toSpliced(at, 0, [name, value]), index: null};
    }
    }
}

/** What may go with an item: what is inside it, and if it is removed, what is above it and at the end of its line. */
function spanAtRisk(text: string, container: Value, {index, removes}: Edit): Span {
    const items = container.items ?? [];
    if (index === null || !removes) {
        return index === null ? {start: 0, end: 0} : items[index].value;
    }
    const above = index > 0 ? items[index - 1].end : container.start;
    return {
        start: lineStart(text, items[index].start) > above ? lineEnd(text, above) : items[index].start,
        end: Math.min(lineEnd(text, items[index].comma ?? items[index].end), items[index + 1]?.start ?? container.end),
    };
}

function checkEdit(before: string, change: Edit): void {
    const {text, path, entries, index} = change;
    const container = valueAt(parse(before), path) as Value;
    const now = path.reduce((json, step) => (json as Record<string, Json>)[step], plainJson(text));
    const isList = Array.isArray(container.json);
    assert.deepEqual(isList ? now : Object.entries(now ?? {}), isList ? entries.map(([, json]) => json) : entries);

    assert.ok(text.startsWith(before.slice(0, container.start + 1)), "All before the list or object stays.");
    assert.ok(text.endsWith(before.slice(container.end - 1)), "All after it stays.");
    for (const {value} of container.items?.filter((_, at) => at !== index) ?? []) {
        assert.ok(text.includes(before.slice(value.start, value.end)), "The other items stay as they were written.");
    }
    const {start, end} = spanAtRisk(before, container, change);
    const left = new Set(commentsOf(text));
    assert.deepEqual(commentsOf(`${before.slice(0, start)}\n${before.slice(end)}`)
        .filter((each) => !left.has(each)), []);
    assert.ok(!before.includes("\r\n") || !/[^\r]\n/.test(text), "New lines end as the old ones do.");
}

const MODELS = ["arena/models/veteran.json", "arena/models/rules.json", "colony/models/jobs.json"]
    .map((path) => readFileSync(join(SOURCE, "examples", path), "utf8"));

test("an edit changes only the text concerned, and keeps comments and layout", () => {
    for (let seed = 1; seed <= Number(process.env.SEEDS ?? 9); seed++) {
        const random = new Random(seed);
        for (let text of layoutsOf(MODELS[seed % MODELS.length], random)) {
            for (let step = 0; step < 20; step++) {
                const change = randomEdit(text, random);
                try {
                    checkEdit(text, change);
                } catch (error) {
                    const [was, now] = [text, change.text]
                        .map((each) => each.slice(valueAt(parse(text), change.path)?.start));
                    throw new Error(`Seed ${seed}:\n${was.slice(0, 600)}\nbecame\n${now.slice(0, 600)}`,
                        {cause: error});
                }
                text = change.text;
            }
        }
    }
});

test("any sequence of edits, undone, gives back the same bytes, and redone gives the edits again", () => {
    for (let seed = 1; seed <= 12; seed++) {
        const random = new Random(seed);
        const paths = MODELS.map((model, index) => {
            const path = `${seed}/${index}.json`;
            receive({path, text: random.pick(layoutsOf(model, random)), version: "1", problem: null});
            return path;
        });
        restoreWork({files: [], done: [], undone: []});
        const texts = (): string[] => paths.map(textOf);
        // What the texts were after each number of steps.
        const states = [texts()];
        for (let turn = 0; turn < 40; turn++) {
            const action = random.pick(["edit", "edit", "edit", "drag", "drag", "undo", "redo", "reload"]);
            if (action === "edit" || action === "drag") {
                const chosen = [random.pick(paths), random.pick(paths)];
                edit(action, Object.fromEntries(chosen.map((path) => [path, randomEdit(textOf(path), random).text])),
                    action === "drag" ? seed : undefined);
                states[done.value.length] = texts();
            } else if (action === "reload") {
                restoreWork(JSON.parse(JSON.stringify(currentWork())) as Work);
            } else {
                (action === "undo" ? undo : redo)();
            }
            assert.deepEqual(texts(), states[done.value.length], `Seed ${seed}, turn ${turn}`);
        }
        const steps = done.value.length;
        assert.notDeepEqual(texts(), states[0]);
        for (const travel of [undo, redo]) {
            for (let step = 0; step < steps; step++) {
                travel();
                assert.deepEqual(texts(), states[done.value.length], `Seed ${seed}`);
            }
        }
    }
});

test("a curve that is written into a consideration on one line stays on one line", () => {
    const path = ["profiles", "veteran", "options", 0, "considerations", 0, "curve"];
    const points = [[0, 0], [0.25, 0.06], [0.5, 0.25], [0.75, 0.56], [1, 1]];
    const text = set(set(MODELS[0], path, {type: "constant", value: 0.5}), path, {type: "piecewise", points});
    assert.equal(text, MODELS[0].replace('"curve": "nudge"',
        '"curve": {"type": "piecewise", "points": [[0, 0], [0.25, 0.06], [0.5, 0.25], [0.75, 0.56], [1, 1]]}'));
});

test("two edits of one text are joined unless they touch the same line", () => {
    const base = "a\nb\nc\nd\n";
    assert.equal(merge(base, "A\nb\nc\nd\n", "a\nb\nc\nd\ne\n"), "A\nb\nc\nd\ne\n");
    assert.equal(merge(base, "a\nB\nc\nd\n", "a\nB\nc\n"), "a\nB\nc\n");
    assert.equal(merge(base, "a\nB\nc\nd\n", "a\nX\nc\nd\n"), null);
    assert.equal(merge(base, "a\nB\nc\nd\n", "d\n"), null);
});
