// Each profile's options, with their share of time, and the pairs between which agents dither.

import * as Data from "./types.js";
import {bar, button, count, counted, dotted, duration, figure, fill, html, inBatches,
    numberOrFormula, percent, sum} from "./dom.js";
import {chip, colourOf, gateText, named, profileNames, readingsOf, readingStatsOf, secondsOf,
    verdictText} from "./model.js";

/** An option with less than this share of the time is told why. */
const RARE = 0.05;

/**
 * @param {Data.Model} model
 * @param {Data.ModelOption} option
 * @param {Data.ProfileStats | undefined} played
 * @returns {string}
 */
function optionSettings(model, option, played) {
    const gates = readingsOf(model, option).map((reading) => {
        const measured = readingStatsOf(played && named(played.options, option.name), reading);
        const asked = measured ? measured.count + measured.unread : 0;
        // The share of a decision that was not judged again is that of another model's bounds.
        const share = measured && asked > 0 && played && played.unjudged === 0 &&
            ` (open ${percent(measured.passed, asked)}` +
            `${measured.skipped > 0 ? ` of the ${counted(asked, "time")} asked` : ""})`;
        return reading.gate && `${reading.gate.only_to_start ? "to start" : "needs"} ` +
            gateText(reading.gate) + (share || "");
    });
    return dotted([
        option.rank !== 0 && `rank ${option.rank}`,
        `weight ${numberOrFormula(option.weight)}`,
        option.commit && "commits",
        option.persistence > 0 && `persistence ${figure(option.persistence)}`,
        option.interrupt !== "always" && `interrupt ${option.interrupt}`,
        option.cooldown > 0 && `cooldown ${duration(option.cooldown)}`,
        option.cooldown_group && `rests with ${option.cooldown_group}`,
        option.success_cooldown ? `rests ${duration(option.success_cooldown)} after success` : "",
        option.resume > 0 && `resumes within ${duration(option.resume)}`,
        option.claim !== null && `claims ${option.claim}` +
            (option.claim_key ? ` on ${option.claim_key}` : ""),
        ...gates,
    ]);
}

/** @type {(words: [string, number][]) => [string, number][]} */
const commonestFirst = (words) => [...words].sort((a, b) => b[1] - a[1]);

/**
 * @param {Data.ReadingStats} measured
 * @param {Data.Reading[]} readings
 * @returns {string}
 */
function weaknessText({kind, input, occurrence}, readings) {
    const {gate} = readings.find((each) => each.kind === kind && each.input === input &&
        each.occurrence === occurrence) || {};
    if (kind === "gate") {
        return `its gate ${gate ? gateText(gate) : `on ${input}`}`;
    }
    return kind === "consideration" ? input : `its ${kind}`;
}

/**
 * @param {Data.OptionStats | undefined} stats
 * @param {Data.ProfileStats} played
 * @param {Data.Reading[]} readings
 * @returns {string}
 */
function whyItLoses(stats, played, readings) {
    if (!stats || stats.verdicts.length === 0) {
        return played.unjudged > 0 ? "The recorded decisions have no candidate of it."
            : "It never had a candidate.";
    }
    const total = sum(stats.verdicts, ([, times]) => times);
    const absent = played.decisions - total;
    const reasons = commonestFirst([["no candidate", absent], ...stats.verdicts])
        .filter(([verdict, times]) => verdict !== "won" && times > 0).slice(0, 3)
        .map(([verdict, times]) => `${verdictText(verdict)} (${percent(times, played.decisions)})`);
    const [rival] = commonestFirst(stats.lost_to);
    const [weakest] = [...stats.readings].sort((a, b) => b.blamed - a.blamed);
    return [
        [`Best score ${figure(stats.best, 3)}`, reasons.join(", ")].filter(Boolean).join("; "),
        rival && `Loses most to ${rival[0]}`,
        weakest && weakest.blamed > 0 &&
            `Most often held back by ${weaknessText(weakest, played.unjudged > 0 ? [] : readings)}`,
    ].filter(Boolean).map((sentence) => `${sentence}.`).join(" ");
}

