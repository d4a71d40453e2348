// Curves, from the library's own samples, over histograms of the inputs that they met.

const BINS = 40;
const CHART = {width: 300, height: 150, left: 36, right: 284, top: 8, bottom: 128};

/** @type {(x: number) => number} */
const chartX = (x) => CHART.left + x * (CHART.right - CHART.left);

/** @type {(y: number) => number} */
const chartY = (y) => CHART.bottom - y * (CHART.bottom - CHART.top);

/**
 * @param {Curve} curve
 * @param {number} x
 * @returns {number}
 */
function heightAt({samples}, x) {
    const after = samples.findIndex((sample) => sample[0] > x);
    if (after <= 0) {
        return samples[after === 0 ? 0 : samples.length - 1][1];
    }
    const [[x0, y0], [x1, y1]] = samples.slice(after - 1, after + 1);
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
}

/**
 * @param {ReadingStats} measured
 * @param {[number, number]} range
 * @returns {number[]} What fell short of the range, then BINS bins, then what went past it.
 */
function binned(measured, [low, high]) {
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
 * @returns {Child[]}
 */
function histogramBars(bins) {
    // What was clamped can dwarf the rest, and its share is given in words.
    const tallest = Math.max(...bins.slice(1, -1)) || Math.max(...bins);
    return bins.map((times, bin) => {
        const outside = bin === 0 ? -1 : Number(bin > BINS);
        const top = clamp(chartY(0.85 * times / tallest), CHART.top, CHART.bottom - 1);
        return times > 0 && svg("rect", {
            "class": outside ? "met clamped" : "met",
            "x": chartX((bin - 1) / BINS) + 0.5 + 3 * outside,
            "y": top,
            "width": chartX(1 / BINS) - CHART.left - 1,
            "height": CHART.bottom - top,
            "data-count": times,
        });
    });
}

/**
 * @param {[number, number]} range
 * @returns {SVGElement[]}
 */
function chartFrame([low, high]) {
    return [0, 0.5, 1].flatMap((at) => [
        svg("line", {class: "grid", x1: chartX(0), x2: chartX(1), y1: chartY(at), y2: chartY(at)}),
        svg("text", {"x": CHART.left - 14, "y": chartY(at) + 4, "text-anchor": "end"}, `${at}`),
        svg("text", {"x": chartX(at), "y": CHART.height - 5, "text-anchor": "middle"},
            figure(low + at * (high - low))),
    ]);
}

/**
 * @param {Curve} curve
 * @param {[number, number]} range
 * @param {string} colour
 * @param {number[]} bins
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
        const box = picture.getBoundingClientRect();
        const across = (event.clientX - box.left) * CHART.width / box.width;
        const x = clamp((across - CHART.left) / (CHART.right - CHART.left), 0, 1);
        const y = heightAt(curve, x);
        dot.setAttribute("cx", String(chartX(x)));
        dot.setAttribute("cy", String(chartY(y)));
        showTip(event, `${figure(range[0] + x * (range[1] - range[0]), 3)} scores ${y.toFixed(2)}`);
    });
    picture.addEventListener("pointerleave", hideTip);
    return picture;
}

/**
 * The curve in the height of a line, with a dot where one reading fell.
 * @param {Curve} curve
 * @param {Raw} x
 * @param {Raw} y
 * @param {string} colour
 * @returns {SVGElement}
 */
function sparkline(curve, x, y, colour) {
    const points = curve.samples.map(([at, height]) => `${56 * at},${18 - 18 * height}`).join(" ");
    return svg("svg", {"class": "spark", "viewBox": "-4 -4 64 26", "aria-hidden": "true"},
        svg("polyline", {points}),
        typeof x === "number" && typeof y === "number" &&
            svg("circle", {cx: 56 * clamp(x, 0, 1), cy: 18 - 18 * y, r: 3.5, fill: colour}));
}

/**
 * @param {ReadingStats | undefined} measured
 * @param {number[]} bins
 * @returns {Child[]}
 */
function whatItMet(measured, bins) {
    if (!measured || measured.count + measured.unread === 0) {
        return ["no readings"];
    }
    const {buckets} = measured;
    const clamped = bins[0] + bins[BINS + 1];
    /** @type {(raw: number) => string} */
    const extreme = (raw) => (Math.abs(raw) > 3.4e38 ? `${raw < 0 ? "-" : ""}∞` : figure(raw, 3));
    return [
        dotted([counted(measured.count, "reading"), measured.count > 0 &&
            `${extreme(buckets[0][0])} to ${extreme(buckets[buckets.length - 1][1])}`]),
        clamped > 0 && html("em", `${percent(clamped, measured.count)} outside the range`),
        measured.unread > 0 &&
            html("em", `${percent(measured.unread, measured.count + measured.unread)} ` +
                "missing or not asked"),
    ];
}

/**
 * @typedef {{option: ModelOption, reading: Reading, consideration: Consideration}} CurveUse
 * @param {CurveUse} use
 * @param {ProfileStats | undefined} played
 * @returns {HTMLElement}
 */
function curveCard({option, reading, consideration}, played) {
    const curve = curveOf(consideration);
    const range = consideration.range || [0, 1];
    const measured = readingStatsOf(played && named(played.options, option.name), reading);
    const bins = measured ? binned(measured, range) : [];
    const input = consideration.input || `the ${consideration.combine} of a group`;
    return html("figure.card",
        html("figcaption", chip(option.name, option.name), html("code", input),
            html("small", dotted([consideration.name, formulaOf(input), curve.name, curve.type]))),
        chart(curve, range, colourOf(option.name), bins),
        played && html("p.facts", ...whatItMet(measured, bins)));
}

/**
 * @param {Profile} profile
 * @returns {CurveUse[]}
 */
function curveUses(profile) {
    return profile.options.flatMap((option) => readingsOf(option).flatMap((reading) => {
        const {consideration} = reading;
        const drawn = consideration && (!consideration.members || consideration.curve !== null);
        return drawn ? [{option, reading, consideration}] : [];
    }));
}

/**
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => Child} draw
 * @returns {Child}
 */
function gallery(title, items, draw) {
    const cards = html("div.gallery");
    return items.length > 0 &&
        html("div", title && html("h3", title), cards, inBatches(cards, items, draw));
}

/** @returns {Child[]} */
function curvesSection() {
    const uses = new Map(page.model.profiles.map((profile) => [profile.name, curveUses(profile)]));
    const used = new Set([...uses.values()].flat().map((use) => use.consideration.curve));
    const spare = page.model.curves.filter((_, index) => !used.has(index));
    const names = profileNames().filter((name) => (uses.get(name) || []).length > 0);
    const profiles = html("div.stack");
    return names.length + spare.length === 0 ? [] : [
        profiles,
        inBatches(profiles, names, (name) =>
            gallery(name, uses.get(name) || [], (use) => curveCard(use, statsOf(name)))),
        gallery("Used by no option", spare, (curve) => html("figure.card",
            html("figcaption", html("span.chip", curve.name || "unnamed"),
                html("small", curve.type)),
            chart(curve, [0, 1], colourOf(null), []))),
    ];
}
