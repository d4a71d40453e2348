// One decision: each candidate's breakdown, and the tree as that tick left it.

import * as Data from "./types.js";
import {sparkline} from "./curves.js";
import {bar, button, count, counted, digitsToTell, dotted, figure, figureBeside, fill, html, notice,
    stopwatch} from "./dom.js";
import {chip, colourOf, curveOf, gateText, isEligible, named, readingsOf, verdictText}
    from "./model.js";
import {agentName, decisionsOf, isOwn, lastThat} from "./moments.js";
import {drawInstance, isSamePath} from "./trees.js";

/**
 * @param {Data.Model} model
 * @param {Data.Outline} outline
 * @param {Data.Raw[]} values
 * @param {Data.Reading | undefined} modelled
 * @param {string} colour
 * @returns {HTMLElement}
 */
function readingRow(model, outline, values, modelled, colour) {
    const [raw, y] = [values[0], values[values.length - 1]];
    const subject = modelled && modelled.gate ? gateText(modelled.gate)
        : outline.input || outline.combine;
    const isTerm = outline.kind === "weight" || outline.kind === "rank";
    const name = html("th", isTerm && html("b", `${outline.kind} `), html("code", subject),
        html("small", dotted([outline.name, outline.formula,
            outline.weight !== undefined && `weight ${figure(outline.weight)}`])));
    name.style.paddingLeft = `${Math.min(outline.depth, 8)}em`;
    if (isTerm || outline.kind === "operand") {
        const value = html("td.number", typeof values[1] === "string" ? values[1]
            : figureBeside(raw, outline.kind === "rank" ? [Math.round(Number(raw))] : []));
        return html(isTerm ? "tr" : "tr.operand", name, value, html("td"), html("td.extra"),
            html("td"));
    }
    const {gate = undefined, consideration = undefined} = modelled || {};
    const bounds = gate ? [gate.at_least, gate.at_most] : consideration && consideration.range;
    const row = html("tr", name, html("td.number", figureBeside(raw, bounds || [])));
    if (outline.kind === "gate") {
        const state = y === 1 ? "open" : y === 0 ? "shut" : "–";
        return fill(row, [html("td"), html("td.extra"),
            html(state === "shut" ? "td.number.alert" : "td.number", state)]);
    }
    const x = outline.kind === "group" ? raw : values[1];
    return fill(row, [
        html("td.number", figure(x)),
        html("td.extra", consideration && sparkline(curveOf(model, consideration), x, y, colour)),
        html(y === 0 ? "td.number.alert" : "td.number", figure(y)),
    ]);
}

/**
 * An option's weight or rank for one candidate, which a formula may have given.
 * @param {Data.Candidate} candidate
 * @param {Data.OptionLayout} option
 * @param {"weight" | "rank"} kind
 * @returns {Data.Raw}
 */
function termOf(candidate, option, kind) {
    const index = option.readings.findIndex((reading) => reading.kind === kind);
    const value = index < 0 ? option[kind] : candidate[7][index][0];
    return kind === "rank" && typeof value === "number" ? Math.floor(value) : value;
}

/**
 * Why a candidate won or lost. For an unsound one, that names what could not be used.
 * @param {Data.Candidate} candidate
 * @param {Data.OptionLayout | undefined} option
 * @returns {string}
 */
function reasonOf([, , , verdict, , , , readings], option) {
    const index = !option || verdict !== "unsound" ? -1 : option.readings.findIndex(({kind}, i) =>
        kind !== "operand" && kind !== "group" && [null, "nan"].some((bad) =>
            readings[i][0] === bad));
    if (!option || index < 0) {
        return verdictText(verdict);
    }
    const {kind, input} = option.readings[index];
    const subject = kind === "weight" || kind === "rank" ? `its ${kind}` : input;
    return `${subject} is ${readings[index][0] === null ? "missing" : "no number"}`;
}

