// Edits of a piecewise curve that leave it sound, and making one type of curve from another.

import {heightAt} from "../../../report/page/curves.js";
import {clamp} from "../../../report/page/dom.js";
import {roundTo} from "../controls/numbers";
import type {Samples} from "./samples";
import type {Curve} from "./targets";

/** The least that points are kept apart where they may not make a jump. */
const GAP = 0.001;

/** Each is x and y, and under "hermite" two slopes. */
export function pointsOf({points}: Curve): number[][] {
    return Array.isArray(points) ? points.map((point) => (Array.isArray(point) ? point.map(Number) : [0, 0])) : [];
}

/** The point stays between its neighbours. */
export function movedPoint(curve: Curve, index: number, x: number, y: number): Curve {
    const points = pointsOf(curve);
    const [least, most] = [-1, 1].map((side) => {
        const [next, beyond] = [1, 2].map((away) => points[index + away * side]?.[0] as number | undefined);
        const mayJump = curve.interpolation !== "smooth" && beyond !== next;
        return next === undefined ? (side + 1) / 2 : mayJump ? next : roundTo(next - side * GAP, 1e-9);
    });
    return {...curve, points: points.with(index, [clamp(x, least, most), clamp(y, 0, 1), ...points[index].slice(2)])};
}

export function withoutPoint(curve: Curve, index: number): Curve {
    return {...curve, points: pointsOf(curve).toSpliced(index, 1)};
}

/** The slope of the line between a point's neighbours. */
function slopeAt(points: number[][], index: number): number {
    const [before, after] = [points[index - 1] ?? points[index], points[index + 1] ?? points[index]];
    return after[0] > before[0] ? roundTo((after[1] - before[1]) / (after[0] - before[0]), 0.1) : 0;
}

/** Gives slopes to the points that lack them, or takes all away. */
export function withInterpolation(curve: Curve, interpolation: string | undefined): Curve {
    const points = pointsOf(curve).map(([x, y, ...slopes], index, all) => (interpolation !== "hermite" ? [x, y]
        : [x, y, slopes[0] ?? slopeAt(all, index), slopes[1] ?? slopeAt(all, index)]));
    return {...curve, interpolation, points};
}

export function withPoint(curve: Curve, x: number, y: number): Curve {
    const points = pointsOf(curve);
    const point = [x, y].map((number) => roundTo(clamp(number, 0, 1), GAP / 10));
    const all = points.some((other) => other[0] === point[0]) ? points : [...points, point].sort((a, b) => a[0] - b[0]);
    return withInterpolation({...curve, points: all}, curve.interpolation as string | undefined);
}

/** Adds a point on the curve, in the middle of its widest stretch without one. */
export function withAnotherPoint(curve: Curve, samples: Samples): Curve {
    const xs = [0, ...pointsOf(curve).map(([x]) => x), 1];
    const widths = xs.slice(1).map((x, index) => x - xs[index]);
    const widest = widths.indexOf(Math.max(...widths));
    const x = xs[widest] + widths[widest] / 2;
    return withPoint(curve, x, heightAt({samples}, x));
}

const STARTING_NUMBERS = new Map<string, Curve>([
    ["polynomial", {exponent: 2}], ["exponential", {exponent: 3}], ["constant", {value: 0.5}],
]);

/** A curve of another type. A piecewise one follows the old shape. */
export function asType(curve: Curve, type: string, samples: Samples): Curve {
    const isStraight = curve.type === "linear" || curve.type === "constant";
    const xs = isStraight ? [0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1];
    const traced = {
        interpolation: isStraight ? undefined : "smooth",
        points: xs.map((x) => [x, roundTo(heightAt({samples}, x), 0.01)]),
    };
    return {type, ...type === "piecewise" ? traced : STARTING_NUMBERS.get(type), description: curve.description};
}
