// Edits of a JSON text that change as little of it as they can. Each takes a text and gives the new one.
// The comments just above an item, and one at the end of its line, belong to it.

import {
    beginsLine, indentAt, isSpread, lineEnd, lineStart, styleOf, Verbatim, WIDTH, write,
    type Style, type Written,
} from "./layout";
import {isBlank, isObject, itemOf, parse, valueAt, type Item, type Path, type Span, type Value} from "./parse";

type Splice = [start: number, end: number, inserted: string];

/** Applies splices that do not overlap. Those at one offset come out in the order given. */
function spliced(text: string, ...splices: Splice[]): string {
    return splices.sort((a, b) => a[0] - b[0]).reduceRight(
        (result, [start, end, inserted]) => result.slice(0, start) + inserted + result.slice(end), text);
}

function rootOf(text: string): Value {
    const root = parse(text);
    if (!root) {
        throw new Error("The file is not sound JSON. Mend it under Text first.");
    }
    return root;
}

function containerAt(text: string, path: Path): Value & {items: Item[]} {
    const value = valueAt(rootOf(text), path);
    if (!value?.items) {
        throw new Error(`There is no list or object at ${path.join(" › ")}.`);
    }
    return {...value, items: value.items};
}

const afterComma = (item: Item): number => (item.comma === null ? item.end : item.comma + 1);

/** Where an item's line ends, if only a comma and comments follow it there. */
function closingLineEnd(text: string, item: Item): number | null {
    const from = afterComma(item);
    const rest = text.slice(from, lineEnd(text, from));
    return isBlank(rest) ? from + rest.length : null;
}

