// One decision: each candidate's breakdown, and the tree as that tick left it.

/**
 * @param {Outline} outline
 * @param {Raw[]} values
 * @param {Reading | undefined} modelled
 * @param {string} colour
 * @returns {HTMLElement}
 */
function readingRow(outline, values, modelled, colour) {
    const [raw, y] = [values[0], values[values.length - 1]];
    const subject = modelled && modelled.gate ? gateText(modelled.gate)
        : outline.input || outline.combine;
    const isTerm = outline.kind === "weight" || outline.kind === "rank";
    const name = html("th", isTerm && html("b", `${outline.kind} `), html("code", subject),
        html("small", dotted([outline.name, outline.formula,
            outline.weight !== undefined && `weight ${figure(outline.weight)}`])));
    name.style.paddingLeft = `${Math.min(outline.depth, 8)}em`;
    if (isTerm || outline.kind === "operand") {
        const value = html("td.number", typeof values[1] === "string" ? values[1] : figure(raw));
        return html(isTerm ? "tr" : "tr.operand", name, value, html("td"), html("td.extra"),
            html("td"));
    }
    const row = html("tr", name, html("td.number", figure(raw)));
    if (outline.kind === "gate") {
        const state = y === 1 ? "open" : y === 0 ? "shut" : "–";
        return fill(row, [html("td"), html("td.extra"),
            html(state === "shut" ? "td.number.alert" : "td.number", state)]);
    }
    const x = outline.kind === "group" ? raw : values[1];
    const consideration = modelled && modelled.consideration;
    return fill(row, [
        html("td.number", figure(x)),
        html("td.extra", consideration && sparkline(curveOf(consideration), x, y, colour)),
        html(y === 0 ? "td.number.alert" : "td.number", figure(y)),
    ]);
}

/**
 * An option's weight or rank for one candidate, which a formula may have given.
 * @param {Candidate} candidate
 * @param {OptionLayout} option
 * @param {"weight" | "rank"} kind
 * @returns {Raw}
 */
function termOf(candidate, option, kind) {
    const index = option.readings.findIndex((reading) => reading.kind === kind);
    const value = index < 0 ? option[kind] : candidate[7][index][0];
    return kind === "rank" && typeof value === "number" ? Math.floor(value) : value;
}

/**
 * @param {Candidate} candidate
 * @param {OptionLayout} option
 * @param {Reading[]} modelled
 * @returns {HTMLElement}
 */
function breakdown(candidate, option, modelled) {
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
    const rows = option.readings.map((outline, i) => readingRow(outline, readings[i],
        outline.kind === "operand" ? undefined : modelled[next++], colourOf(name)));
    const product = Number(combined) * Number(termOf(candidate, option, "weight")) * Number(bonus);
    const equals = score > product * 1.001 ? "is kept up by commit at" : "=";
    return html("div.breakdown",
        rows.length > 0 && html("table", headings, fill(html("tbody"), rows)),
        html("p.formula", `${factors.join(" × ")} ${equals} `, html("b", figure(score))));
}

/**
 * @param {Decision} decision
 * @param {Layout} layout
 * @returns {HTMLElement[]}
 */
function candidateList(decision, layout) {
    const {choice, candidates} = decision;
    const best = Math.max(...candidates.map((candidate) => candidate[4]));
    return candidates.map((candidate, index) => {
        const [name, id, label, verdict, score] = candidate;
        const option = named(layout.options, name);
        const modelled = decision.foreign ? undefined : findOption(layout.name, name);
        const rank = option ? termOf(candidate, option, "rank") : 0;
        const chosen = choice !== null && choice[0] === name && choice[1] === id;
        const eligible = [...VERDICTS.keys()].slice(0, 6).includes(verdict);
        const fold = html(`details.candidate${chosen ? ".chosen" : ""}${eligible ? "" : ".out"}`,
            html("summary", chip(name, label), bar(score / best, colourOf(name)),
                html("span.score", figure(score)),
                html("span.verdict", dotted([verdictText(verdict),
                    rank !== 0 && `rank ${figure(rank, 10)}`]))),
            option && breakdown(candidate, option, modelled ? readingsOf(modelled) : []));
        fold.toggleAttribute("open", chosen || index < 2);
        return fold;
    });
}

/**
 * @param {Decision} decision
 * @param {TreeState["link"]} link
 * @returns {Child[]}
 */
function runningTree({instance, superseded, foreign, query}, link) {
    if (query) {
        return [html("p.muted", "The game asked for this ranking. A query starts nothing.")];
    }
    if (!instance) {
        return [html("p.muted", superseded ? "The agent decided again in this same tick."
            : "Nothing ran in this tick.")];
    }
    const root = rootOf(instance.profile, instance.option, instance.behavior);
    return [
        html("h4", "Behavior", html("small", dotted([instance.behavior || instance.option,
            instance.option === null && "an order",
            instance.ended && `ended in this tick with ${instance.ended}`]))),
        root ? drawTree(root, {paths: instance.paths || [], nodes: instance.nodes || [], link})
            : html("p.muted", "This model lacks the tree."),
        foreign && html("p.muted", "The tree is this model’s, and may not be the one that ran."),
    ];
}

/**
 * @param {Trace} trace
 * @param {Lane} lane
 * @param {Decision} decision
 * @param {(other: Decision) => void} open
 * @returns {{heading: Child[], body: Child[]}}
 */
function drawDecision(trace, lane, decision, open) {
    const {agent} = lane;
    const {choice, now, path} = decision;
    /** @type {(text: string, place: number[] | undefined) => Child} */
    const wayTo = (text, place) => {
        const other = lane.decisionOf(place, decision);
        return other && other !== decision &&
            button(text, `Open that decision, of tick ${count(other.tick)}`, () => open(other));
    };
    const layout = trace.layouts[decision.layout];
    const hidden = decision.total - decision.candidates.length;
    const heading = [
        choice ? chip(choice[0], choice[2]) : chip(null, "nothing was eligible"),
        html("small", dotted([`agent ${agent.ordinal + 1} (id ${agent.id})`,
            `${decision.query ? "query of " : path ? "inner decision of " : ""}${layout.name}`,
            `tick ${count(decision.tick)}`, `at ${figure(decision.clock, 6)} s`])),
        path && wayTo("Outer decision", undefined),
    ];
    const body = [
        html("div",
            decision.held && notice("left-out", "Held.", "It may not be interrupted by these."),
            now !== undefined &&
                notice("warning", "This model chooses", now === null ? "nothing" : now),
            ...candidateList(decision, layout),
            decision.total === 0 && html("p.muted", "There were no candidates."),
            hidden > 0 && html("p.muted", `Left out: ${counted(hidden, "lesser candidate")}.`)),
        html("aside", ...runningTree(decision, (place) => wayTo("Why?", place))),
    ];
    return {heading, body};
}