/**
 * @param {?string} name
 * @param {number} seconds
 * @param {number} whole
 * @returns {HTMLElement[]}
 */
function shareCells(name, seconds, whole) {
    return [html("td.wide", bar(seconds / whole, colourOf(name))),
        html("td.number.share", percent(seconds, whole))];
}

/**
 * @param {Data.OptionStats} stats
 * @returns {HTMLElement[]}
 */
function instanceCells(stats) {
    /** @type {(...reasons: string[]) => string} */
    const ended = (...reasons) => count(
        sum(stats.endings, ([reason, times]) => (reasons.includes(reason) ? times : 0)));
    return [
        count(stats.starts),
        stats.starts > 0 ? duration(stats.seconds / stats.starts) : "–",
        ended("success"),
        ended("failure"),
        ended("interrupted", "illegal", "suspended"),
    ].map((text) => html("td.number", text));
}

/**
 * @param {string} selector
 * @param {number} columns
 * @param {...Data.Child} children
 * @returns {HTMLElement}
 */
function wideCell(selector, columns, ...children) {
    const cell = html(selector, ...children);
    cell.setAttribute("colspan", String(columns));
    return cell;
}

/**
 * @param {Data.Model} model
 * @param {?string} name
 * @param {Data.ModelOption | undefined} option
 * @param {Data.ProfileStats | undefined} played
 * @returns {HTMLElement}
 */
function optionRow(model, name, option, played) {
    const settings = option ? optionSettings(model, option, played)
        : name === null ? "given by the game" : "not in this model";
    const title = html("th", chip(name, name === null ? "orders" : name), html("small", settings));
    if (!played) {
        return html("tr", title);
    }
    const stats = named(played.options, name);
    const why = () => whyItLoses(stats, played, option ? readingsOf(model, option) : []);
    if (!stats || stats.starts + stats.wins + stats.seconds === 0) {
        return html("tr", title,
            wideCell("td.never", 7, html("b.badge", "never chosen"), " ", why()));
    }
    const isQueried = isOnlyQueried(played);
    if (!isQueried && stats.starts + stats.seconds === 0) {
        return html("tr", title, wideCell("td.never", 7, html("b.badge", "never ran"),
            ` This model chooses it in ${count(stats.wins)} of ` +
            `${counted(played.decisions, "decision")}.`));
    }
    const [part, whole] = isQueried ? [stats.wins, played.queries]
        : [stats.seconds, secondsOf(played)];
    fill(title, [option && part < RARE * whole &&
        html("small.why", html("b", "Rare."), " ", why())]);
    return html("tr", title, ...shareCells(name, part, whole),
        ...(isQueried ? [] : instanceCells(stats)));
}

/**
 * @param {Data.ProfileStats} played
 * @returns {HTMLElement}
 */
function optionHeadings(played) {
    const share = wideCell("th.shares", 2, isOnlyQueried(played) ? "Ranked first"
        : "Share of time");
    return html("thead", html("tr", html("th", "Option"), share,
        ...(isOnlyQueried(played) ? [] : ["Started", "Lasts", "Succeeded", "Failed", "Stopped"])
            .map((text) => html("th.number", text))));
}

/** @type {(played: Data.ProfileStats) => boolean} */
const isOnlyQueried = (played) => played.queries > 0 && played.queries === played.decisions;

/** @type {(played: Data.ProfileStats) => string} */
const useOf = (played) => dotted([
    !isOnlyQueried(played) && `${counted(played.decisions - played.queries, "decision")} in ` +
        duration(secondsOf(played)),
    played.inner > 0 && "runs inside other options",
    played.queries > 0 && `queried ${counted(played.queries, "time")}`,
]);

