// The handles of each type of curve, and what moving one does to its numbers. Wherever that depends on
// the curve's formula, the library is asked to sample some curves, and the answer is read off those.

import {heightAt} from "../../../report/page/curves.js";
import {clamp} from "../../../report/page/dom.js";
import {roundTo} from "../controls/numbers";
import type {Json} from "../json/parse";
import type {Range} from "../model/elements";
import {shapeInside, shapeOfKind} from "../model/schema";
import {movedPoint, pointsOf, withoutPoint} from "./points";
import {sample, type Samples} from "./samples";
import type {Curve} from "./targets";

/** In the curve's own terms, where the range runs from x = 0 to 1. */
export interface Point {
    x: number;
    y: number;
}

export interface Response {
    curve: Curve;
    range: Range;
}

/** Gives what changes when a handle is at a point. Numbers are rounded to multiples of `grain`. */
export type Move = (to: Point, grain: number) => Partial<Response>;

export interface Handle extends Point {
    label: string;
    /** One that moves along "either" axis keeps to the one that a drag starts along. */
    moves: "x" | "y" | "both" | "either";
    /** What one press of an arrow moves it along x, if that is not the grain. */
    stride?: number;
    /** The point that a line joins it to. */
    stem?: Point;
    isOfRange?: boolean;
    grab(): Move | Promise<Move>;
    remove?(): Curve;
}

export const GRAIN = 0.01;

const defaultOf = (curve: Curve, key: string): Json | undefined =>
    shapeInside(shapeOfKind("curve", curve), key).default;
const numberIn = (curve: Curve, key: string): number => Number(curve[key] ?? defaultOf(curve, key)) || 0;

/** A key that was left out stays out while it has its default. */
function withNumbers(curve: Curve, numbers: Record<string, number>): Curve {
    return {...curve, ...Object.fromEntries(Object.entries(numbers)
        .filter(([key, value]) => key in curve || value !== defaultOf(curve, key)))};
}

const height = (samples: Samples | null, x: number): number => (samples ? heightAt({samples}, x) : NaN);

export const inputAt = ([low, high]: Range, x: number): number => low + x * (high - low);
export const xOf = ([low, high]: Range, input: number): number => (input - low) / (high - low);

/** The power of ten that the ends of a range are dragged in. */
export const strideOf = ([low, high]: Range): number => 10 ** Math.floor(Math.log10(Math.abs(high - low) / 20));

/** The nearest x at which the input is a round number. */
export function roundX(range: Range, x: number, grain: number): number {
    const stride = strideOf(range) / (Math.abs(range[1] - range[0]) < 40 * strideOf(range) ? 2 : 1);
    return roundTo(xOf(range, roundTo(inputAt(range, x), stride * grain / GRAIN)), grain / 100);
}

export function rangeHandle(range: Range, end: 0 | 1): Handle {
    return {
        label: `Range ${["from", "to"][end]}`, x: end, y: 0, moves: "x", isOfRange: true,
        stride: strideOf(range) / Math.abs(range[1] - range[0]),
        grab: () => ({x}, grain) => {
            const stride = strideOf(range) * grain / GRAIN;
            const [other, side] = [range[1 - end], Math.sign(range[end] - range[1 - end])];
            const reach = Math.max(stride, side * (roundTo(inputAt(range, x), stride) - other));
            return x === end ? {} : {range: range.with(end, Number((other + side * reach).toPrecision(10))) as Range};
        },
    };
}

/** Raises or lowers the curve at `x`, and keeps it where it is at `anchor`. */
async function stretcher(curve: Curve, x: number, anchor: number): Promise<Move> {
    // Samples are clamped to 0..1, so the shape is asked for flattened, in the middle of that.
    const [slope, lift] = [1 / 8, 1 / 4];
    const [flat, shaped] = await sample([0, slope].map((each) => ({...curve, slope: each, y_shift: lift})));
    const base = height(flat.samples, 0) - lift;
    const [moved, kept] = [x, anchor].map((at) => (height(shaped.samples, at) - base - lift) / slope);
    const keptY = numberIn(curve, "slope") * kept + base + numberIn(curve, "y_shift");
    return ({y}, grain) => {
        const scale = roundTo((roundTo(clamp(y, 0, 1), grain) - keptY) / (moved - kept), grain);
        return Math.abs(moved - kept) > 1e-3
            ? {curve: withNumbers(curve, {slope: scale, y_shift: roundTo(keptY - base - scale * kept, grain)})} : {};
    };
}

