// Keeps the reader's place in the page's address, so that a reload or a link comes back to it.

import {decisionsOf, momentAt} from "./moments.js";

/** Browsers refuse to change the address more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;

export const address = new URLSearchParams(location.hash.slice(1));

let addressRests = false;

function writeAddress() {
    if (addressRests || location.hash.slice(1) === String(address)) {
        return;
    }
    history.replaceState(null, "", `#${address}`);
    addressRests = true;
    setTimeout(() => {
        addressRests = false;
        writeAddress();
    }, ADDRESS_PAUSE);
}

/** @param {Record<string, string | number | undefined>} values Undefined or "" removes one. */
export function noteInAddress(values) {
    for (const [key, value] of Object.entries(values)) {
        if (value === undefined || value === "") {
            address.delete(key);
        } else {
            address.set(key, String(value));
        }
    }
    writeAddress();
}

/** @param {import("./timeline.js").TimelineView} timeline */
export function notePlace({selected, view, whole, search}) {
    const isZoomed = view.to - view.from < whole.to - whole.from;
    noteInAddress({
        section: "timeline",
        agent: selected && selected.agent.ordinal + 1,
        at: selected && selected.at,
        decision: selected && selected.decision && selected.decision.order,
        from: isZoomed ? view.from.toFixed(1) : undefined,
        to: isZoomed ? view.to.toFixed(1) : undefined,
        find: search.value,
    });
}

/**
 * Goes to the place in the address, or else to the first decision.
 * @param {import("./timeline.js").TimelineView} timeline
 */
export function restorePlace(timeline) {
    const {trace} = timeline;
    const [number, at, order, from, to] = ["agent", "at", "decision", "from", "to"]
        .map((key) => parseFloat(address.get(key) || ""));
    const agent = trace.timelines.find(({ordinal, first, last}) =>
        ordinal + 1 === number && first <= at && at <= last);
    const [first] = timeline.lanes[0].lives;
    const [opening] = decisionsOf(first);
    timeline.select(agent ? momentAt(trace, agent, Math.floor(at),
        decisionsOf(agent).find((decision) => decision.order === order))
        : momentAt(trace, first, opening ? opening.at : first.first, opening));
    if (Number.isFinite(from + to) && from < to) {
        timeline.look({from, to});
    }
    timeline.search.value = address.get("find") || "";
    timeline.filter();
}
