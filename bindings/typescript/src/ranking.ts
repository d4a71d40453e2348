/** What queries, explanations and traces tell of a decision, copied out of the module's memory. */
import type { Core } from "./engine.js";
import type { Heap } from "./heap.js";
import { enums, structs } from "./layout.js";
import type { Pointer } from "./native.js";

/** Why a candidate won or lost. The first six are for those that are eligible. */
export type Verdict =
  | "won"
  | "lowerScore"
  | "lowerRank"
  | "lostTie"
  /** It was listed by `weighted`, but another was drawn or stayed. */
  | "notDrawn"
  /** It may not interrupt what is running. */
  | "heldOff"
  /** An input is missing, NaN or no number. */
  | "unsound"
  | "gated"
  | "zero"
  | "belowThreshold"
  | "cooldown"
  | "failureCooldown"
  | "claimed"
  | "illegal"
  /** It was passed over earlier in this tick. */
  | "refused"
  /** It could not win, so what is costly was not asked. */
  | "skipped";

/** One option with one context. */
export interface Candidate {
  readonly option: string;
  readonly blueprint: string | undefined;
  readonly contextId: number;
  /** Whether its context is from a producer, and is not just the empty one. */
  readonly hasTarget: boolean;
  readonly rank: number;
  readonly score: number;
  readonly running: boolean;
}

/** One line of a candidate's breakdown. An operand, a weight and a rank have only `raw`. */
export interface Reading {
  readonly kind: "gate" | "consideration" | "group" | "operand" | "weight" | "rank";
  /** It is 0 in the option itself. A group's members follow the group, one deeper. */
  readonly depth: number;
  readonly name: string | undefined;
  /** A group has no input, and only a group has `combine`. */
  readonly input: string | undefined;
  readonly combine: string | undefined;
  /** The input, or a group's combined score. It is NaN if unsound or skipped. */
  readonly raw: number;
  /** `raw` within its range. */
  readonly x: number;
  /** `x` through the curve. For a gate it is 1 if it passes, and otherwise 0. */
  readonly y: number;
  readonly weight: number;
  /** The input was missing, so `raw` is the model's default. */
  readonly defaulted: boolean;
  /** The input is costly, and was not asked. */
  readonly skipped: boolean;
  /** What a named input stands for, if that is a formula. */
  readonly formula: string | undefined;
  /** An operand that `raw` cannot show, such as a string. */
  readonly value: string | undefined;
}

/** A candidate with its reasons. Its score is `combined * weight * bonus`. */
export interface ExplainedCandidate extends Candidate {
  /** Such as "attack(troll)", by the `nameContext` hook. */
  readonly label: string;
  readonly eligible: boolean;
  readonly verdict: Verdict;
  readonly combine: string;
  readonly combined: number;
  readonly weight: number;
  /** The factor from `persistence` or `resume_bonus`, or 1. */
  readonly bonus: number;
  readonly readings: readonly Reading[];
}

/** The least change of one input that would make a loser win. */
export interface Flip {
  readonly candidate: ExplainedCandidate;
  readonly input: string;
  /** It wins with the input at this value, and from there as far as `limit`. */
  readonly value: number;
  readonly limit: number;
  /** Whether `value` is above the input as it was. */
  readonly rising: boolean;
  /** Whose input it is: the candidate's or the winner's, or undefined for the agent's. */
  readonly subject: ExplainedCandidate | undefined;
  /** Such as "attack(troll) wins if its distance is under 2.9". */
  readonly text: string;
}

/** A decision, with every candidate's breakdown. It is a plain copy, which you may keep. */
export interface Explanation {
  readonly profile: string;
  /** The eligible come first, best first. */
  readonly candidates: readonly ExplainedCandidate[];
  readonly winner: ExplainedCandidate | undefined;
  /** The running instance stays, since it may not be interrupted. */
  readonly held: boolean;
  /** There are none unless they were asked for. */
  readonly flips: readonly Flip[];
  /** All of it as a table with bars, for a console or a debug overlay. */
  readonly text: string;
}

function readCandidate(heap: Heap, at: Pointer): Candidate {
  const field = structs.deem_candidate;
  return {
    option: heap.textAt(at + field.option),
    blueprint: heap.optionalTextAt(at + field.blueprint),
    contextId: heap.id(at + field.context_id),
    hasTarget: heap.bool(at + field.has_target),
    rank: heap.word(at + field.rank),
    score: heap.float(at + field.score),
    running: heap.bool(at + field.running),
  };
}

function readReading(heap: Heap, at: Pointer): Reading {
  const field = structs.deem_reading;
  return {
    kind: enums.DEEM_READING_[heap.word(at + field.kind)],
    depth: heap.word(at + field.depth),
    name: heap.optionalTextAt(at + field.name),
    input: heap.optionalTextAt(at + field.input),
    combine: heap.optionalTextAt(at + field.combine),
    raw: heap.float(at + field.raw),
    x: heap.float(at + field.x),
    y: heap.float(at + field.y),
    weight: heap.float(at + field.weight),
    defaulted: heap.bool(at + field.defaulted),
    skipped: heap.bool(at + field.skipped),
    formula: heap.optionalTextAt(at + field.formula),
    value: heap.optionalTextAt(at + field.value),
  };
}

function readExplained(heap: Heap, at: Pointer): ExplainedCandidate {
  const field = structs.deem_candidate;
  const readings = heap.word(at + field.readings);
  const count = heap.word(at + field.reading_count);
  return {
    ...readCandidate(heap, at),
    label: heap.textAt(at + field.label),
    eligible: heap.bool(at + field.eligible),
    verdict: enums.DEEM_VERDICT_[heap.word(at + field.verdict)],
    combine: heap.textAt(at + field.combine),
    combined: heap.float(at + field.combined),
    weight: heap.float(at + field.weight),
    bonus: heap.float(at + field.bonus),
    readings: heap.list(readings, count, (reading) => readReading(heap, reading)),
  };
}

function readFlip(heap: Heap, at: Pointer, candidates: Map<Pointer, ExplainedCandidate>): Flip {
  const field = structs.deem_flip;
  return {
    candidate: candidates.get(heap.word(at + field.candidate)) as ExplainedCandidate,
    input: heap.textAt(at + field.input),
    value: heap.float(at + field.value),
    limit: heap.float(at + field.limit),
    rising: heap.bool(at + field.rising),
    subject: candidates.get(heap.word(at + field.subject)),
    text: heap.textAt(at + field.text),
  };
}

function listCandidates<T>(heap: Heap, ranking: Pointer, read: (at: Pointer) => T): T[] {
  const { candidates, count } = structs.deem_ranking;
  return heap.list(heap.word(ranking + candidates), heap.word(ranking + count), read);
}

/** @internal */
export function readCandidates(heap: Heap, ranking: Pointer): Candidate[] {
  return listCandidates(heap, ranking, (at) => readCandidate(heap, at));
}

/** @internal */
export function readExplanation(engine: Core, at: Pointer): Explanation {
  const { c, heap } = engine;
  const field = structs.deem_ranking;
  const candidates = new Map(listCandidates(heap, at, (each) => [each, readExplained(heap, each)]));
  const flips = heap.word(at + field.flips);
  const flipCount = heap.word(at + field.flip_count);
  return {
    profile: heap.textAt(at + field.profile),
    candidates: [...candidates.values()],
    winner: candidates.get(heap.word(at + field.winner)),
    held: heap.bool(at + field.held),
    flips: heap.list(flips, flipCount, (flip) => readFlip(heap, flip, candidates)),
    text: engine.collect(() => c.glue_write_ranking(at)),
  };
}
