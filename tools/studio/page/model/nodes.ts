// The kinds of node as the schema gives them, and making one from another.

import type {Written} from "../json/layout";
import {isObject, type Json} from "../json/parse";
import {copyOf, definitions, inside, itemsAt, jsonAt, type Address} from "./documents";
import {inputSuggestions} from "./names";
import {roleOf} from "./references";
import {isSet, NODE_KINDS, shapeInside, shapeOfKind, type Shape} from "./schema";

/** What stands where a node must, until the designer puts another there. It needs nothing of the game. */
const STAND_IN = {wait: 1};

export const shapeOfNode = (kind: string): Shape => shapeOfKind(`${kind}_node`, {});

/** A bare name is a "do". */
export function kindOf(node: Json | undefined): string {
    return (isObject(node) && NODE_KINDS.find((kind) => isSet(node[kind]))) || "do";
}

/** The keys of a kind of node that hold a node, or a list of them. */
export function slotsOf(kind: string): {key: string; isList: boolean}[] {
    const shape = shapeOfNode(kind);
    return Object.keys(shape.properties).flatMap((key) => {
        const inner = shapeInside(shape, key);
        const isList = shapeInside(inner, 0).kinds.includes("node");
        return isList || inner.kinds.includes("node") ? [{key, isList}] : [];
    });
}

export function childrenOf(address: Address): Address[] {
    return slotsOf(kindOf(jsonAt(address))).flatMap(({key, isList}) => {
        const slot = inside(address, key);
        return isList ? itemsAt(slot) : isSet(jsonAt(slot)) ? [slot] : [];
    });
}

/** An input to start from, for something new. */
export function firstInput(): string {
    return inputSuggestions().find(({text}) => /^agent\../.test(text))?.text ?? "agent.health";
}

function startingValue(owner: Shape, key: string): Json {
    const shape = shapeInside(owner, key);
    switch (roleOf(owner, key, shape)) {
    case "inputs":
    case "keys":
        return firstInput();
    case "profiles":
        return [...definitions("profiles").keys()].at(-1) ?? "profile";
    case "trees":
        return "action";
    default:
        return shape.enum?.[0] ?? 1;
    }
}

/** A node of this kind that loads. It takes the children given, in a sequence if it has room for only one. */
export function newNode(kind: string, children: Written[] = [], kept: Record<string, Written> = {}): Written {
    const shape = shapeOfNode(kind);
    const slots = slotsOf(kind);
    const node: Record<string, Written> = {};
    for (const key of shape.required) {
        node[key] = slots.some((slot) => slot.key === key) ? STAND_IN : startingValue(shape, key);
    }
    if (slots[0]?.isList) {
        node[slots[0].key] = children.length > 0 || !shapeInside(shape, kind).minItems ? children : [STAND_IN];
    } else if (slots.length > 0) {
        const fitted = children.length > slots.length ? [{sequence: children}] : children;
        fitted.forEach((child, index) => (node[slots[index].key] = child));
    }
    return kind === "do" && Object.keys(kept).length === 0 ? node.do : {...node, ...kept};
}

/** The node at an address as another kind, with its children and the keys that both kinds have. */
export function convertedNode(address: Address, kind: string): Written {
    const old = jsonAt(address);
    const keys = Object.keys(shapeOfNode(kind).properties).filter((key) => key !== kind
        && !slotsOf(kind).some((slot) => slot.key === key) && isObject(old) && isSet(old[key]));
    return newNode(kind, childrenOf(address).map(copyOf),
        Object.fromEntries(keys.map((key) => [key, copyOf(inside(address, key))])));
}
