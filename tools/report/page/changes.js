// The decisions that this model would make otherwise than the recorded one did.

import * as Data from "./types.js";
import {findCandidate, scoreChange} from "./decision.js";
import {button, count, digitsToTell, html, inBatches, stopwatch} from "./dom.js";
import {chip} from "./model.js";
import {agentName, momentAt} from "./moments.js";

/**
 * @param {Data.Trace} trace
 * @returns {{agent: Data.Timeline, decision: Data.Decision}[]} Those kept, in order.
 */
export function changesOf(trace) {
    return trace.timelines.flatMap((agent) => agent.changes.map((decision) => ({agent, decision})))
        .sort((a, b) => a.decision.order - b.decision.order);
}

/**
 * @param {Data.Decision} decision
 * @param {?Data.Choice} choice
 * @returns {HTMLElement}
 */
function choiceCell(decision, choice) {
    const {judged = {candidates: []}} = decision;
    const digits = digitsToTell(judged.candidates.slice(0, 2).map((candidate) => candidate[4]), 3);
    return choice === null ? html("td", chip(null, "nothing"))
        : html("td", chip(choice[0], choice[2]),
            scoreChange(findCandidate(judged, choice), findCandidate(decision, choice), digits));
}

/**
 * @param {Data.Trace} trace
 * @param {(moment: Data.Moment) => void} show
 * @returns {Data.Child[]}
 */
export function changesSection(trace, show) {
    const changes = changesOf(trace);
    const rows = html("tbody");
    const more = inBatches(rows, changes, ({agent, decision}) => html("tr",
        html("td", decision.time === undefined ? `tick ${count(decision.tick)}`
            : stopwatch(decision.time)),
        html("td", agentName(agent)),
        choiceCell(decision, decision.choice),
        choiceCell(decision, decision.judged ? decision.judged.choice : null),
        html("td.number", button("Show", "Open it in the timeline",
            () => show(momentAt(trace, agent, decision.at, decision))))), 8);
    const headings = html("thead", html("tr",
        ...["When", "Agent", "Was", "Would be", ""].map((text) => html("th", text))));
    return changes.length === 0 ? []
        : [html("div.card", html("table.changes", headings, rows), more)];
}
