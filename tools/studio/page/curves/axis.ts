// The stretch of an input that the plot shows, and the numbers along it.

import {roundStep, roundTo} from "../controls/numbers";
import type {Range} from "../model/elements";
import type {Histogram} from "../protocol";

/** From the least to the greatest. */
export type Extent = [least: number, greatest: number];

export const extentOf = ([low, high]: Range): Extent => [Math.min(low, high), Math.max(low, high)];

/** What an input came to, but for the rarest hundredth at each end. Games often write a huge number for "never". */
export function usualExtent(histogram: Histogram | null): Extent | null {
    const buckets = histogram?.buckets.filter(([least, greatest]) => Math.max(-least, greatest) < 1e30) ?? [];
    const total = buckets.reduce((sum, [, , count]) => sum + count, 0);
    const [first, last] = [buckets, buckets.toReversed()].map((inOrder) => {
        let passed = 0;
        return inOrder.find(([, , count]) => (passed += count) > total / 100);
    });
    return first && last ? [first[0], last[1]] : null;
}

/** A range in the same direction, between round numbers, that covers an extent. */
export function rangeCovering([least, greatest]: Extent, [low, high]: Range): Range {
    const step = roundStep((greatest - least) / 10);
    const [from, to] = [Math.floor(least / step + 1e-4), Math.ceil(greatest / step - 1e-4)]
        .map((steps) => roundTo(steps * step, step));
    return low < high ? [from, to] : [to, from];
}

/** The range, as much of what was met as leaves the range wide enough to work on, and room to drag. */
export function extentToShow(range: Range, met: Extent | null): Extent {
    const [low, high] = extentOf(range);
    const reach = 2.5 * (high - low);
    const least = Math.max(low - reach, Math.min(low, met?.[0] ?? low));
    const greatest = Math.min(high + reach, Math.max(high, met?.[1] ?? high));
    const room = (greatest - least) * (met ? 0.08 : 0.2);
    return [least - room, greatest + room];
}

export function ticksOf([least, greatest]: Extent, most: number): number[] {
    const step = roundStep(2.5 * (greatest - least) / most);
    const first = Math.ceil(least / step);
    return Array.from({length: Math.floor(greatest / step) - first + 1}, (_, at) => roundTo((first + at) * step, step));
}
