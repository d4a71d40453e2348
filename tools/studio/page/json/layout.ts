// How a file is laid out, and writing new values in the same way.

import {isObject, type Item, type Json, type Value} from "./parse";

/** Text that is put in as it stands, comments and all. Its lines count as not indented. */
export class Verbatim {
    constructor(readonly text: string) {}
}

/** A value to write. A key whose value is undefined is left out. */
export type Written = Json | Verbatim | Written[] | {[key: string]: Written | undefined};

export const WIDTH = 100;

export interface Style {
    newline: string;
    indent: string;
    colon: string;
    comma: string;
    /** What stands inside the braces of an object on one line. */
    padding: string;
    trailingComma: boolean;
    /** Programs often give every key a line, and some every number of a list too. */
    spreadsObjects: boolean;
    spreadsLists: boolean;
    /** The whole file is on one line. */
    unbroken: boolean;
}

export function lineStart(text: string, at: number): number {
    return at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
}

/** The offset of the line break after `at`, or of the end of the text. */
export function lineEnd(text: string, at: number): number {
    const pattern = /\r?\n|$/g;
    pattern.lastIndex = at;
    return pattern.exec(text)?.index ?? text.length;
}

export function indentAt(text: string, at: number): string {
    return /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "";
}

export function beginsLine(text: string, at: number): boolean {
    return lineStart(text, at) + indentAt(text, at).length === at;
}

/** Whether a list or an object has its first item on a later line than its bracket. */
export function isSpread(text: string, value: Value): boolean {
    return text.slice(value.start, value.items?.[0]?.start ?? value.start).includes("\n");
}

/** The first containers that hold something, which are enough to tell a file's style. */
function containersOf(root: Value): Value[] {
    const found = root.items?.length ? [root] : [];
    for (let next = 0; next < found.length && found.length < 400; next++) {
        for (const {value} of found[next].items?.slice(0, 40) ?? []) {
            if (value.items?.length) {
                found.push(value);
            }
        }
    }
    return found;
}

export function styleOf(text: string, root: Value): Style {
    const containers = containersOf(root);
    const itemsOf = (value: Value): Item[] => value.items ?? [];
    const objects = containers.filter((value) => isObject(value.json));
    const lists = containers.filter((value) => typeof itemsOf(value)[0].value.json === "number"
        && !isObject(value.json));
    const spread = containers.find((value) => isSpread(text, value));
    const flat = objects.find((value) => !isSpread(text, value));
    const member = objects.at(0)?.items?.[0];
    const colon = member?.key ? text.slice(member.key.end, member.value.start) : "";
    const tight = colon === ":";
    return {
        newline: text.includes("\r\n") ? "\r\n" : "\n",
        indent: (spread && indentAt(text, itemsOf(spread)[0].start)
            .slice(indentAt(text, spread.start).length)) || "  ",
        colon: /^ ?: ?$/.test(colon) ? colon : ": ",
        comma: tight ? "," : ", ",
        padding: flat && text[flat.start + 1] === " " ? " " : "",
        trailingComma: spread !== undefined && itemsOf(spread).at(-1)?.comma !== null,
        spreadsObjects: !flat && objects.some((value) => "input" in Object(value.json)
            || "type" in Object(value.json)),
        spreadsLists: lists.length > 0 && lists.every((value) => isSpread(text, value)),
        unbroken: tight && !spread,
    };
}

function entriesOf(value: Written, style: Style): [string, Written][] | null {
    if (Array.isArray(value)) {
        return value.map((item) => ["", item]);
    }
    if (typeof value !== "object" || value === null || value instanceof Verbatim) {
        return null;
    }
    return Object.entries(value).flatMap<[string, Written]>(([key, item]) =>
        (item === undefined ? [] : [[JSON.stringify(key) + style.colon, item]]));
}

/** How many levels of lists and objects with something in them a value has. */
function depthOf(value: Written, style: Style): number {
    return Math.max(0, ...(entriesOf(value, style) ?? []).map(([, item]) => 1 + depthOf(item, style)));
}

/**
 * The text of a value that begins at `column`, on a line that is indented by `indent`.
 * `spread` gives each of its own items a line even if all would fit on one.
 */
export function write(value: Written, style: Style, indent: string, column: number, spread = false): string {
    if (value instanceof Verbatim) {
        return value.text.replace(/\r?\n(?=([^\r\n])?)/g,
            (_, next?: string) => style.newline + (next ? indent : ""));
    }
    const entries = entriesOf(value, style);
    if (!entries?.length) {
        return JSON.stringify(value);
    }
    const isList = Array.isArray(value);
    const [open, close] = isList ? "[]" : "{}";
    const padding = isList ? "" : style.padding;
    const depth = depthOf(value, style);
    const wantsLines = spread || depth > 3
        || (isList && depth === 1 ? style.spreadsLists : style.spreadsObjects);
    if (style.unbroken || !wantsLines) {
        const items = entries.map(([key, item]) => key + write(item, style, indent, 0));
        const flat = open + padding + items.join(style.comma) + padding + close;
        const isShort = column + flat.length < WIDTH || (isList && depth === 1);
        if (style.unbroken || (isShort && !flat.includes("\n"))) {
            return flat;
        }
    }
    const inner = indent + style.indent;
    const lines = entries.map(([key, item]) =>
        style.newline + inner + key + write(item, style, inner, inner.length + key.length));
    return open + lines.join(",") + (style.trailingComma ? "," : "") + style.newline + indent + close;
}

/** A value's own text, to be written somewhere else. */
export function verbatim(text: string, value: Value): Verbatim {
    return new Verbatim(text.slice(value.start, value.end).replaceAll(`\n${indentAt(text, value.start)}`, "\n"));
}
