// The top of the page: what it is about, the totals, and what the reader must know first.

/** @type {(path: string) => string} */
const fileName = (path) => path.replace(/^.*[/\\]/s, "");

/** @type {(value: string, caption: string) => HTMLElement} */
const tile = (value, caption) => html("div.tile", html("b", value), html("span", caption));

/** @type {(trace: Trace) => number} */
const decisionCount = (trace) => sum(trace.profiles, (profile) => profile.decisions);

/** @type {(profile: ProfileStats) => number} */
const ditherCount = (profile) => sum(profile.dithers, (dither) => dither.count);

/** @returns {HTMLElement[]} */
function tiles() {
    const {model, trace} = page;
    if (!trace) {
        return [
            tile(count(model.profiles.length), "profiles"),
            tile(count(sum(model.profiles, (profile) => profile.options.length)), "options"),
            tile(count(model.curves.length), "curves"),
            tile(count(model.trees.filter((tree) => !tree.is_leaf).length), "trees"),
        ];
    }
    const queries = sum(trace.profiles, (profile) => profile.queries);
    return [
        tile(count(decisionCount(trace) - queries), "decisions"),
        ...(queries > 0 ? [tile(count(queries), queries === 1 ? "query" : "queries")] : []),
        tile(count(trace.agents), trace.agents === 1 ? "agent" : "agents"),
        tile(duration(sum(trace.profiles, (each) => secondsOf(each) - each.inner)), "agent time"),
        tile(count(sum(trace.profiles, (profile) => profile.switches)), "switches"),
        tile(count(sum(trace.profiles, ditherCount)), "dithers"),
    ];
}

/** @type {(kind: string, title: string, text: string) => HTMLElement} */
const notice = (kind, title, text) => html(`p.notice.${kind}`, html("b", title), " ", text);

/**
 * @param {Trace} trace
 * @returns {HTMLElement}
 */
function foreignNotice(trace) {
    const total = decisionCount(trace);
    const which = trace.foreign === total ? "The decisions"
        : `${count(trace.foreign)} of the ${count(total)} decisions`;
    const outcome = trace.replayed === 0 ? "A light trace cannot be judged again."
        : `This model would change ${count(trace.changed)} of ${count(trace.replayed)}.`;
    return notice("warning", "Recorded under another model.",
        `${which} are shown as they were made; curves, settings and trees are this model’s. ` +
        outcome);
}

/**
 * @param {Trace} trace
 * @returns {Child}
 */
function leftOutNotice(trace) {
    const {agents, instances, switches, stays} = trace.one_in;
    const kept = sum(trace.timelines, (agent) => agent.switches.length + agent.stays.length);
    /** @type {(oneIn: number) => string} */
    const share = (oneIn) => (oneIn > 1 ? `1 in ${count(oneIn)}` : "all");
    const parts = [
        agents > 1 && `The timeline has ${count(trace.timelines.length)} of the ` +
            `${count(trace.agents)} agents, chosen evenly.`,
        kept < decisionCount(trace) && `You can open ${count(kept)} of the ` +
            `${count(decisionCount(trace))} decisions${agents > 1 ? ", from those agents" : ""}: ` +
            `${share(switches)} that changed the choice, and ${share(stays)} that kept it.`,
        instances > 1 && `A bar stands for up to ${count(instances)} instances in a row, and ` +
            "shows the longest.",
    ].filter(Boolean);
    return parts.length > 0 && notice("left-out", "Some detail is left out.",
        `${parts.join(" ")} Every total, share and histogram covers the whole trace.`);
}

/**
 * @param {Trace} trace
 * @returns {Child[]}
 */
function traceNotices(trace) {
    const cutOff = trace.cut_line > 0 || trace.stops < trace.recordings;
    return [
        trace.foreign > 0 && foreignNotice(trace),
        cutOff && notice("warning", "The trace is cut off.", trace.cut_line > 0
            ? `It ends in the middle of line ${count(trace.cut_line)}, and is shown up to there.`
            : "It was not stopped, so the game crashed or is still recording."),
        leftOutNotice(trace),
    ];
}

/** @returns {HTMLElement} */
function overview() {
    const {trace, trace_path: tracePath} = page;
    const subject = !trace || tracePath === null
        ? "The model alone. Give deem report a trace to see what agents did with it."
        : dotted([`Played in ${tracePath === "-" ? "a piped trace" : fileName(tracePath)}`,
            trace.recordings > 1 && counted(trace.recordings, "recording"),
            trace.loads > 0 && counted(trace.loads, "reload")]);
    return html("header",
        html("h1", fileName(page.model_path)),
        html("p.muted", subject),
        html("div.tiles", ...tiles()),
        ...(trace ? traceNotices(trace) : []),
        ...page.warnings.map((warning) =>
            notice("warning", `${fileName(warning.file)}:${warning.line}`, warning.message)));
}
