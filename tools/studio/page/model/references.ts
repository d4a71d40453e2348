// Which strings of a model name something, and renaming a thing together with all that names it.

import {isObject, type Json, type Path} from "../json/parse";
import {
    definitions, documents, inside, keyOf, objectAt, type Address, type Document, type Edits, type Section,
} from "./documents";
import {defaultBehavior, optionsOf, placesOf, textIn, valueOf, type Element} from "./elements";
import {FILE_SHAPE, shapeInside, takesFormula, type Shape} from "./schema";

/** What a string may name. A "formula" names things only inside itself. */
export type Role = Section | "blueprints" | "keys" | "cooldown groups" | "formula";

const ROLES_OF_KEYS = new Map<unknown, Role>([
    ["blueprint", "blueprints"], ["claim", "claims"], ["claim_key", "keys"], ["cooldown_group", "cooldown groups"],
    ["curve", "curves"], ["decide", "profiles"], ["do", "trees"], ["extends", "profiles"], ["set", "keys"],
    ["to", "formula"],
]);

const ROLES_OF_KINDS = new Map<string, Role>([
    ["input", "inputs"], ["named_input", "inputs"], ["member", "considerations"], ["node", "trees"],
]);

/** The role of a string with this shape, under `key` of an element with the shape `owner`. */
export function roleOf(owner: Shape, key: string, shape: Shape): Role | undefined {
    return shape.kinds.map((kind) => ROLES_OF_KINDS.get(kind)).find(Boolean)
        ?? (takesFormula(shape) ? "formula" : ROLES_OF_KEYS.get(key in owner.properties ? key : null));
}

export interface Mention {
    address: Address;
    role: Role;
    text: string;
}

const found = new WeakMap<Document, Mention[]>();

function findMentions({file, lastRoot}: Document): Mention[] {
    const all: Mention[] = [];
    const visit = (json: Json | undefined, path: Path, shape: Shape, owner: Shape, key: string): void => {
        if (typeof json === "string") {
            const role = roleOf(owner, key, shape);
            all.push(...role ? [{address: {file, path}, role, text: json}] : []);
        } else if (Array.isArray(json)) {
            json.forEach((item, index) => visit(item, [...path, index], shapeInside(shape, index, item), owner, key));
        } else if (isObject(json)) {
            for (const [name, item] of Object.entries(json)) {
                if (typeof item === "string" || typeof item === "object") {
                    visit(item, [...path, name], shapeInside(shape, name, item), shape, name);
                }
            }
        }
    };
    visit(lastRoot?.json, [], FILE_SHAPE, FILE_SHAPE, "");
    return all;
}

/** Every string of the model that has a role. */
export function mentions(): Mention[] {
    return documents.value.flatMap((document) => {
        found.set(document, found.get(document) ?? findMentions(document));
        return found.get(document) ?? [];
    });
}

export const isFormula = ({role, text}: Mention): boolean =>
    (role === "inputs" || role === "formula") && text.startsWith("=");

const NAME = String.raw`[A-Za-z_.\u0080-\uffff][\w.\u0080-\uffff]*`;
const KEYWORDS = ["and", "or", "not", "true", "false"];
const TOKEN = new RegExp(String.raw`(?:(curve|best)\s*\(\s*)?'((?:[^']|'')*)'|\d[\w.]*|(${NAME})(\s*\()?`, "g");

export const suitsFormulas = (name: string): boolean => new RegExp(`^${NAME}$`).test(name) && !KEYWORDS.includes(name);

/** A formula with each input, curve and profile that it names put through `map`. */
export function mapNames(formula: string, map: (section: Section, name: string) => string): string {
    return formula.replace(TOKEN, (token, caller?: string, quoted?: string, word?: string, call?: string) => {
        if (caller && quoted !== undefined) {
            const name = map(caller === "curve" ? "curves" : "profiles", quoted.replaceAll("''", "'"));
            return `${token.slice(0, token.indexOf("'"))}'${name.replaceAll("'", "''")}'`;
        }
        return word && !call && !KEYWORDS.includes(word) ? map("inputs", word) : token;
    });
}

function renamed(mention: Mention, section: Section, from: string, to: string): string {
    const map = (role: Role, name: string): string => (role === section && name === from ? to : name);
    return isFormula(mention) ? mapNames(mention.text, map) : map(mention.role, mention.text);
}

export function mentionsOf(section: Section, name: string): Mention[] {
    return mentions().filter((mention) => renamed(mention, section, name, `${name}_`) !== mention.text);
}

function allOptions(): Element[] {
    return [...definitions("profiles").keys()].flatMap(optionsOf);
}

/** The options that run a tree only because they, or their blueprints, have its name. */
function runByDefault(tree: string): Address[] {
    return allOptions().flatMap((option) => {
        const isFirst = option.own && (option.inherited.length === 0 || textIn(objectAt(option.own).blueprint));
        const runsIt = valueOf(option, "behavior") === undefined && defaultBehavior(option) === tree;
        return option.own && isFirst && runsIt ? [option.own] : [];
    });
}

export function usesOf(section: Section, name: string): Address[] {
    return [...mentionsOf(section, name).map(({address}) => address), ...section === "trees" ? runByDefault(name) : []];
}

export function renameDefinition(edits: Edits, section: Section, from: string, to: string): void {
    for (const mention of mentionsOf(section, from)) {
        edits.set(mention.address, renamed(mention, section, from, to));
    }
    for (const option of section === "trees" ? runByDefault(from) : []) {
        edits.set(inside(option, "behavior"), to);
    }
    const address = definitions(section).get(from);
    if (address) {
        edits.renameKey(address, to);
    }
}

/** The same option in each profile that is tied to it by inheritance, with those profiles' names. */
export function relativesOf(option: Element): [profile: string, option: Element][] {
    const namesakes = [...definitions("profiles").keys()].flatMap((profile) => optionsOf(profile)
        .filter(({name}) => name === option.name).map((other): [string, Element] => [profile, other]));
    const places = new Set(placesOf(option).map(keyOf));
    for (let known = 0; ;) {
        const tied = namesakes.filter(([, other]) => placesOf(other).some((place) => places.has(keyOf(place))));
        if (tied.length === known) {
            return tied;
        }
        known = tied.length;
        tied.flatMap(([, other]) => placesOf(other)).forEach((place) => places.add(keyOf(place)));
    }
}

/** It goes on running what it ran, even if that was found by its old name. */
export function renameOption(edits: Edits, option: Element, to: string): void {
    for (const [, relative] of relativesOf(option)) {
        if (relative.own) {
            const {name, blueprint, behavior} = objectAt(relative.own);
            edits.set(inside(relative.own, "name"), to === blueprint && name !== undefined ? undefined : to);
            if (relative.inherited.length === 0 && !blueprint && !behavior) {
                edits.set(inside(relative.own, "behavior"), option.name);
            }
        }
    }
}