/** The start of the comment lines just above an item that begins a line, or else of that line. */
function commentsStart(text: string, container: Value & {items: Item[]}, index: number): number {
    const floor = index > 0 ? afterComma(container.items[index - 1]) : container.start + 1;
    const own = lineStart(text, container.items[index].start);
    let start = own;
    const gap = text.slice(floor, own);
    for (const comment of [...gap.matchAll(/\/\/[^\r\n]*|\/\*[^]*?\*\//g)].reverse()) {
        const at = floor + comment.index;
        if (!beginsLine(text, at) || !/^[ \t]*\r?\n$/.test(text.slice(at + comment[0].length, start))) {
            break;
        }
        start = lineStart(text, at);
    }
    return start;
}

/** The comments that belong to an item, without their marks. */
export function commentOf(text: string, container: Value, item: Item): string {
    if (!container.items || !beginsLine(text, item.start)) {
        return "";
    }
    const start = commentsStart(text, {...container, items: container.items}, container.items.indexOf(item));
    const beside = text.slice(afterComma(item), closingLineEnd(text, item) ?? 0);
    return (text.slice(start, item.start) + beside)
        .replace(/^\s*(\/\/+|\/\*+|\*(?!\/))|\*+\/\s*$/gm, "").replace(/\s+/g, " ").trim();
}

function isBulky(text: string, value: Value): boolean {
    return (value.items ?? []).some((item) => item.value.items) || isSpread(text, value)
        || (Array.isArray(value.json) && value.json.some((item) => typeof item !== "number"));
}

function isScalar(value: Written): boolean {
    return typeof value !== "object" || value === null;
}

function fillEmpty(text: string, container: Value, key: string, value: Written, style: Style): string {
    const outer = indentAt(text, container.start);
    const inner = outer + style.indent;
    const inside = text.slice(container.start + 1, container.end - 1);
    const column = container.start - lineStart(text, container.start) + key.length;
    const isRoot = container.start === rootOf(text).start;
    if (style.unbroken || (isScalar(value) && !isRoot && !style.spreadsObjects && !inside.includes("\n"))) {
        const padding = key && style.padding;
        return spliced(text, [container.start + 1, container.start + 1 + (inside.trim() ? 0 : inside.length),
            padding + key + write(value, style, outer, column) + padding]);
    }
    const item = key + write(value, style, inner, inner.length + key.length, isRoot && !Array.isArray(value));
    return spliced(text, [container.start + 1 + inside.trimEnd().length, container.end - 1,
        style.newline + inner + item + (style.trailingComma ? "," : "") + style.newline + outer]);
}

/** Puts a new item at an index of a list, or, with a name, of an object. */
export function insert(text: string, path: Path, index: number, value: Written, name?: string): string {
    const container = containerAt(text, path);
    const {items} = container;
    const style = styleOf(text, rootOf(text));
    const key = name === undefined ? "" : JSON.stringify(name) + style.colon;
    if (items.length === 0) {
        return fillEmpty(text, container, key, value, style);
    }
    const neighbour = items[Math.max(0, index - 1)];
    const leaders = items.filter((item) => beginsLine(text, item.start));
    const flat = key + write(value, style, "", 0);
    const fits = lineEnd(text, neighbour.end) - lineStart(text, neighbour.end) + flat.length + 2 <= WIDTH;
    const keepsLines = leaders.length === items.length
        || (leaders.length > 0 && (!isScalar(value) || isBulky(text, neighbour.value)));
    const isNumbers = name === undefined && typeof value === "number";
    // An object that begins far along a line has no room for lines of its own.
    const isCramped = container.start - lineStart(text, container.start) > WIDTH / 2;
    const isSmall = name !== undefined && leaders.length === 0 && !flat.includes("\n")
        && (isCramped || flat.length < 40);
    if (style.unbroken || (!keepsLines && (isNumbers || isSmall || (fits && !flat.includes("\n"))))) {
        return index === 0 ? spliced(text, [neighbour.start, neighbour.start, flat + style.comma])
            : spliced(text, [neighbour.end, neighbour.end, style.comma + flat]);
    }

    const aligned = text.slice(lineStart(text, items[0].start), items[0].start).replace(/[^\t]/g, " ");
    const indent = leaders.length > 0 ? indentAt(text, leaders[0].start) : aligned;
    const spread = isObject(value) && isObject(neighbour.value.json) && isSpread(text, neighbour.value);
    const item = key + write(value, style, indent, indent.length + key.length, spread);
    if (index === 0 && beginsLine(text, neighbour.start)) {
        const at = commentsStart(text, container, 0);
        return spliced(text, [at, at, `${indent}${item},${style.newline}`]);
    }
    if (index === 0) {
        return spliced(text, [neighbour.start, neighbour.start, `${item},${style.newline}${indent}`]);
    }
    const end = closingLineEnd(text, neighbour);
    if (end === null) {
        return spliced(text, [neighbour.end, neighbour.end, `,${style.newline}${indent}${item}`]);
    }
    const hasComma = neighbour.comma !== null;
    return spliced(text, [neighbour.end, neighbour.end, hasComma ? "" : ","],
        [end, end, style.newline + indent + item + (hasComma ? "," : "")]);
}

/** The text that goes with an item that shares a line with something else. */
function spanInLine(text: string, container: Value & {items: Item[]}, index: number): Span {
    const item = container.items[index];
    const before = index > 0 ? container.items[index - 1] : undefined;
    const next = container.items.at(index + 1);
    const end = afterComma(item);
    const isClear = (from: number, to: number): boolean => text.slice(from, to).trim() === "";
    if (before && (!next || !beginsLine(text, item.start)) && isClear(afterComma(before), item.start)) {
        return {start: afterComma(before), end};
    }
    return {start: item.start, end: next && isClear(end, next.start) ? next.start : end};
}

/** Takes out the item at a path, if there is one. */
export function remove(text: string, path: Path): string {
    const item = itemOf(valueAt(parse(text), path.slice(0, -1)), path[path.length - 1]);
    if (!item) {
        return text;
    }
    const container = containerAt(text, path.slice(0, -1));
    const index = container.items.indexOf(item);
    const end = beginsLine(text, item.start) ? closingLineEnd(text, item) : null;
    const span = end === null ? spanInLine(text, container, index)
        : {start: commentsStart(text, container, index), end: text.indexOf("\n", end) + 1};
    const rest = text.slice(container.start + 1, span.start) + text.slice(span.end, container.end - 1);
    if (rest.trim() === "") {
        return spliced(text, [container.start + 1, container.end - 1, ""]);
    }
    const comma = item.comma === null && index > 0 ? container.items[index - 1].comma : null;
    return spliced(text, ...(comma === null ? [] : [[comma, comma + 1, ""] as Splice]), [span.start, span.end, ""]);
}

/** Writes a value anew, whatever was there. */
export function replace(text: string, path: Path, value: Written): string {
    const root = rootOf(text);
    const old = valueAt(root, path);
    if (!old) {
        return set(text, path, value);
    }
    // Among items that share a line, a long line reads better than a value that is broken up.
    const parent = valueAt(root, path.slice(0, -1)) ?? root;
    const column = isSpread(text, parent) ? old.start - lineStart(text, old.start) : 0;
    return spliced(text, [old.start, old.end,
        write(value, styleOf(text, root), indentAt(text, old.start), column, isSpread(text, old))]);
}

function setList(text: string, path: Path, old: Item[], value: Written[]): string {
    // Matching the ends first lets one new or missing item in the middle leave the rest alone.
    const same = (item: Item | undefined, other: Written | undefined): boolean =>
        JSON.stringify(item?.value.json) === JSON.stringify(other);
    let shared = Math.min(old.length, value.length);
    for (let back = 1; shared > 0 && same(old.at(-back), value.at(-back)); back++) {
        shared--;
    }
    let result = text;
    for (let index = 0; index < shared; index++) {
        result = same(old[index], value[index]) ? result : set(result, [...path, index], value[index]);
    }
    for (let extra = 0; extra < Math.abs(value.length - old.length); extra++) {
        result = value.length < old.length ? remove(result, [...path, shared])
            : insert(result, path, shared + extra, value[shared + extra]);
    }
    return result;
}

function add(text: string, path: Path, value: Written): string {
    const [above, step] = [path.slice(0, -1), path[path.length - 1]];
    const parent = valueAt(parse(text), above);
    if (typeof step === "number") {
        return Array.isArray(parent?.json) ? insert(text, above, parent.json.length, value)
            : set(text, above, [value]);
    }
    if (!parent?.items || !isObject(parent.json)) {
        return set(text, above, {[step]: value});
    }
    // People write an element's plain keys first. Definitions, which lie higher, go at the end.
    const bulky = isScalar(value) && above.length !== 1
        ? parent.items.findIndex((item) => isBulky(text, item.value)) : -1;
    return insert(text, above, bulky < 0 ? parent.items.length : bulky, value, step);
}

/**
 * Makes the value at a path equal to `value`, and touches only the parts that differ. It makes the
 * lists and objects on the way that are missing. Undefined takes the item out.
 */
export function set(text: string, path: Path, value: Written | undefined): string {
    if (value === undefined) {
        return remove(text, path);
    }
    if (isBlank(text)) {
        return set(`${text.trim() && `${text.trimEnd()}\n`}{}\n`, path, value);
    }
    const old = valueAt(rootOf(text), path);
    if (!old) {
        return add(text, path, value);
    }
    if (old.items && Array.isArray(old.json) && Array.isArray(value)) {
        return setList(text, path, old.items, value);
    }
    if (isObject(old.json) && isObject(value) && !(value instanceof Verbatim)) {
        const keys = new Set([...Object.keys(value), ...Object.keys(old.json)]);
        return [...keys].reduce((result, key) =>
            set(result, [...path, key], Object.hasOwn(value, key) ? value[key] : undefined), text);
    }
    return old.json === value ? text : replace(text, path, value);
}

export function renameKey(text: string, path: Path, name: string): string {
    const key = itemOf(containerAt(text, path.slice(0, -1)), path[path.length - 1])?.key;
    return key ? spliced(text, [key.start, key.end, JSON.stringify(name)]) : text;
}

/** Exchanges the item at `index` with the next. */
function swap(text: string, path: Path, index: number): string {
    const container = containerAt(text, path);
    const pair = [index, index + 1].map((at) => {
        const item = container.items[at];
        const end = beginsLine(text, item.start) ? closingLineEnd(text, item) : null;
        return end === null ? [item] : [item, {start: commentsStart(text, container, at), end: item.start},
            {start: afterComma(item), end}];
    });
    const parts = Math.min(pair[0].length, pair[1].length);
    const splices = pair.flatMap((spans, side) => [1, 0, 2].filter((part) => part < parts).map((part): Splice => {
        const other = pair[1 - side][part];
        return [spans[part].start, spans[part].end, text.slice(other.start, other.end)];
    }));
    return spliced(text, ...splices);
}

/** Moves an item within its list or object, so that it ends at the index `to`. */
export function move(text: string, path: Path, from: number, to: number): string {
    let result = text;
    for (let at = from; at !== to; at += Math.sign(to - from)) {
        result = swap(result, path, to > from ? at : at - 1);
    }
    return result;
}
