// Looking things up in the model and in the statistics.

/** @type {PageData} */
const page = JSON.parse(byId("data").textContent || "");

// An option that equals an earlier one arrives as that one's index among those that came in full.
/** @type {ModelOption[]} */
const distinctOptions = [];
for (const {options} of page.model.profiles) {
    options.forEach((option, index) => {
        if (typeof option === "number") {
            options[index] = distinctOptions[option];
        } else {
            distinctOptions.push(option);
        }
    });
}

const VERDICTS = new Map([
    ["won", "won"],
    ["lower_score", "lower score"],
    ["lower_rank", "lower rank"],
    ["lost_tie", "lost a tie"],
    ["not_drawn", "not drawn"],
    ["held_off", "may not interrupt"],
    ["unsound", "an input is missing or no number"],
    ["gated", "a gate is shut"],
    ["zero", "scores 0"],
    ["below_threshold", "below the threshold"],
    ["illegal", "illegal"],
    ["claimed", "claimed by others"],
    ["refused", "refused"],
    ["cooldown", "on cooldown"],
    ["failure_cooldown", "resting after a failure"],
    ["skipped", "could not win, so not asked"],
]);

/** @type {(verdict: string) => string} */
const verdictText = (verdict) => VERDICTS.get(verdict) || verdict;

/** Ten that differ in lightness as well as hue, and show on both backgrounds. */
const PALETTE = ["#3d7fd9", "#ee8a2b", "#27a380", "#a067d6", "#d9b521",
    "#dd5f94", "#46bcd6", "#9c7350", "#86b53c", "#6673a8"];

/** @type {Map<string, string>} */
const colours = new Map();

/**
 * @param {?string} option Null for an order, or for doing nothing.
 * @returns {string}
 */
function colourOf(option) {
    if (option === null) {
        return "#8d939c";
    }
    const colour = colours.get(option) || PALETTE[colours.size] ||
        `hsl(${(colours.size * 137.5) % 360}, 48%, ${48 + 7 * (colours.size % 3)}%)`;
    colours.set(option, colour);
    return colour;
}

/**
 * @param {?string} option
 * @param {string} text
 * @returns {HTMLElement}
 */
function chip(option, text) {
    const swatch = html("i");
    swatch.style.background = colourOf(option);
    return html("span.chip", swatch, html("bdi", text));
}

/**
 * @template {{name: ?string}} T
 * @param {T[] | undefined} items
 * @param {?string} name
 * @returns {T | undefined}
 */
function named(items, name) {
    return (items || []).find((item) => item.name === name);
}

/**
 * @param {string} profile
 * @param {?string} option
 * @returns {ModelOption | undefined}
 */
function findOption(profile, option) {
    const found = named(page.model.profiles, profile);
    return found && named(found.options, option);
}

/**
 * The tree that an instance ran, which has a name unless it is written in the option.
 * @param {string} profile
 * @param {?string} optionName
 * @param {?string | undefined} behavior
 * @returns {TreeNode | undefined}
 */
function rootOf(profile, optionName, behavior) {
    const option = findOption(profile, optionName);
    if (!behavior) {
        return option && option.tree !== null ? page.model.trees[option.tree].root : undefined;
    }
    const tree = named(page.model.trees, behavior);
    return tree ? tree.root : {kind: "do", name: null, children: [], leaf: behavior};
}

/** @type {(input: string | undefined) => string | undefined} What a named formula stands for. */
const formulaOf = (input) => {
    const found = input && !input.startsWith("=") ? named(page.model.inputs, input) : undefined;
    return found && found.input.startsWith("=") ? found.input : undefined;
};

/** @type {(profile: string) => ProfileStats | undefined} */
const statsOf = (profile) => page.trace && named(page.trace.profiles, profile);

/** @type {(profile: ProfileStats) => number} */
const secondsOf = (profile) => profile.idle + sum(profile.options, (option) => option.seconds);

/**
 * @typedef {object} Reading One line of an option's breakdown, as the model has it.
 * @property {string} kind
 * @property {string} input
 * @property {number} occurrence
 * @property {Gate} [gate]
 * @property {Consideration} [consideration]
 */

/**
 * The gates, considerations and groups, in the order of a trace, which
 * also stops spelling out repeated groups after 1,024 lines.
 * @param {ModelOption} option
 * @returns {Reading[]}
 */
function readingsOf(option) {
    /** @type {Reading[]} */
    const readings = [];
    /** @type {Map<string, number>} */
    const met = new Map();
    const expanded = new Set();
    /** @type {(kind: string, input: string, what: Partial<Reading>) => void} */
    const add = (kind, input, what) => {
        const occurrence = met.get(`${kind} ${input}`) || 0;
        met.set(`${kind} ${input}`, occurrence + 1);
        readings.push({kind, input, occurrence, ...what});
    };
    /** @type {(group: Consideration) => void} */
    const addMembers = (group) => (group.members || []).forEach((index) => {
        const consideration = page.model.considerations[index];
        add(consideration.members ? "group" : "consideration", consideration.input || "",
            {consideration});
        if (readings.length <= 1024 || !expanded.has(index)) {
            expanded.add(index);
            addMembers(consideration);
        }
    });
    if (option.gates !== null) {
        page.model.gate_lists[option.gates].forEach((gate) => add("gate", gate.input, {gate}));
    }
    if (option.group !== null) {
        addMembers(page.model.considerations[option.group]);
    }
    return readings;
}

/**
 * @param {OptionStats | undefined} option
 * @param {Reading} reading
 * @returns {ReadingStats | undefined}
 */
function readingStatsOf(option, reading) {
    return option && option.readings.find((measured) => measured.kind === reading.kind &&
        measured.input === reading.input && measured.occurrence === reading.occurrence);
}

/**
 * @param {Consideration} consideration
 * @returns {Curve}
 */
function curveOf(consideration) {
    return consideration.curve === null ? {name: null, type: "y = x", samples: [[0, 0], [1, 1]]}
        : page.model.curves[consideration.curve];
}

/**
 * @param {{input?: string, at_least?: number, at_most?: number}} gate
 * @returns {string}
 */
function gateText({input, at_least: least, at_most: most}) {
    if (input && input.startsWith("=")) {
        const formula = input.slice(1).trim();
        return least === undefined && most === undefined ? formula
            : gateText({input: `(${formula})`, at_least: least, at_most: most});
    }
    if (least !== undefined && most !== undefined) {
        return `${figure(least, 6)} ≤ ${input} ≤ ${figure(most, 6)}`;
    }
    if (least !== undefined) {
        return `${input} ≥ ${figure(least, 6)}`;
    }
    return most === undefined ? `${input} ≠ 0` : `${input} ≤ ${figure(most, 6)}`;
}