function shifted(curve: Curve, by: number, grain: number): Curve {
    return withNumbers(curve, {x_shift: clamp(roundTo(numberIn(curve, "x_shift") + by, grain), -0.5, 0.5)});
}

function rungs(...stretches: [from: number, to: number, step: number][]): number[] {
    return stretches.flatMap(([from, to, step]) =>
        Array.from({length: Math.round((to - from) / step) + 1}, (_, index) => roundTo(from + index * step, 0.001)));
}

const POWERS = rungs([0.1, 1, 0.05], [1.1, 3, 0.1], [3.2, 5, 0.2], [5.5, 10, 0.5]);
const RATES = rungs([-15, -6, 1], [-5, 5, 0.2], [6, 15, 1]);

/** The curves that bending this one can lead to. Its type has no use for an exponent if there are none. */
export function bendsOf(curve: Curve): Curve[] {
    const [slope, exponent, shift] = ["slope", "exponent", "x_shift"].map((key) => numberIn(curve, key));
    const bent = (exponents: number[]): Curve[] => exponents.map((each) => withNumbers(curve, {exponent: each}));
    switch (curve.type) {
    case "linear":
        return shift !== 0 ? [] : POWERS.map((power) => (power === 1 ? curve
            : {...curve, type: "polynomial", exponent: power}));
    case "polynomial":
        // Left of its shift, only a whole power has a value, and an odd one turns the curve over.
        return shift < 1 ? bent(POWERS) : rungs([1, 10, 1]).map((power) =>
            withNumbers(curve, {exponent: power, slope: (power - exponent) % 2 === 0 ? slope : -slope}));
    case "exponential":
        return bent(RATES);
    case "logistic":
    case "normal":
        return bent(POWERS.map((power) => (exponent < 0 ? -power : power)));
    default:
        return [];
    }
}

/** Takes the bend that passes nearest to the pointer. */
async function bender(curve: Curve, x: number): Promise<Move> {
    const bends = [curve, ...bendsOf(curve)];
    const heights = (await sample(bends)).map(({samples}) => height(samples, x));
    return ({y}) => ({curve: bends[heights.reduce((best, each, index) =>
        (Math.abs(each - y) < Math.abs(heights[best] - y) ? index : best), 0)]});
}

