// The values that one decision is made from, in the form that a scenario gives them, and moving them.

import {readNumber} from "../controls/numbers";

export type Value = number | boolean | string | number[];
export type Values = Record<string, Value>;

export interface World {
    agent: Values;
    /** By owner, and then by the context's name. An owner is a blueprint, or an option with contexts of its own. */
    contexts: Record<string, Record<string, Values>>;
}

/** A value that the designer has set, or a context that they have added or removed. */
export interface Move {
    /** The owner and the name. Without it, the key is the agent's. */
    context?: [string, string];
    key?: string;
    /** Null takes the key, or with no key the context, away. */
    to: Value | Values | null;
}

/** A scenario takes no infinity, so this stands for it. */
export const ENDLESS = 1e30;

/** Looks a name up without meeting what every object inherits. */
export function own<T>(record: Record<string, T> | undefined, name: string): T | undefined {
    return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function valueText(value: Value | undefined, word: (value: number) => string = String): string {
    if (typeof value === "number") {
        return Math.abs(value) < ENDLESS ? word(value) : value < 0 ? "-∞" : "∞";
    }
    return Array.isArray(value) ? value.map((part) => word(part)).join(", ") : String(value ?? "");
}

/** What a typed text stands for: nothing, a number, true or false, three numbers, or else itself. */
export function readValue(typed: string): Value | null {
    const text = typed.trim();
    const parts = text.split(",").map(readNumber);
    const words = new Map<string, Value>([["true", true], ["false", false], ["∞", ENDLESS], ["inf", ENDLESS],
        ["-∞", -ENDLESS], ["-inf", -ENDLESS]]);
    if (parts.length === 3 && parts.every(Number.isFinite)) {
        return parts;
    }
    const number = Math.max(-ENDLESS, Math.min(readNumber(text), ENDLESS));
    return text === "" ? null : words.get(text) ?? (Number.isNaN(number) ? text : number);
}

export const isSameSpot = (a: Omit<Move, "to">, b: Omit<Move, "to">): boolean =>
    JSON.stringify([a.context, a.key]) === JSON.stringify([b.context, b.key]);

function withEntry<T>(record: Record<string, T> | undefined, name: string, value: T | null): Record<string, T> {
    const entries = Object.entries({...record, [name]: value});
    return Object.fromEntries(entries.filter((entry): entry is [string, T] => entry[1] !== null));
}

export function applyMove(world: World, {context, key, to}: Move): World {
    if (!context) {
        return {...world, agent: withEntry(world.agent, key ?? "", to as Value | null)};
    }
    const [owner, name] = context;
    const list = own(world.contexts, owner);
    const values = key === undefined ? to as Values | null : withEntry(own(list, name), key, to as Value | null);
    return {...world, contexts: {...world.contexts, [owner]: withEntry(list, name, values)}};
}
