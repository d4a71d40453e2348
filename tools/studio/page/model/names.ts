// The names that fields offer, from the model and from the trace, and the rules for new ones.

import type {Suggestion} from "../controls";
import {loaded} from "../store/session";
import {traceNames} from "../store/trace";
import {definitions, SECTIONS, type Section} from "./documents";
import {optionsOf} from "./elements";
import {isFormula, mapNames, mentions, mentionsOf, suitsFormulas, type Role} from "./references";
import {shapeInside, shapeOfKind} from "./schema";

const LONGEST_NAME = 255;

const hinted = (hint: string, names: Iterable<string> = []): Suggestion[] => [...names].map((text) => ({text, hint}));

function distinct(...lists: Suggestion[][]): Suggestion[] {
    const met = new Set<string>();
    return lists.flat().filter(({text}) => text !== "" && !met.has(text) && met.add(text));
}

function namesUsedAs(role: Role): string[] {
    const names: string[] = [];
    for (const mention of mentions()) {
        if (isFormula(mention)) {
            mapNames(mention.text, (section, name) => {
                names.push(...section === role ? [name] : []);
                return name;
            });
        } else if (mention.role === role) {
            names.push(mention.text);
        }
    }
    return names.sort();
}

export function inputSuggestions(): Suggestion[] {
    const met = traceNames.value;
    const builtIn = (shapeOfKind("input").examples ?? []).map((name) => name.replace(/KEY$/, ""));
    return distinct(
        hinted("in the trace", met?.agent_keys.map((key) => `agent.${key}`).sort()),
        hinted("in the trace", met?.context_keys.map((key) => `context.${key}`).sort()),
        hinted("named input", definitions("inputs").keys()),
        hinted("from the game", met?.inputs.filter((name) => !name.startsWith("="))),
        hinted("in the model", [...namesUsedAs("inputs"), ...namesUsedAs("keys")]),
        hinted("built in", builtIn));
}

export function suggestionsFor(role: Role): Suggestion[] {
    const used = (): Suggestion[] => hinted("in the model", namesUsedAs(role));
    switch (role) {
    case "inputs":
    case "formula":
        return inputSuggestions();
    case "keys":
        return inputSuggestions().filter(({text}) => /^(agent|context)\./.test(text));
    case "blueprints":
        return distinct(hinted("in the trace", traceNames.value?.blueprints), used());
    case "cooldown groups":
        return distinct(used());
    case "trees":
        return distinct(hinted("tree", definitions("trees").keys()), hinted("leaf", traceNames.value?.leaves),
            hinted("leaf", [...namesUsedAs("trees"), ...loaded.value?.names.leaves ?? []]));
    case "curves":
        return [...hinted("curve", definitions("curves").keys()),
            ...hinted("stock", shapeInside(shapeOfKind("consideration"), "curve").examples)];
    default:
        return hinted(SECTIONS[role], definitions(role).keys());
    }
}

function problemWithAnyName(name: string): string | undefined {
    if (name.trim() === "") {
        return "Type a name.";
    }
    if (name !== name.trim()) {
        return "Leave out the space at its end.";
    }
    return new TextEncoder().encode(name).length > LONGEST_NAME ? "That name is too long." : undefined;
}

export function problemWithOptionName(name: string, profiles: string[]): string | undefined {
    const holder = profiles.find((profile) => optionsOf(profile).some((option) => option.name === name));
    return problemWithAnyName(name) ?? (holder && `${holder} already has an option of that name.`);
}

/** `old` is the name that the definition has now, if it is being renamed. */
export function problemWithName(section: Section, name: string, old?: string): string | undefined {
    if (definitions(section).has(name)) {
        return `Another ${SECTIONS[section]} has that name.`;
    }
    if (name.startsWith("deem/")) {
        return "Only stock curves begin with deem/.";
    }
    if (section === "inputs" && /^=|\./.test(name)) {
        return "An input's name has no dot, and does not begin with =.";
    }
    if (old !== undefined && section === "inputs" && !suitsFormulas(name) && mentionsOf(section, old).some(isFormula)) {
        return "Formulas use this input, so its name may have only letters, digits and _.";
    }
    const fromGame = section === "trees" ? loaded.value?.names.leaves : loaded.value?.names.inputs;
    if (old !== undefined && (section === "trees" || section === "inputs") && fromGame?.includes(name)) {
        return "The model already uses that name for something of the game's.";
    }
    return problemWithAnyName(name);
}

/** The name itself if it is free, or else the name with a number. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
    let free = name;
    for (let number = 2; isTaken(free); number++) {
        free = `${name.replace(/_\d+$/, "")}_${number}`;
    }
    return free;
}
