// Each profile's options, with their share of time, and the pairs between which agents dither.

/**
 * @param {ModelOption} option
 * @param {OptionStats | undefined} stats
 * @returns {string}
 */
function optionSettings(option, stats) {
    const gates = readingsOf(option).map((reading) => {
        const measured = readingStatsOf(stats, reading);
        const asked = measured ? measured.count + measured.unread : 0;
        return reading.gate && `${reading.gate.only_to_start ? "to start " : "needs "}` +
            gateText(reading.gate) +
            (measured && asked > 0 ? ` (open ${percent(measured.passed, asked)})` : "");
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

/**
 * @param {OptionStats | undefined} stats
 * @returns {string}
 */
function whyNeverChosen(stats) {
    if (!stats || stats.verdicts.length === 0) {
        return "It never had a candidate.";
    }
    const total = sum(stats.verdicts, ([, times]) => times);
    const reasons = [...stats.verdicts].sort((a, b) => b[1] - a[1]).slice(0, 3)
        .map(([verdict, times]) => `${verdictText(verdict)} (${percent(times, total)})`);
    return `Best score ${figure(stats.best, 3)}; ${reasons.join(", ")}.`;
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
 * @param {OptionStats} stats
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
    ].map((text) => html("td.number.extra", text));
}

/**
 * @param {?string} name
 * @param {ModelOption | undefined} option
 * @param {ProfileStats | undefined} played
 * @returns {HTMLElement}
 */
function optionRow(name, option, played) {
    const stats = played && named(played.options, name);
    const settings = option ? optionSettings(option, stats)
        : name === null ? "given by the game" : "not in this model";
    const row = html("tr", html("th", chip(name, name === null ? "orders" : name),
        html("small", settings)));
    if (!played) {
        return row;
    }
    if (stats && (stats.starts > 0 || stats.wins > 0 || stats.seconds > 0)) {
        return fill(row, isOnlyQueried(played) ? shareCells(name, stats.wins, played.queries)
            : [...shareCells(name, stats.seconds, secondsOf(played)), ...instanceCells(stats)]);
    }
    const why = html("td.never", html("b.badge", "never chosen"), " ", whyNeverChosen(stats));
    why.setAttribute("colspan", "7");
    return fill(row, [why]);
}

/**
 * @param {ProfileStats} played
 * @returns {HTMLElement}
 */
function optionHeadings(played) {
    const share = html("th", isOnlyQueried(played) ? "Ranked first" : "Share of time");
    share.setAttribute("colspan", "2");
    return html("thead", html("tr", html("th", "Option"), share,
        ...(isOnlyQueried(played) ? [] : ["Started", "Lasts", "Succeeded", "Failed", "Stopped"])
            .map((text) => html("th.number.extra", text))));
}

/** @type {(played: ProfileStats) => boolean} */
const isOnlyQueried = (played) => played.queries > 0 && played.queries === played.decisions;

/** @type {(played: ProfileStats) => string} */
const useOf = (played) => dotted([
    !isOnlyQueried(played) && `${counted(played.decisions - played.queries, "decision")} in ` +
        duration(secondsOf(played)),
    played.inner > 0 && "runs inside other options",
    played.queries > 0 && `queried ${counted(played.queries, "time")}`,
]);

/**
 * @param {Profile | undefined} profile
 * @param {ProfileStats | undefined} played
 * @returns {string}
 */
function profileFacts(profile, played) {
    const settings = !profile ? [] : [
        profile.extends !== null && `extends ${(profile.parents || [profile.extends]).join(", ")}`,
        profile.select !== "best" && `${profile.select}, cutoff ${figure(profile.cutoff)}`,
        profile.threshold > 0 && `threshold ${figure(profile.threshold)}`,
        profile.interval > 0 && `decides every ${duration(profile.interval)}`,
    ];
    return dotted([...settings, played
        ? useOf(played)
        : page.trace && "not played in this trace"]);
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function profileCard(name) {
    const profile = named(page.model.profiles, name);
    const played = statsOf(name);
    const options = new Map((profile ? profile.options : []).map((each) => [each.name, each]));
    const seconds = new Map((played ? played.options : [])
        .map((each) => [each.name, each.seconds]));
    const names = [...new Set([...options.keys(), ...seconds.keys()])]
        .sort((a, b) => (seconds.get(b) || 0) - (seconds.get(a) || 0));
    const rows = html("tbody");
    const more = inBatches(rows, names,
        (each) => optionRow(each, each === null ? undefined : options.get(each), played));
    const idle = played && played.idle > 0 && html("tfoot", html("tr",
        html("th", chip(null, "nothing"), html("small", "no instance ran")),
        ...shareCells(null, played.idle, secondsOf(played))));
    return html("div.card",
        html("h3", name || "No profile", html("small", profileFacts(profile, played))),
        html(played ? "table.options.played" : "table.options", played && optionHeadings(played),
            rows, idle),
        more);
}

/** @returns {string[]} The profiles that were played, and then the rest. */
function profileNames() {
    const played = (page.trace ? page.trace.profiles : [])
        .filter((profile) => profile.decisions + profile.options.length > 0);
    return [...new Set([...played, ...page.model.profiles].map((profile) => profile.name))];
}

/** @returns {Child[]} */
function optionsSection() {
    const cards = html("div.stack");
    const names = profileNames();
    return names.length === 0 ? [] : [cards, inBatches(cards, names, profileCard)];
}

/**
 * @param {Trace} trace
 * @param {(profile: string, dither: Dither) => (() => void) | undefined} findExample
 * @returns {Child[]}
 */
function ditherSection(trace, findExample) {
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
            html("td.wide.extra", bar(dither.count / pairs[0].dither.count, "var(--alert)")),
            html("td.number.times", count(dither.count)),
            html("td.number.extra", rate === null ? "–" : figure(rate, 2)),
            html("td.number", show && button("Show one", "Open it in the timeline", show)));
    }, 6);
    const headings = html("thead", html("tr", html("th", "Between"), html("th.extra"),
        html("th.number", "Times"), html("th.number.extra", "Per agent-minute"), html("th")));
    return [html("div.card", html("table.dithers.played", headings, rows), more)];
}
