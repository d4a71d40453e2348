// An element is an object of the model, such as an option or a gate. A profile or an option may
// take some of its keys from the profiles that it extends.

import type {Written} from "../json/layout";
import type {Json} from "../json/parse";
import {
    definitions, inside, itemsAt, jsonAt, objectAt, shapeOfAddress, type Address, type Edits,
} from "./documents";
import {isSet, shapeOfKind, type Shape} from "./schema";

/** What one profile writes of an element. */
export interface Layer {
    profile: string;
    address: Address;
}

export interface Element {
    /** What the history calls it. */
    name: string;
    shape: Shape;
    /** Null if it is only inherited. */
    own: Address | null;
    /** Earliest first. */
    inherited: Layer[];
    write(edits: Edits, key: string, value: Written | undefined): void;
}

/** Everywhere that some of it is written, earliest first. */
export function placesOf({own, inherited}: Element): Address[] {
    return [...inherited.map(({address}) => address), ...own ? [own] : []];
}

export function ownValue({own}: Element, key: string): Json | undefined {
    const json = own ? jsonAt(inside(own, key)) : undefined;
    return isSet(json) ? json : undefined;
}

/** Where a key would come from if the element did not give it. */
export function inheritedKey({inherited}: Element, key: string): Layer | undefined {
    const layer = inherited.findLast(({address}) => isSet(jsonAt(inside(address, key))));
    return layer && {profile: layer.profile, address: inside(layer.address, key)};
}

/** Where the value that counts is written. */
export function sourceOf(element: Element, key: string): Address | undefined {
    return element.own && ownValue(element, key) !== undefined ? inside(element.own, key)
        : inheritedKey(element, key)?.address;
}

export function valueOf(element: Element, key: string): Json | undefined {
    const source = sourceOf(element, key);
    return source && jsonAt(source);
}

export function textIn(json: Json | undefined): string | undefined {
    return typeof json === "string" && json !== "" ? json : undefined;
}

export function elementAt(address: Address, name: string): Element {
    return {
        name, shape: shapeOfAddress(address), own: address, inherited: [],
        write: (edits, key, value) => edits.set(inside(address, key), value),
    };
}

export function parentsOf(profile: string): string[] {
    const address = definitions("profiles").get(profile);
    return [address && objectAt(address).extends].flat().flatMap((parent) => textIn(parent) ?? []);
}

/** A profile's ancestors in the order in which the library applies them, and then itself. */
export function lineageOf(profile: string, met = new Set<string>()): Layer[] {
    const address = definitions("profiles").get(profile);
    if (!address || met.has(profile)) {
        return [];
    }
    met.add(profile);
    return [...parentsOf(profile).flatMap((parent) => lineageOf(parent, met)), {profile, address}];
}

export function profileElement(profile: string, address: Address): Element {
    return {...elementAt(address, profile), inherited: lineageOf(profile).slice(0, -1)};
}

export function optionNameAt(address: Address): string {
    const {name, blueprint} = objectAt(address);
    return textIn(name) ?? textIn(blueprint) ?? "";
}

const OPTION_SHAPE = shapeOfKind("option", {});

function optionElement({profile, address}: Layer, name: string, layers: Layer[]): Element {
    const own = layers.findLast((layer) => layer.profile === profile)?.address ?? null;
    const inherited = layers.filter((layer) => layer.profile !== profile);
    const write = (edits: Edits, key: string, value: Written | undefined): void => {
        if (!own) {
            edits.insert(inside(address, "options"), {name, [key]: value});
            return;
        }
        const rest = Object.keys(objectAt(own)).filter((other) => other !== key && other !== "name");
        if (value === undefined && inherited.length > 0 && rest.length === 0) {
            edits.set(own, undefined);
            return;
        }
        // An option with no name is known by its blueprint's, and must stay the same option.
        if (key === "blueprint") {
            edits.set(inside(own, "name"), name);
        }
        edits.set(inside(own, key), value);
    };
    return {name, shape: OPTION_SHAPE, own, inherited, write};
}

/** All of a profile's options, with those that it inherits, in the order that the library gives them. */
export function optionsOf(profile: string): Element[] {
    const lineage = lineageOf(profile);
    const layers = new Map<string, Layer[]>();
    for (const ancestor of lineage) {
        for (const address of itemsAt(inside(ancestor.address, "options"))) {
            const name = optionNameAt(address);
            layers.set(name, [...layers.get(name) ?? [], {profile: ancestor.profile, address}]);
        }
    }
    return [...layers].map(([name, written]) => optionElement(lineage[lineage.length - 1], name, written));
}

/** The leaf or tree that an option runs if it gives no behavior. */
export function defaultBehavior(option: Element): string {
    return textIn(valueOf(option, "blueprint")) ?? option.name;
}

export function isGroup(address: Address): boolean {
    const {considerations, combine} = objectAt(address);
    return isSet(considerations) || isSet(combine);
}

export type Range = [low: number, high: number];

/** Of a consideration. Whatever has none, or a faulty one, runs from 0 to 1. */
export function rangeAt(address: Address): Range {
    const [low, high] = [0, 1].map((end) => jsonAt(inside(address, "range", end)));
    return typeof low === "number" && typeof high === "number" && low !== high ? [low, high] : [0, 1];
}
