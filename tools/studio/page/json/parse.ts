// Finds where each value lies in a model's text, so that an edit can replace just that part.
// Faults are the library's to word: text that is not JSON with comments only gives null here.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
    [key: string]: Json | undefined;
}

/** Keys and indexes, from the top of a file down to one value. */
export type Path = readonly (string | number)[];

/** Offsets in a text. The end is the first one that is left out. */
export interface Span {
    start: number;
    end: number;
}

export interface Value extends Span {
    json: Json;
    /** Null unless it is a list or an object. */
    items: Item[] | null;
}

/** An entry of a list, or a key of an object together with its value. */
export interface Item extends Span {
    key: (Span & {name: string}) | null;
    value: Value;
    /** The offset of the comma that follows it. */
    comma: number | null;
}

const DEEPEST = 128;
const GAP = /(?:[ \t\r\n\uFEFF]+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|true|false|null|[-+.\deE]+/y;

/** The offset of the first thing from `at` on that is neither space nor a comment. */
function skipGap(text: string, at: number): number {
    GAP.lastIndex = at;
    GAP.test(text);
    return GAP.lastIndex;
}

export function isObject(json: unknown): json is JsonObject {
    return typeof json === "object" && json !== null && !Array.isArray(json);
}

function readValue(text: string, start: number, depth: number): Value {
    if (text[start] === "[" || text[start] === "{") {
        return readContainer(text, start, depth + 1);
    }
    SCALAR.lastIndex = start;
    const token = SCALAR.exec(text)?.[0] ?? "";
    return {start, end: start + token.length, json: JSON.parse(token) as Json, items: null};
}

function readItem(text: string, start: number, keyed: boolean, depth: number): Item {
    let value = readValue(text, start, depth);
    let key = null;
    if (keyed) {
        const colon = skipGap(text, value.end);
        if (typeof value.json !== "string" || text[colon] !== ":") {
            throw new SyntaxError("A key needs quotes and a colon.");
        }
        key = {start, end: value.end, name: value.json};
        value = readValue(text, skipGap(text, colon + 1), depth);
    }
    const after = skipGap(text, value.end);
    return {start, end: value.end, key, value, comma: text[after] === "," ? after : null};
}

function readContainer(text: string, start: number, depth: number): Value {
    const keyed = text[start] === "{";
    const items: Item[] = [];
    let at = skipGap(text, start + 1);
    while (text[at] !== (keyed ? "}" : "]")) {
        if (depth > DEEPEST || items.at(-1)?.comma === null) {
            throw new SyntaxError("It is too deep, or a comma is missing.");
        }
        const item = readItem(text, at, keyed, depth);
        items.push(item);
        at = skipGap(text, item.comma === null ? item.end : item.comma + 1);
    }
    if (!keyed) {
        return {start, end: at + 1, json: items.map((item) => item.value.json), items};
    }
    // With no prototype, a name such as "constructor" or "__proto__" is a name like any other.
    const json = Object.create(null) as JsonObject;
    for (const item of items) {
        json[item.key?.name ?? ""] ??= item.value.json;
    }
    return {start, end: at + 1, json, items};
}

let latest: {text: string; root: Value | null} | undefined;

export function parse(text: string): Value | null {
    if (latest?.text !== text) {
        try {
            const root = readValue(text, skipGap(text, 0), 0);
            latest = {text, root: skipGap(text, root.end) === text.length ? root : null};
        } catch {
            latest = {text, root: null};
        }
    }
    return latest.root;
}

/** Whether a text holds nothing but space and comments. */
export function isBlank(text: string): boolean {
    return skipGap(text, 0) === text.length;
}

export function itemOf(container: Value | null | undefined, step: string | number): Item | undefined {
    return typeof step === "number" ? container?.items?.[step]
        : container?.items?.find((item) => item.key?.name === step);
}

export function valueAt(root: Value | null | undefined, path: Path): Value | undefined {
    return path.reduce((value, step) => itemOf(value, step)?.value, root ?? undefined);
}

/** The path of the innermost item that holds an offset. */
export function pathAt(root: Value | null, offset: number): Path {
    const index = root?.items?.findIndex((item) => item.start <= offset && offset < item.end) ?? -1;
    const item = root?.items?.[index];
    return item ? [item.key?.name ?? index, ...pathAt(item.value, offset)] : [];
}

export function startsWith(path: Path, prefix: Path): boolean {
    return prefix.every((step, index) => path[index] === step);
}

export function sameJson(a: unknown, b: unknown): boolean {
    return JSON.stringify(a) === JSON.stringify(b);
}
