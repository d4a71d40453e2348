// Where the cursor is in a model, even in a text that is half typed.

import type {Json, JsonObject, Path} from "../json/parse";
import {shapeAt, shapeInside, type Shape} from "../model/schema";

export interface Context {
    /** Of the innermost object around the cursor. */
    owner: Shape;
    /** The keys that the object has before the cursor. */
    taken: string[];
    /** Null if a key goes here. Otherwise the value that does: its shape, and the key that it is under. */
    value: {key: string; shape: Shape} | null;
    /** Where the quote is, if the cursor is in a string. */
    quote: number | null;
}

/** A list or an object that has been opened, and the place in it that the text has reached. */
interface Open {
    json: Json[] | JsonObject;
    step: string | number | null;
}

const TOKEN = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.?)*(")?|[{}[\],]|[-\w.]+/g;

/** Null in a comment, and outside the model's braces. */
export function contextAt(text: string, cursor: number): Context | null {
    const top: Open = {json: [], step: 0};
    const open = [top];
    let quote = null;
    for (const {0: token, 1: closingQuote, index} of text.slice(0, cursor).matchAll(TOKEN)) {
        const inner = open[open.length - 1];
        const isUnfinished = index + token.length === cursor && closingQuote === undefined;
        const put = (json: Json): void => void Object.assign(inner.json, {[inner.step ?? ""]: json});
        if (token.startsWith("/")) {
            if (isUnfinished) {
                return null;
            }
        } else if (token === "{" || token === "[") {
            const json = token === "[" ? [] : Object.create(null) as JsonObject;
            put(json);
            open.push({json, step: token === "[" ? 0 : null});
        } else if (token === "}" || token === "]") {
            open.length = Math.max(1, open.length - 1);
        } else if (token === ",") {
            inner.step = typeof inner.step === "number" ? inner.step + 1 : null;
        } else if (isUnfinished) {
            quote = token.startsWith('"') ? index : null;
        } else if (inner.step === null) {
            inner.step = token.slice(1, -1);
        } else {
            put(token.startsWith('"') ? token.slice(1, -1) : 0);
        }
    }
    const root = (top.json as Json[])[0];
    const path: Path = open.slice(1).map(({step}) => step ?? "");
    const depth = open.findLastIndex(({json}) => !Array.isArray(json));
    if (depth < 0) {
        return null;
    }
    const {json, step} = open[depth];
    return {
        owner: shapeAt(root, path.slice(0, depth - 1)), taken: Object.keys(json), quote,
        value: step === null ? null
            : {key: String(step), shape: shapeInside(shapeAt(root, path.slice(0, -1)), path[path.length - 1], "text")},
    };
}