/**
 * @param {Data.Model} model
 * @param {Data.Candidate} candidate
 * @param {Data.OptionLayout} option
 * @param {Data.ModelOption} [source] The model's option, if the candidate was scored under this
 *     model. Without it there are no bounds or curves to show.
 * @returns {HTMLElement}
 */
function breakdown(model, candidate, option, source) {
    const modelled = source ? readingsOf(model, source) : [];
    const [name, , , , score, combined, bonus, readings] = candidate;
    const scored = option.readings.some((reading) => reading.kind === "consideration");
    const factors = [
        scored ? `${option.combine} ${figure(combined)}` : "1 (no considerations)",
        `weight ${figure(termOf(candidate, option, "weight"))}`,
        bonus !== 1 && `bonus ${figure(bonus)}`,
    ].filter(Boolean);
    const headings = html("thead", html("tr", html("th", "Input"), html("th.number", "Raw"),
        html("th.number", "x"), html("th.extra"), html("th.number", "y")));
    let next = 0;
    const rows = option.readings.map((outline, i) => readingRow(model, outline, readings[i],
        outline.kind === "operand" ? undefined : modelled[next++], colourOf(name)));
    const product = Number(combined) * Number(termOf(candidate, option, "weight")) * Number(bonus);
    const equals = score > product * 1.001 ? "is kept up by commit at" : "=";
    return html("div.breakdown",
        rows.length > 0 && html("table", headings, fill(html("tbody"), rows)),
        html("p.formula", `${factors.join(" × ")} ${equals} `, html("b", figure(score))));
}

/**
 * @param {{candidates: Data.Candidate[]}} ranking
 * @param {?Data.Choice} choice
 */
export const findCandidate = ({candidates}, choice) =>
    candidates.find(([option, id]) => choice !== null && option === choice[0] && id === choice[1]);

/**
 * A score, after the one that it had before, if that is given and differs.
 * @param {Data.Candidate | undefined} candidate
 * @param {Data.Candidate | undefined} before
 * @param {number} digits
 * @returns {HTMLElement}
 */
export function scoreChange(candidate, before, digits) {
    const [old, score] = [before, candidate].map((each) => figure(each && each[4], digits));
    return html("span.score", before && old !== score && html("span.before", `${old} → `), score);
}

/**
 * Each candidate with its score and verdict, which unfolds to its breakdown.
 * @param {Data.Model} model
 * @param {Data.Layout} layout
 * @param {{choice: ?Data.Choice, candidates: Data.Candidate[], foreign?: boolean}} ranking
 * @param {{candidates: Data.Candidate[]}} [before] The same decision as it was, for the old scores.
 * @returns {HTMLElement[]}
 */
export function candidateList(model, layout, ranking, before) {
    const scores = ranking.candidates.map((candidate) => candidate[4]);
    const profile = ranking.foreign ? undefined : named(model.profiles, layout.name);
    const digits = digitsToTell([profile ? profile.threshold : 0, ...scores.slice(0, 2)]);
    return ranking.candidates.map((candidate, index) => {
        const [name, id, label, verdict, score] = candidate;
        const option = named(layout.options, name);
        const rank = option ? termOf(candidate, option, "rank") : 0;
        const chosen = candidate === findCandidate(ranking, ranking.choice);
        const shown = Math.max(index < 2 ? digits : 4, digitsToTell([score,
            scores[Math.max(index - 1, 0)], profile ? profile.threshold : 0]));
        const fold = html("details.candidate",
            html("summary", chip(name, label), bar(score / Math.max(...scores), colourOf(name)),
                scoreChange(candidate, before && findCandidate(before, [name, id, label]), shown),
                html("span.verdict", dotted([reasonOf(candidate, option),
                    typeof rank === "number" && rank !== 0 && `rank ${figure(rank, 10)}`]))),
            option && breakdown(model, candidate, option, profile && named(profile.options, name)));
        fold.classList.toggle("chosen", chosen);
        fold.classList.toggle("out", !isEligible(verdict));
        fold.classList.toggle("compared", before !== undefined);
        fold.toggleAttribute("open", chosen || index < 2);
        return fold;
    });
}

