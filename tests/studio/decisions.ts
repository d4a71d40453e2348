// Reading decisions from the page, from a trace and from the command, to compare one with another.

import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {join} from "node:path";
import type {Locator} from "playwright-core";
import {replaced} from "./actions";
import {GAMES, SOURCE, traceOf, type Game, type Studio} from "./harness";

export type Score = [label: string, score: number];

/** The parts of a trace's lines that tests look at. */
export interface Line {
    type: string;
    tick: number;
    agent: string;
    name: string;
    profile: string;
    model: string;
    leaf: string;
    choice: [option: string, id: string, label: string] | null;
    candidates: [option: string, id: string, label: string, verdict: string, score: number][];
    state: {board: Record<string, number>; running?: unknown[]};
}

/** A line of `deem replay --json --all`, or of `deem run --json`. */
export interface Judged {
    tick: number;
    agent: string;
    was: string | null;
    now: string | null;
    inner?: boolean;
    candidates: {label: string; score: number}[];
}

/** A last line that is still being written is left out. */
export const jsonLines = <T>(text: string): T[] => text.split("\n").slice(0, -1).map((line) => JSON.parse(line) as T);

const read = new Map<Game, Line[]>();

export function linesOf(game: Game): Line[] {
    read.set(game, read.get(game) ?? jsonLines<Line>(readFileSync(traceOf(game), "utf8")));
    return read.get(game)!;
}

/** In the order by which the studio indexes them. */
export const decisionsIn = (lines: Line[]): Line[] =>
    lines.filter(({type}) => ["decision", "inner_decision", "query"].includes(type));

export const nameIn = (lines: Line[], id: string): string =>
    lines.find(({type, agent}) => type === "agent" && agent === id)!.name;

export const recordedScores = ({candidates}: Line): Score[] => candidates.map(([, , label, , score]) => [label, score]);
export const judgedScores = ({candidates}: Judged): Score[] => candidates.map(({label, score}) => [label, score]);

/** One of a game's shipped files with one piece of text replaced, as `Setup.files` takes it. */
export function edited(game: Game, path: string, from: string, to: string): Record<string, string> {
    return {[path]: replaced(readFileSync(join(SOURCE, GAMES[game].models, path), "utf8"), [from, to])};
}

export function replay(studio: Studio, ...options: string[]): Judged[] {
    const {status, stdout, stderr} = studio.deem("replay", studio.model, studio.trace ?? "", "--json", ...options);
    assert.equal(status, 0, stderr);
    return jsonLines<Judged>(stdout).map((change) => ({...change, agent: String(change.agent)}));
}

/** Checks each row of a ranking to the four digits that it shows, and that the best candidate leads it. */
export async function assertScores(ranking: Locator, now: Score[], before?: Score[]): Promise<void> {
    const rows = await ranking.locator(".candidate summary").evaluateAll((summaries) => summaries.map((summary) =>
        [".chip", ".score"].map((part) => summary.querySelector(part)?.textContent ?? "")));
    assert.equal(rows[0]?.[0], now[0][0]);
    for (const [label, text] of rows) {
        const shown = text.split(" → ").map(Number);
        const pairs = [[shown.at(-1), now], ...(before ? [[shown[0], before] as const] : [])] as const;
        for (const [figure = NaN, scores] of pairs) {
            const score = new Map(scores).get(label) ?? NaN;
            assert.ok(Math.abs(figure - score) <= 6e-4 * score, `${label} shows ${text}, but scores ${score}.`);
        }
    }
}

export const grouped = (count: number): string => count.toLocaleString("en-US");