/**
 * @param {Data.Profile | undefined} profile
 * @param {string | undefined} use
 * @returns {string}
 */
function profileFacts(profile, use) {
    const settings = !profile ? [] : [
        profile.extends !== null && `extends ${(profile.parents || [profile.extends]).join(", ")}`,
        profile.select !== "best" && `${profile.select}, cutoff ${figure(profile.cutoff)}`,
        profile.threshold > 0 && `threshold ${figure(profile.threshold)}`,
        profile.interval > 0 && `decides every ${duration(profile.interval)}`,
    ];
    return dotted([...settings, use]);
}

/**
 * @param {Data.Model} model
 * @param {Data.Trace | undefined} trace
 * @param {string} name
 * @returns {HTMLElement}
 */
function profileCard(model, trace, name) {
    const profile = named(model.profiles, name);
    const played = trace && named(trace.profiles, name);
    const use = played ? useOf(played) : trace && "not played in this trace";
    const options = new Map((profile ? profile.options : []).map((each) => [each.name, each]));
    const seconds = new Map((played ? played.options : [])
        .map((each) => [each.name, each.seconds]));
    const names = [...new Set([...options.keys(), ...seconds.keys()])]
        .sort((a, b) => (seconds.get(b) || 0) - (seconds.get(a) || 0));
    const rows = html("tbody");
    const more = inBatches(rows, names,
        (each) => optionRow(model, each, each === null ? undefined : options.get(each), played));
    const idle = played && played.idle > 0 && html("tfoot", html("tr",
        html("th", chip(null, "nothing"), html("small", "no instance ran")),
        ...shareCells(null, played.idle, secondsOf(played))));
    return html("div.card",
        html("h3", name || "No profile", html("small", profileFacts(profile, use))),
        html(played ? "table.options.played" : "table.options", played && optionHeadings(played),
            rows, idle),
        more);
}

/**
 * @param {Data.Model} model
 * @param {Data.Trace | undefined} trace
 * @returns {Data.Child[]}
 */
export function optionsSection(model, trace) {
    const cards = html("div.stack");
    const names = profileNames(model, trace);
    return names.length === 0 ? []
        : [cards, inBatches(cards, names, (name) => profileCard(model, trace, name))];
}

/**
 * @param {Data.Trace} trace
 * @param {(profile: string, dither: Data.Dither) => (() => void) | undefined} findExample
 * @returns {Data.Child[]}
 */
export function ditherSection(trace, findExample) {
    const pairs = trace.profiles
        .flatMap((profile) => profile.dithers.map((dither) => ({profile, dither})))
        .sort((a, b) => b.dither.count - a.dither.count);
    if (pairs.length === 0) {
        return [html("p.card.quiet", "No agent dithered.")];
    }
    const rows = html("tbody");
    const more = inBatches(rows, pairs, ({profile, dither}) => {
        const show = findExample(profile.name, dither);
        /** @type {(name: ?string) => HTMLElement} */
        const side = (name) => chip(name, name === null ? "nothing" : name);
        const same = dither.first === dither.second;
        const rate = secondsOf(profile) > 0 ? 60 * dither.count / secondsOf(profile) : null;
        return html("tr",
            html("th", side(dither.first), html("span.between", "⇄"), side(dither.second),
                html("small", dotted([profile.name, same && "between two of its contexts"]))),
            html("td.wide", bar(dither.count / pairs[0].dither.count, "var(--alert)")),
            html("td.number.times", count(dither.count)),
            html("td.number", rate === null ? "–" : figure(rate, 2)),
            html("td.number", show && button("Show one", "Open it in the timeline", show)));
    }, 6);
    const headings = html("thead", html("tr", html("th", "Between"), html("th"),
        html("th.number", "Times"), html("th.number", "Per agent-minute"), html("th")));
    return [html("div.card", html("table.dithers.played", headings, rows), more)];
}