/**
 * @param {Data.Model} model
 * @param {Data.Trace} trace
 * @param {Data.Decision} decision
 * @returns {Data.Child[]}
 */
function drawDecision(model, trace, decision) {
    const {judged, now, total} = decision;
    const hidden = total - decision.candidates.length;
    return [
        decision.held && notice("left-out", "Held.", "It may not be interrupted by these."),
        now !== undefined &&
            notice("warning", "This model chooses", now === null ? "nothing" : now),
        ...(judged ? candidateList(model, trace.layouts[judged.layout], judged, decision)
            : candidateList(model, trace.layouts[decision.layout], decision)),
        total === 0 && html("p.muted", "There were no candidates."),
        hidden > 0 && html("p.muted", `Left out: ${counted(hidden, "lesser candidate")}.`),
        judged && html("p.muted", "Scores are this model’s, each after any other that it had."),
    ];
}

/**
 * @param {Data.Model} model
 * @param {Data.Moment} moment
 * @param {(path: number[]) => Data.Child} link
 * @returns {Data.Child[]}
 */
function runningTree(model, {at, span, decision, instance}, link) {
    if (decision && decision.query) {
        return [html("p.muted", "The game asked for this ranking. A query starts nothing.")];
    }
    if (decision && decision.superseded && decision.at === at) {
        return [html("p.muted", "The agent decided again in this same tick.")];
    }
    if (!instance) {
        return [html("p.muted", span ? "The tree of this tick is among the detail left out."
            : "Nothing ran in this tick.")];
    }
    return [...drawInstance(model, instance, {link}), decision && decision.foreign &&
        html("p.muted", "The tree is this model’s, and may not be the one that ran.")];
}

/**
 * @param {Data.Moment} moment
 * @returns {string} Why it has no decision to show.
 */
function whyNoDecision({agent, span}) {
    if (span && span[2] === null) {
        return "The game gave this order, so no decision lies behind it.";
    }
    return agent.decides ? "The decision behind this tick is not on the page."
        : "The trace has no decision of this agent.";
}

/**
 * An agent in one tick: the decision in force, and its tree.
 * @param {Data.Model} model
 * @param {Data.Trace} trace
 * @param {Data.Moment} moment
 * @param {(other: Data.Decision) => void} open Shows another decision of the agent.
 * @returns {{when: Data.Child[], heading: Data.Child[], body: Data.Child[]}}
 */
export function drawMoment(model, trace, moment, open) {
    const {agent, at, tick, time, span, decision} = moment;
    /** @type {(text: string, path: number[] | undefined) => Data.Child} */
    const wayTo = (text, path) => {
        const other = lastThat(decisionsOf(agent), (each) => each.at <= at && (path
            ? !!span && each.at >= span[0] && !!each.path && isSamePath(each.path, path)
            : isOwn(each)));
        return other && other !== decision &&
            button(text, `Open that decision, of tick ${count(other.tick)}`, () => open(other));
    };
    const when = [html("b", agentName(agent)), " · ",
        dotted([time !== null && stopwatch(time), `tick ${count(tick)}`, `id ${agent.id}`])];
    const aside = html("aside", ...runningTree(model, moment, (path) => wayTo("Why?", path)));
    if (!decision) {
        return {when, heading: [span ? chip(span[2], span[3]) : chip(null, "nothing")],
            body: [html("div", html("p.muted", whyNoDecision(moment))), aside]};
    }
    const {choice, path, query} = decision;
    const heading = [
        choice ? chip(choice[0], choice[2]) : chip(null, "nothing was eligible"),
        html("small", dotted([
            (query ? "query of " : path ? "inner decision of " : "") +
                trace.layouts[decision.layout].name,
            decision.at < at && `as decided in tick ${count(decision.tick)}`])),
        path && wayTo("Outer decision", undefined),
    ];
    return {when, heading, body: [html("div", ...drawDecision(model, trace, decision)), aside]};
}
