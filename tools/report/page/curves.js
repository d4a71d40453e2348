// Curves, from the library's own samples, over histograms of the inputs that they met.

import * as Data from "./types.js";
import {clamp, count, counted, digitsToTell, dotted, exactFigure, figure, gallery, hideTip, html,
    inBatches, percent, showTip, svg} from "./dom.js";
import {chip, colourOf, curveOf, formulaOf, named, profileNames, readingsOf, readingStatsOf}
    from "./model.js";

const BINS = 40;
const CHART = {width: 300, height: 150, left: 36, right: 284, top: 8, bottom: 128};

/** @type {(x: number) => number} */
const chartX = (x) => CHART.left + x * (CHART.right - CHART.left);

/** @type {(y: number) => number} */
const chartY = (y) => CHART.bottom - y * (CHART.bottom - CHART.top);

/**
 * @param {Pick<Data.Curve, "samples">} curve
 * @param {number} x
 * @returns {number}
 */
export function heightAt({samples}, x) {
    const after = samples.findIndex((sample) => sample[0] > x);
    if (after <= 0) {
        return samples[after === 0 ? 0 : samples.length - 1][1];
    }
    const [[x0, y0], [x1, y1]] = samples.slice(after - 1, after + 1);
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
}

/**
 * @param {Pick<Data.ReadingStats, "buckets">} measured
 * @param {[number, number]} range
 * @returns {number[]} What fell short of the range, then BINS bins, then what went past it.
 */
export function binned(measured, [low, high]) {
    const bins = new Array(BINS + 2).fill(0);
    for (const [least, greatest, times] of measured.buckets) {
        const [from, to] = [least, greatest].map((raw) => BINS * (raw - low) / (high - low))
            .sort((a, b) => a - b);
        if (from === to) {
            const inside = clamp(Math.floor(from + 1e-4) + 1, 1, BINS);
            bins[from < -1e-4 ? 0 : from > BINS + 1e-4 ? BINS + 1 : inside] += times;
            continue;
        }
        bins.forEach((_, bin) => {
            const overlap = Math.min(to, bin > BINS ? to : bin) -
                Math.max(from, bin === 0 ? from : bin - 1);
            bins[bin] += times * Math.max(0, overlap) / (to - from);
        });
    }
    return bins;
}

/**
 * @param {number[]} bins
 * @returns {Data.Child[]}
 */
function histogramBars(bins) {
    // What was clamped can dwarf the rest. Its two bars then have a scale of their own.
    const tallest = Math.max(...bins.slice(1, -1));
    const width = (CHART.right - CHART.left) / BINS;
    return bins.flatMap((times, bin) => {
        const outside = bin === 0 ? -1 : Number(bin > BINS);
        const height = 0.85 * times / (outside ? Math.max(...bins) : tallest);
        const [x, y] = [chartX((bin - 1) / BINS) + 3 * outside,
            Math.min(chartY(height), CHART.bottom - 1)];
        return times > 0 ? [
            svg("rect", {"class": outside ? "met clamped" : "met", "x": x + 0.5, y,
                "width": width - 1, "height": CHART.bottom - y, "data-count": times}),
            outside !== 0 && svg("text", {"class": "clamped-count", "y": y - 3,
                "x": outside < 0 ? x : x + width, "text-anchor": outside < 0 ? "start" : "end",
            }, count(Math.ceil(times))),
        ] : [];
    });
}

/** @type {(range: [number, number], x: number) => number} */
const rawAt = ([low, high], x) => low + x * (high - low);

/** @type {(range: [number, number]) => number} The digits that tell its tenths apart. */
const digitsOfRange = (range) => digitsToTell([0, 0.1, 0.4, 0.5, 0.9, 1].map((x) =>
    rawAt(range, x)));

/**
 * @param {[number, number]} range
 * @returns {SVGElement[]}
 */
function chartFrame(range) {
    return [0, 0.5, 1].flatMap((at) => [
        svg("line", {class: "grid", x1: CHART.left, x2: CHART.right, y1: chartY(at),
            y2: chartY(at)}),
        svg("text", {"x": CHART.left - 14, "y": chartY(at) + 4, "text-anchor": "end"}, `${at}`),
        svg("text", {"class": "raw", "x": chartX(at), "y": CHART.bottom + 17,
            "text-anchor": "middle"}, figure(rawAt(range, at), digitsOfRange(range))),
    ]);
}

/**
 * @param {Data.Curve} curve
 * @param {[number, number]} range
 * @param {string} colour
 * @param {number[]} bins From binned(), or none.
 * @returns {SVGElement}
 */
function chart(curve, range, colour, bins) {
    const points = curve.samples.map(([x, y]) => `${chartX(x)},${chartY(y)}`).join(" ");
    const dot = svg("circle", {class: "probe", r: 4, fill: colour});
    const picture = svg("svg", {
        "class": "chart", "viewBox": `0 0 ${CHART.width} ${CHART.height}`, "role": "img",
        "aria-label": `From ${figure(heightAt(curve, 0), 2)} to ${figure(heightAt(curve, 1), 2)}`,
    }, ...chartFrame(range), ...histogramBars(bins),
    svg("polyline", {class: "curve", points, stroke: colour}), dot);
    picture.addEventListener("pointermove", (event) => {
        const drawn = picture.getBoundingClientRect();
        const across = (event.clientX - drawn.left) * CHART.width / drawn.width;
        const x = clamp((across - CHART.left) / (CHART.right - CHART.left), 0, 1);
        const y = heightAt(curve, x);
        dot.setAttribute("cx", String(chartX(x)));
        dot.setAttribute("cy", String(chartY(y)));
        showTip(event, `${figure(rawAt(range, x), digitsOfRange(range))} scores ${y.toFixed(2)}`);
    });
    picture.addEventListener("pointerleave", hideTip);
    return picture;
}

