// The top of the page: what it is about, the totals, and what the reader must know first.

import * as Data from "./types.js";
import {count, counted, dotted, duration, html, notice, nounFor, sum} from "./dom.js";
import {secondsOf} from "./model.js";
import {decisionsOf} from "./moments.js";

/** @type {(path: string) => string} */
export const fileName = (path) => path.replace(/^.*[/\\]/s, "");

/** @type {(value: string, caption: string) => HTMLElement} */
const tile = (value, caption) => html("div.tile", html("b", value), html("span", caption));

/** @type {(value: number, noun: string, plural?: string) => HTMLElement} */
const countTile = (value, noun, plural) => tile(count(value), nounFor(value, noun, plural));

/** @type {(trace: Data.Trace) => number} */
const decisionCount = (trace) => sum(trace.profiles, (profile) => profile.decisions);

/** @type {(profile: Data.ProfileStats) => number} */
const ditherCount = (profile) => sum(profile.dithers, (dither) => dither.count);

/**
 * @param {Data.PageData} page
 * @returns {Data.Child[]}
 */
function tiles({model, trace}) {
    if (!trace) {
        return [
            countTile(model.profiles.length, "profile"),
            countTile(sum(model.profiles, (profile) => profile.options.length), "option"),
            countTile(model.curves.length, "curve"),
            countTile(model.trees.filter((tree) => !tree.is_leaf).length, "tree"),
        ];
    }
    const queries = sum(trace.profiles, (profile) => profile.queries);
    return [
        countTile(decisionCount(trace) - queries,
            trace.sampled > 1 ? "recorded decision" : "decision"),
        queries > 0 && countTile(queries, "query", "queries"),
        countTile(trace.agents, "agent"),
        tile(duration(sum(trace.profiles, (each) => secondsOf(each) - each.inner)), "agent time"),
        countTile(sum(trace.profiles, (profile) => profile.switches), "switch", "switches"),
        countTile(sum(trace.profiles, ditherCount), "dither"),
    ];
}

/**
 * @param {Data.Trace} trace
 * @returns {HTMLElement}
 */
function foreignNotice(trace) {
    const total = decisionCount(trace);
    return notice("warning", "Recorded under another model.", [
        trace.foreign < total && `That goes for ${count(trace.foreign)} of the ` +
            `${count(total)} decisions.`,
        trace.replayed > 0 && `This model would change ${count(trace.changed)} of ` +
            `${count(trace.replayed)}. Scores, gates and reasons are this model’s; ` +
            "times, dithers and the timeline are as they were played.",
        trace.replayed < trace.foreign && "A light trace cannot be judged again, so its " +
            "figures are the other model’s. Only curves, settings and trees are this one’s.",
    ].filter(Boolean).join(" "));
}

/** @type {(oneIn: number) => string} */
const oneInText = (oneIn) => (oneIn > 1 ? `1 in ${count(oneIn)}` : "all");

/** @type {(trace: Data.Trace) => Data.Child} */
const sampledNotice = ({sampled}) => sampled > 1 && notice("sampled", "The trace is a sample.",
    `It has every decision that changed the choice, and ${oneInText(sampled)} of the rest. ` +
    "Times, switches and dithers are complete. Histograms, gates and reasons count only the " +
    "recorded decisions, and so lean toward moments of change.");

/**
 * @param {Data.Trace} trace
 * @returns {Data.Child}
 */
function leftOutNotice(trace) {
    const {instances, switches, stays, changes, trees} = trace.one_in;
    const {timelines} = trace;
    const deciders = timelines.filter((agent) => agent.decides).length;
    const ordered = trace.agents - trace.deciders;
    const kept = sum(timelines, (agent) => decisionsOf(agent).length);
    const parts = [
        deciders < trace.deciders && `The timeline has ${count(deciders)} of the ` +
            `${count(trace.deciders)} agents that decide, chosen evenly.`,
        timelines.length - deciders < ordered && `It has ${count(timelines.length - deciders)} ` +
            `of the ${count(ordered)} that only carry out orders.`,
        kept < decisionCount(trace) && `You can open ${count(kept)} of the ` +
            `${count(decisionCount(trace))} decisions` +
            `${deciders < trace.deciders ? ", from the agents shown" : ""}: ` +
            (trace.changed > 0 ? `${oneInText(changes)} that this model changes, ` : "") +
            `${oneInText(switches)} that changed the choice, and ${oneInText(stays)} that kept it.`,
        trees > 1 && `Between decisions, ${oneInText(trees)} of a tree’s steps is kept.`,
        instances > 1 && `A bar stands for up to ${count(instances)} instances in a row, and ` +
            "shows the longest.",
    ].filter(Boolean);
    return parts.length > 0 && notice("left-out", "Some detail is left out.",
        `${parts.join(" ")} Every total, share and histogram covers the whole trace.`);
}

/**
 * @param {Data.Trace} trace
 * @returns {Data.Child[]}
 */
function traceNotices(trace) {
    const cutOff = trace.cut_line > 0 || trace.stops < trace.recordings;
    return [
        trace.foreign > 0 && foreignNotice(trace),
        cutOff && notice("warning", "The trace is cut off.", trace.cut_line > 0
            ? `It ends in the middle of line ${count(trace.cut_line)}, and is shown up to there.`
            : "It was not stopped, so the game crashed or is still recording."),
        sampledNotice(trace),
        leftOutNotice(trace),
    ];
}

/**
 * @param {Data.PageData} page
 * @returns {HTMLElement}
 */
export function overview(page) {
    const {trace, trace_path: tracePath} = page;
    const subject = !trace || tracePath === null
        ? "The model alone. Give deem report a trace to see what agents did with it."
        : dotted([`Played in ${tracePath === "-" ? "a piped trace" : fileName(tracePath)}`,
            trace.recordings > 1 && counted(trace.recordings, "recording"),
            trace.loads > 0 && counted(trace.loads, "reload")]);
    return html("header",
        html("h1", fileName(page.model_path)),
        html("p.muted", subject),
        html("div.tiles", ...tiles(page)),
        ...(trace ? traceNotices(trace) : []),
        ...page.warnings.map((warning) =>
            notice("warning", `${fileName(warning.file)}:${warning.line}`, warning.message)));
}
