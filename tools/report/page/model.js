// Looking things up in the model and in the statistics.

import * as Data from "./types.js";
import {exactFigure, html, sum} from "./dom.js";

/**
 * An option that equals an earlier one arrives as that one's index among those that came in full.
 * This puts the option in the index's place, and gives out colours in the model's order, so that
 * two pages of one model have the same. Call it once for each model.
 * @param {Data.Model} model
 * @returns {Data.Model}
 */
export function prepareModel(model) {
    /** @type {Data.ModelOption[]} */
    const distinct = [];
    for (const {options} of model.profiles) {
        options.forEach((option, index) => {
            if (typeof option === "number") {
                options[index] = distinct[option];
            } else {
                distinct.push(option);
                colourOf(option.name);
            }
        });
    }
    return model;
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
export const verdictText = (verdict) => VERDICTS.get(verdict) || verdict;

/** @type {(verdict: string) => boolean} */
export const isEligible = (verdict) => [...VERDICTS.keys()].slice(0, 6).includes(verdict);

/** Ten that differ in lightness as well as hue, and show on both backgrounds. */
const PALETTE = ["#3d7fd9", "#ee8a2b", "#27a380", "#a067d6", "#d9b521",
    "#dd5f94", "#46bcd6", "#9c7350", "#86b53c", "#6673a8"];

/** @type {Map<string, string>} */
const colours = new Map();

/**
 * @param {?string} option Null for an order, or for doing nothing.
 * @returns {string}
 */
export function colourOf(option) {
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
export function chip(option, text) {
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
export function named(items, name) {
    return (items || []).find((item) => item.name === name);
}

/**
 * @param {Data.Model} model
 * @param {string} profile
 * @param {?string} option
 * @returns {Data.ModelOption | undefined}
 */
function findOption(model, profile, option) {
    const found = named(model.profiles, profile);
    return found && named(found.options, option);
}

/**
 * The tree that an instance ran, which has a name unless it is written in the option.
 * @param {Data.Model} model
 * @param {string} profile
 * @param {?string} optionName
 * @param {?string | undefined} behavior
 * @returns {Data.TreeNode | undefined}
 */
export function rootOf(model, profile, optionName, behavior) {
    const option = findOption(model, profile, optionName);
    if (!behavior) {
        return option && option.tree !== null ? model.trees[option.tree].root : undefined;
    }
    const tree = named(model.trees, behavior);
    return tree ? tree.root : {kind: "do", name: null, children: [], leaf: behavior};
}

/**
 * What a named formula stands for.
 * @type {(model: Data.Model, input: string | undefined) => string | undefined}
 */
export const formulaOf = (model, input) => {
    const found = input && !input.startsWith("=") ? named(model.inputs, input) : undefined;
    return found && found.input.startsWith("=") ? found.input : undefined;
};

/**
 * @param {Data.Model} model
 * @param {Data.Trace | undefined} trace
 * @returns {string[]} The profiles that were played, and then the rest.
 */
export function profileNames(model, trace) {
    const played = (trace ? trace.profiles : [])
        .filter((profile) => profile.decisions + profile.options.length > 0);
    return [...new Set([...played, ...model.profiles].map((profile) => profile.name))];
}

/** @type {(profile: Data.ProfileStats) => number} */
export const secondsOf = (profile) =>
    profile.idle + sum(profile.options, (option) => option.seconds);

/**
 * The gates, considerations and groups, in the order of a trace, which
 * also stops spelling out repeated groups after 1,024 lines.
 * @param {Data.Model} model
 * @param {Data.ModelOption} option
 * @returns {Data.Reading[]}
 */
export function readingsOf(model, option) {
    /** @type {Data.Reading[]} */
    const readings = [];
    /** @type {Map<string, number>} */
    const met = new Map();
    const expanded = new Set();
    /** @type {(kind: string, input: string, what: Partial<Data.Reading>) => void} */
    const add = (kind, input, what) => {
        const occurrence = met.get(`${kind} ${input}`) || 0;
        met.set(`${kind} ${input}`, occurrence + 1);
        readings.push({kind, input, occurrence, ...what});
    };
    /** @type {(group: Data.Consideration) => void} */
    const addMembers = (group) => (group.members || []).forEach((index) => {
        const consideration = model.considerations[index];
        add(consideration.members ? "group" : "consideration", consideration.input || "",
            {consideration});
        if (readings.length <= 1024 || !expanded.has(index)) {
            expanded.add(index);
            addMembers(consideration);
        }
    });
    if (option.gates !== null) {
        model.gate_lists[option.gates].forEach((gate) => add("gate", gate.input, {gate}));
    }
    if (option.group !== null) {
        addMembers(model.considerations[option.group]);
    }
    return readings;
}

/**
 * @param {Data.OptionStats | undefined} option
 * @param {Data.Reading} reading
 * @returns {Data.ReadingStats | undefined}
 */
export function readingStatsOf(option, reading) {
    return option && option.readings.find((measured) => measured.kind === reading.kind &&
        measured.input === reading.input && measured.occurrence === reading.occurrence);
}

/**
 * @param {Data.Model} model
 * @param {Data.Consideration} consideration
 * @returns {Data.Curve}
 */
export function curveOf(model, consideration) {
    return consideration.curve === null ? {name: null, type: "y = x", samples: [[0, 0], [1, 1]]}
        : model.curves[consideration.curve];
}

/**
 * @param {{input?: string, at_least?: number, at_most?: number}} gate
 * @returns {string}
 */
export function gateText({input, at_least: least, at_most: most}) {
    if (input && input.startsWith("=")) {
        const formula = input.slice(1).trim();
        return least === undefined && most === undefined ? formula
            : gateText({input: `(${formula})`, at_least: least, at_most: most});
    }
    if (least !== undefined && most !== undefined) {
        return `${exactFigure(least)} ≤ ${input} ≤ ${exactFigure(most)}`;
    }
    if (least !== undefined) {
        return `${input} ≥ ${exactFigure(least)}`;
    }
    return most === undefined ? `${input} ≠ 0` : `${input} ≤ ${exactFigure(most)}`;
}
