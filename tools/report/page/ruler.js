// The timeline's ruler: the time of the match, or ticks if the trace has no times.

import * as Data from "./types.js";
import {count, html, stopwatch, sum} from "./dom.js";

/** The pixels that a mark needs. */
const MARK_WIDTH = 72;

/** @type {(trace: Data.Trace) => boolean} */
export const hasTimes = ({paces}) =>
    paces.every(([, , time]) => time !== null) && paces.some(([, , , dt]) => dt > 0);

/**
 * @param {number} least
 * @param {boolean} inSeconds
 * @returns {number} The first round step that is no less.
 */
function roundStep(least, inSeconds) {
    const onTheClock = inSeconds && least > 10 &&
        [15, 30, 60, 120, 300, 600, 900, 1800, 3600].find((step) => step >= least);
    const unit = inSeconds && least > 3600 ? 3600 : 1;
    const power = unit * 10 ** Math.floor(Math.log10(least / unit));
    return onTheClock || power * ([1, 2, 5].find((times) => times * power >= least) || 10);
}

/**
 * @param {Data.Trace} trace
 * @param {Data.View} view
 * @param {number} width
 * @returns {HTMLElement[]}
 */
export function rulerMarks(trace, {from, to}, width) {
    const inSeconds = hasTimes(trace);
    const room = (to - from) * MARK_WIDTH / Math.max(width, 1);
    const stretches = trace.paces.map(([at, tick, time, dt], index) => ({
        at, value: inSeconds ? time || 0 : tick, rate: inSeconds ? dt : 1,
        start: Math.max(index === 0 ? from : at, from),
        end: Math.min(index + 1 < trace.paces.length ? trace.paces[index + 1][0] : to, to),
    })).filter(({start, end, rate}) => start < end && rate > 0);
    const meanRate = sum(stretches, ({start, end, rate}) => rate * (end - start)) / (to - from);
    const step = roundStep(meanRate * Math.max(1, room) * (1 - 1e-6), inSeconds);
    const marks = [];
    let free = from - 0.5;
    for (const {at, value, rate, start, end} of stretches) {
        /** @type {(place: number) => number} */
        const stepsTo = (place) => Math.ceil((value + rate * (place - at)) / step - 1e-4);
        for (let steps = stepsTo(Math.max(start, free)); steps < stepsTo(end);
            steps = Math.max(steps + 1, stepsTo(free))) {
            const place = at + (steps * step - value) / rate;
            const mark = html("span", inSeconds ? stopwatch(steps * step, 4) : count(steps * step));
            mark.style.left = `${100 * (place + 0.5 - from) / (to - from)}%`;
            free = place + 0.8 * room;
            if (free - 0.2 * room < to && steps >= 0) {
                marks.push(mark);
            }
        }
    }
    return marks;
}