function formulaHandles(curve: Curve, samples: Samples, range: Range | null): Handle[] {
    const middle = 0.5 + numberIn(curve, "x_shift");
    const on = (x: number): Point => ({x: clamp(x, 0, 1), y: height(samples, clamp(x, 0, 1))});
    const level = (label: string, x: number, anchor: number): Handle =>
        ({label, ...on(x), moves: "y", grab: () => stretcher(curve, on(x).x, on(anchor).x)});
    /** A level that does something else when it goes sideways. */
    const twoWay = (upright: Handle, sideways: Move, stride?: number): Handle => ({
        ...upright, moves: "either", stride,
        grab: async () => {
            const stretch = await upright.grab();
            return (to, grain) =>
                (to.x !== upright.x ? sideways(to, grain) : to.y !== upright.y ? stretch(to, grain) : {});
        },
    });
    const shifter = (from: number): Move => ({x}, grain) => ({curve: shifted(curve, x - on(from).x, grain)});
    const ends = ([0, 1] as const).map((end) => {
        const upright = level(["Start", "End"][end], end, 1 - end);
        const ofRange = range && rangeHandle(range, end);
        return ofRange ? twoWay(upright, ofRange.grab() as Move, ofRange.stride) : upright;
    });
    const centre: Handle = {label: "Middle", ...on(middle), moves: "x", grab: () => shifter(middle)};
    const bend = (label: string, x: number): Handle[] =>
        (bendsOf(curve).length === 0 ? [] : [{label, ...on(x), moves: "y", grab: () => bender(curve, on(x).x)}]);
    const [inward, far] = middle > 0.5 ? [-1, 0] : [1, 1];
    switch (curve.type) {
    case "logistic":
        return [...ends, centre, ...bend("Steepness", middle + 0.1 * inward)];
    case "smoothstep":
        return [...ends, centre];
    case "logit":
        return [level("Start", middle - 0.4, middle + 0.4), level("End", middle + 0.4, middle - 0.4), centre];
    case "normal":
        return [twoWay(level("Peak", middle, far), shifter(middle)), level("Foot", far, middle),
            ...bend("Width", middle + 0.15 * inward)];
    case "sine":
        return [twoWay(level("Crest", middle - 0.25, middle + 0.25), shifter(middle - 0.25)),
            level("Trough", middle + 0.25, middle - 0.25)];
    default:
        return [...ends, ...bend("Bend", middle > 0.5 && middle < 1.5 ? (middle + 0.5) / 2 : 0.5)];
    }
}

/** A handle that is one of the curve's numbers, and nothing more. */
function keyHandle(curve: Curve, label: string, key: string, moves: "x" | "y", across: number): Handle {
    const at = clamp(numberIn(curve, key), 0, 1);
    return {
        label, moves, x: moves === "x" ? at : across, y: moves === "y" ? at : across,
        grab: () => (to, grain) => ({curve: withNumbers(curve, {[key]: roundTo(clamp(to[moves], 0, 1), grain)})}),
    };
}

const TANGENT_LENGTH = 0.09;

function pointHandles(curve: Curve, range: Range): Handle[] {
    const points = pointsOf(curve);
    return points.flatMap(([x, y, ...slopes], index): Handle[] => {
        const tangents = slopes.flatMap((slope, side): Handle[] => {
            const run = (2 * side - 1) * TANGENT_LENGTH / Math.hypot(1, slope);
            const turn: Move = (to, grain) => {
                const reach = Math.sign(run) * Math.max(Math.sign(run) * (to.x - x), grain);
                const point = points[index].with(2 + side, roundTo((to.y - y) / reach, 10 * grain));
                return {curve: {...curve, points: points.with(index, point)}};
            };
            return index === [0, points.length - 1][side] ? [] : [{
                label: `Slope ${["into", "out of"][side]} point ${index + 1}`, x: x + run, y: y + run * slope,
                moves: "both", stem: {x, y}, grab: () => turn,
            }];
        });
        return [{
            label: `Point ${index + 1}`, x, y, moves: "both",
            grab: () => (to, grain) => ({curve: movedPoint(curve, index,
                to.x === x ? x : roundX(range, to.x, grain), to.y === y ? y : roundTo(to.y, grain))}),
            remove: points.length > 1 ? () => withoutPoint(curve, index) : undefined,
        }, ...tangents];
    });
}

/** With a range, the ends of a curve move that when they are dragged sideways. */
export function handlesOf(curve: Curve, samples: Samples, range: Range | null): Handle[] {
    switch (curve.type) {
    case "piecewise":
        return pointHandles(curve, range ?? [0, 1]);
    case "constant":
        return [keyHandle(curve, "Value", "value", "y", 0.5)];
    case "step": {
        const jump = clamp(numberIn(curve, "threshold"), 0, 1);
        return [keyHandle(curve, "Below", "below", "y", jump / 2),
            keyHandle(curve, "Threshold", "threshold", "x", (height(samples, 0) + height(samples, 1)) / 2),
            keyHandle(curve, "Above", "above", "y", (jump + 1) / 2)];
    }
    default:
        return formulaHandles(curve, samples, range);
    }
}