/**
 * The curve in the height of a line, with a dot where one reading fell.
 * @param {Data.Curve} curve
 * @param {Data.Raw} x
 * @param {Data.Raw} y
 * @param {string} colour
 * @returns {SVGElement}
 */
export function sparkline(curve, x, y, colour) {
    const points = curve.samples.map(([at, height]) => `${56 * at},${18 - 18 * height}`).join(" ");
    return svg("svg", {"class": "spark", "viewBox": "-4 -4 64 26", "aria-hidden": "true"},
        svg("polyline", {points}),
        typeof x === "number" && typeof y === "number" &&
            svg("circle", {cx: 56 * clamp(x, 0, 1), cy: 18 - 18 * y, r: 3.5, fill: colour}));
}

/**
 * @param {Pick<Data.ReadingStats, "buckets" | "count" | "unread" | "skipped"> | undefined} measured
 * @param {number[]} bins
 * @param {[number, number]} range
 * @returns {Data.Child[]}
 */
export function whatItMet(measured, bins, [low, high]) {
    const total = measured ? measured.count + measured.unread + measured.skipped : 0;
    if (!measured || total === 0) {
        return ["no readings"];
    }
    const {buckets, unread, skipped} = measured;
    const ends = buckets.length > 0 ? [buckets[0][0], buckets[buckets.length - 1][1]] : [];
    const extremes = ends.map((raw) => (Math.abs(raw) > 3.4e38 ? `${raw < 0 ? "-" : ""}∞`
        : figure(raw, digitsToTell([...ends, low, high], 3))));
    /** @type {(times: number, end: number, other: number) => string | false} */
    const beyond = (times, end, other) => times > 0 &&
        `${count(Math.ceil(times))} ${end < other ? "under" : "over"} ${exactFigure(end)}`;
    const clamped = [beyond(bins[0], low, high), beyond(bins[BINS + 1], high, low)].filter(Boolean);
    return [
        dotted([counted(measured.count, "reading"), extremes.join(" to "),
            skipped > 0 && `not asked ${counted(skipped, "time")}`]),
        clamped.length > 0 && html("em", `${percent(bins[0] + bins[BINS + 1], measured.count)} ` +
            `outside the range: ${clamped.join(", ")}`),
        unread > 0 && html("em", `${percent(unread, total - skipped)} missing or no number`),
    ];
}

/**
 * @typedef {{option: Data.ModelOption, reading: Data.Reading,
 *            consideration: Data.Consideration}} CurveUse
 * @param {Data.Model} model
 * @param {CurveUse} use
 * @param {Data.ProfileStats | undefined} played
 * @returns {HTMLElement}
 */
function curveCard(model, {option, reading, consideration}, played) {
    const curve = curveOf(model, consideration);
    const range = consideration.range || [0, 1];
    const measured = readingStatsOf(played && named(played.options, option.name), reading);
    const bins = measured ? binned(measured, range) : [];
    const input = consideration.input || `the ${consideration.combine} of a group`;
    return html("figure.card",
        html("figcaption", chip(option.name, option.name), html("code", input), html("small",
            dotted([consideration.name, formulaOf(model, input), curve.name, curve.type]))),
        chart(curve, range, colourOf(option.name), bins),
        played && html("p.facts", ...whatItMet(measured, bins, range)));
}

/**
 * @param {Data.Model} model
 * @param {Data.Profile} profile
 * @returns {CurveUse[]}
 */
function curveUses(model, profile) {
    return profile.options.flatMap((option) => readingsOf(model, option).flatMap((reading) => {
        const {consideration} = reading;
        const drawn = consideration && (!consideration.members || consideration.curve !== null);
        return drawn ? [{option, reading, consideration}] : [];
    }));
}

/**
 * @param {Data.Model} model
 * @param {Data.Trace | undefined} trace
 * @returns {Data.Child[]}
 */
export function curvesSection(model, trace) {
    const uses = new Map(model.profiles.map((profile) =>
        [profile.name, curveUses(model, profile)]));
    const used = new Set([...uses.values()].flat().map((use) => use.consideration.curve));
    const spare = model.curves.filter((_, index) => !used.has(index));
    const names = profileNames(model, trace).filter((name) => (uses.get(name) || []).length > 0);
    const profiles = html("div.stack");
    return names.length + spare.length === 0 ? [] : [
        profiles,
        inBatches(profiles, names, (name) => gallery(name, uses.get(name) || [],
            (use) => curveCard(model, use, trace && named(trace.profiles, name)))),
        gallery("Used by no option", spare, (curve) => html("figure.card",
            html("figcaption", html("span.chip", curve.name || "unnamed"),
                html("small", curve.type)),
            chart(curve, [0, 1], colourOf(null), []))),
    ];
}
