// The draft as values: what lies at an address, what is defined where, and changing it.

import {computed} from "@preact/signals";
import * as splice from "../json/edit";
import {verbatim, Verbatim, type Written} from "../json/layout";
import {
    isBlank, isObject, itemOf, parse, startsWith, valueAt, type Json, type JsonObject, type Path, type Value,
} from "../json/parse";
import {edit, files, textOf, textsBefore} from "../store/draft";
import {notifyFailure} from "../store/notices";
import {loaded} from "../store/session";
import {shapeAt, type Shape} from "./schema";

/** Where a value is written, or would be. */
export interface Address {
    file: string;
    path: Path;
}

export interface Document {
    file: string;
    text: string;
    /** Null if the text is blank or is not JSON. */
    root: Value | null;
    /** While the text is half typed, the latest root that it had, so that its names can still be completed. */
    lastRoot: Value | null;
}

/** The top-level keys that define things by name, with the word for one of each. */
export const SECTIONS = {
    profiles: "profile",
    trees: "tree",
    considerations: "consideration",
    curves: "curve",
    inputs: "input",
    claims: "claim",
};
export type Section = keyof typeof SECTIONS;

export const isSection = (key: unknown): key is Section => typeof key === "string" && Object.hasOwn(SECTIONS, key);

const parsed = new Map<string, Document>();

function documentOf(file: string): Document {
    const text = textOf(file);
    const known = parsed.get(file);
    if (known?.text === text) {
        return known;
    }
    const root = parse(text);
    const document = {file, text, root, lastRoot: root ?? (isBlank(text) ? null : known?.lastRoot ?? null)};
    parsed.set(file, document);
    return document;
}

/** The model's file, and then those that it includes. */
export const documents = computed(() => (loaded.value?.files ?? [...files.value.keys()]).map(documentOf));

/** A file that the forms cannot show or edit, if there is one. */
export const unreadable = computed(() =>
    documents.value.find(({text, root}) => !isObject(root?.json) && !isBlank(text)));

export const inside = ({file, path}: Address, ...steps: Path): Address => ({file, path: [...path, ...steps]});
export const parentOf = ({file, path}: Address): Address => ({file, path: path.slice(0, -1)});
export const keyOf = ({file, path}: Address): string => JSON.stringify([file, ...path]);

export function isWithin(address: Address, outer: Address): boolean {
    return address.file === outer.file && startsWith(address.path, outer.path);
}

export function isSame(address: Address, other: Address): boolean {
    return address.path.length === other.path.length && isWithin(address, other);
}

export function writtenAt({file, path}: Address): Value | undefined {
    return valueAt(documentOf(file).root, path);
}

export function jsonAt(address: Address): Json | undefined {
    return writtenAt(address)?.json;
}

export function objectAt(address: Address): JsonObject {
    const json = jsonAt(address);
    return isObject(json) ? json : {};
}

/** The addresses of a list's items. */
export function itemsAt(address: Address): Address[] {
    const json = jsonAt(address);
    return Array.isArray(json) ? json.map((_, index) => inside(address, index)) : [];
}

export function shapeOfAddress({file, path}: Address): Shape {
    return shapeAt(documentOf(file).root?.json, path);
}

/** A value's text with the comments in it, to write somewhere else. */
export function copyOf(address: Address): Verbatim {
    const value = writtenAt(address);
    return value ? verbatim(textOf(address.file), value) : new Verbatim("null");
}

export function commentAt(address: Address): string {
    const container = writtenAt(parentOf(address));
    const item = itemOf(container, address.path[address.path.length - 1]);
    return container && item ? splice.commentOf(textOf(address.file), container, item) : "";
}

const defined = computed(() => new Map(Object.keys(SECTIONS).map((section) => [
    section,
    new Map(documents.value.flatMap(({file, lastRoot}) => (itemOf(lastRoot, section)?.value.items ?? [])
        .flatMap(({key}) => (key ? [[key.name, {file, path: [section, key.name]}] as const] : [])))),
])));

/** What all the files define in a section, by name. */
export function definitions(section: Section): ReadonlyMap<string, Address> {
    return defined.value.get(section) ?? new Map<string, Address>();
}

/** Edits that become one step. Each sees the text as the earlier ones left it. */
export class Edits {
    constructor(readonly texts: Map<string, string>) {}

    apply(file: string, change: (text: string) => string): void {
        this.texts.set(file, change(this.texts.get(file) ?? textOf(file)));
    }

    /** Changes only the parts that differ. Undefined takes the value out. */
    set({file, path}: Address, value: Written | undefined): void {
        this.apply(file, (text) => splice.set(text, path, value));
    }

    /** Writes the value anew, even where it is like the old one. */
    replace({file, path}: Address, value: Written): void {
        this.apply(file, (text) => splice.replace(text, path, value));
    }

    /** Puts it at the end if no index is given, and makes the list if there is none. */
    insert({file, path}: Address, value: Written, index?: number): void {
        this.apply(file, (text) => {
            const list = valueAt(parse(text), path)?.json;
            return Array.isArray(list) ? splice.insert(text, path, index ?? list.length, value)
                : splice.set(text, path, [value]);
        });
    }

    move({file, path}: Address, from: number, to: number): void {
        this.apply(file, (text) => splice.move(text, path, from, to));
    }

    renameKey({file, path}: Address, name: string): void {
        this.apply(file, (text) => splice.renameKey(text, path, name));
    }
}

/**
 * Makes edits as one step, or none of them. Under one `gestureKey`, each call takes the place of the
 * last, so that a drag leaves no trace of the way that it took.
 */
export function change(label: string, make: (edits: Edits) => void, gestureKey?: unknown): void {
    try {
        const edits = new Edits(textsBefore(gestureKey));
        make(edits);
        edit(label, Object.fromEntries(edits.texts), gestureKey);
    } catch (error) {
        notifyFailure(error);
    }
}
