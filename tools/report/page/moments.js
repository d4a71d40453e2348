// Finding things in a trace's detail: the time at a place, and what an agent was doing then.

import * as Data from "./types.js";

/** @type {(decision: Data.Decision) => boolean} Whether it is neither an inner one nor a query. */
export const isOwn = ({path, query}) => !path && !query;

/** @type {(agent: Data.Timeline) => string} */
export const agentName = (agent) => agent.name || `agent ${agent.ordinal + 1}`;

/** @type {WeakMap<Data.Timeline, Data.Decision[]>} */
const sortedDecisions = new WeakMap();

/**
 * @param {Data.Timeline} agent
 * @returns {Data.Decision[]} All that were kept, earliest first.
 */
export function decisionsOf(agent) {
    const sorted = sortedDecisions.get(agent) ||
        [...agent.switches, ...agent.stays, ...agent.changes]
            .sort((a, b) => a.at - b.at || a.order - b.order);
    sortedDecisions.set(agent, sorted);
    return sorted;
}

/** @type {(agent: Data.Timeline) => Data.Decision[]} */
export const switchesOf = (agent) => decisionsOf(agent).filter((decision) => decision.switches);

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 * @returns {T | undefined}
 */
export function lastThat(items, test) {
    let index = items.length - 1;
    while (index >= 0 && !test(items[index])) {
        index--;
    }
    return items[index];
}

/**
 * @param {Data.Trace} trace
 * @param {number} at
 * @returns {{tick: number, time: ?number}}
 */
export function whenAt({paces}, at) {
    const [from, tick, time, dt] = lastThat(paces, (pace) => pace[0] <= at) || [0, 0, null, 0];
    return {tick: tick + at - from, time: time === null ? null : time + dt * (at - from)};
}

/**
 * The latest place at which an agent was in a tick.
 * @param {Data.Trace} trace
 * @param {string} id
 * @param {number} tick
 * @returns {{agent: Data.Timeline, at: number} | undefined}
 */
export function placeOf(trace, id, tick) {
    const places = trace.paces.map(([from, first]) => from + tick - first)
        .filter((at, index) => at >= trace.paces[index][0] &&
            at < (index + 1 < trace.paces.length ? trace.paces[index + 1][0] : trace.end));
    return trace.timelines.filter((agent) => agent.id === id).flatMap((agent) =>
        places.filter((at) => agent.first <= at && at <= agent.last).map((at) => ({agent, at})))
        .pop();
}

/** @type {(agent: Data.Timeline, at: number) => Data.Span | undefined} */
export const spanAt = (agent, at) => agent.spans.find(([from, to]) => from <= at && at < to);

/**
 * The agent's latest decision up to a place, unless it was by then running something else, as it is
 * under an order, or when the decision that counts was not kept.
 * @param {Data.Timeline} agent
 * @param {number} at
 * @returns {Data.Decision | undefined}
 */
function decisionInForce(agent, at) {
    const decisions = decisionsOf(agent);
    const latest = lastThat(decisions, (each) => each.at <= at && isOwn(each));
    const span = spanAt(agent, at);
    const explainsSpan = latest && (latest.at === at ||
        (span ? latest.choice !== null && latest.choice[2] === span[3] : latest.choice === null));
    return explainsSpan ? latest : lastThat(decisions, (each) => each.at === at);
}

/**
 * @param {Data.Trace} trace
 * @param {Data.Timeline} agent
 * @param {number} at
 * @param {Data.Decision | undefined} [decision] By default, the one in force.
 * @returns {Data.Moment}
 */
export function momentAt(trace, agent, at, decision = decisionInForce(agent, at)) {
    const when = whenAt(trace, at);
    const now = decision && decision.at === at ? decision : undefined;
    const tree = agent.trees.find(([from, to]) => from <= at && at < to);
    return {
        agent, at, decision,
        tick: now ? now.tick : when.tick,
        time: now && now.time !== undefined ? now.time : when.time,
        span: spanAt(agent, at),
        instance: (now && now.instance) || (tree && tree[2]),
    };
}

/**
 * @param {Data.Trace} trace
 * @param {string} profile
 * @param {Data.Dither} dither
 * @returns {{moment: Data.Moment, view: Data.View} | undefined} Such a dither, if one was kept.
 */
export function findDither(trace, profile, {first, second}) {
    for (const agent of trace.timelines.filter((each) => each.profile === profile)) {
        const {spans} = agent;
        const decided = new Map(switchesOf(agent).filter(isOwn).map((each) => [each.at, each]));
        const index = spans.findIndex(([from, , option, , , , dithers], at) => {
            const before = at > 0 && spans[at - 1][1] === from ? spans[at - 1][2] : null;
            return dithers > 0 && decided.has(from) &&
                (option === first ? before === second : option === second && before === first);
        });
        if (index >= 0) {
            const [at] = spans[index];
            const reach = 3 * (at - spans[Math.max(0, index - 1)][0]) + 10;
            return {moment: momentAt(trace, agent, at, decided.get(at)),
                view: {from: at - reach, to: at + reach}};
        }
    }
    return undefined;
}
