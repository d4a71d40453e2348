// Reading a world from a decision's recorded state, which docs/traces.md describes, and moving that state.

import type {State, StateContext, StateValue} from "../protocol";
import {ENDLESS, own, type Move, type Value, type Values, type World} from "./world";

function plainValue(value: StateValue): Value | undefined {
    if (typeof value === "string") {
        return own({"inf": ENDLESS, "-inf": -ENDLESS}, value);
    }
    if (value === null || typeof value === "number") {
        return value ?? undefined;
    }
    return (typeof value.int === "string" ? Number(value.int) : value.bool ?? value.string ?? value.id ?? value.vec3) as
        Value | undefined;
}

/** It keeps the type of `old` where it can, since a formula tells an id from a string. */
function stateValue(value: Value | null, old: StateValue | undefined): StateValue {
    if (value === null || typeof value === "number") {
        return value;
    }
    if (typeof value === "string") {
        return typeof old === "object" && old?.id !== undefined && /^\d+$/.test(value) ? {id: value} : {string: value};
    }
    return typeof value === "boolean" ? {bool: value} : {vec3: value};
}

/** Leaves out what is missing, the keys that are known only by their hash, and what `best()` gave. */
export function valuesIn(...records: (Record<string, StateValue> | undefined)[]): Values {
    return Object.fromEntries(records.flatMap((record) => Object.entries(record ?? {})).flatMap(([key, recorded]) => {
        const value = plainValue(recorded);
        return value === undefined || /^#|^best\(/.test(key) ? [] : [[key, value]];
    }));
}

/** The one context of an option that has no producer. Its inputs count as the agent's. */
export const isEmptyContext = ({id, name}: StateContext): boolean => id === "0" && !name;

function listsIn(state: State): [owner: string, contexts: StateContext[]][] {
    const owned = Object.entries(state.own_contexts ?? {})
        .map(([option, [lists]]): [string, StateContext[]] => [option, Object.values(lists).flat()]);
    return [...Object.entries(state.contexts), ...owned];
}

/** Each owner's contexts by their names, which are made to differ. */
export function contextsIn(state: State): Map<string, Map<string, StateContext>> {
    const lists = listsIn(state).filter(([, contexts]) => !contexts.some(isEmptyContext));
    return new Map(lists.map(([owner, contexts]) => [owner, new Map(contexts.map((context) => {
        const isFirst = contexts.find(({name}) => name === context.name) === context;
        return [!context.name ? context.id : isFirst ? context.name : `${context.name} #${context.id}`, context];
    }))]));
}

const emptyContextsIn = (state: State): StateContext[] =>
    listsIn(state).flatMap(([, contexts]) => contexts).filter(isEmptyContext);

export function worldOfState(state: State): World {
    return {
        agent: valuesIn(state.board, state.inputs, ...emptyContextsIn(state).map(({inputs}) => inputs)),
        contexts: Object.fromEntries([...contextsIn(state)].map(([owner, contexts]) => [owner,
            Object.fromEntries([...contexts].map(([name, {values, inputs}]) =>
                [name, {...valuesIn(values, inputs), ...valuesIn(state.outer, values, inputs)}]))])),
    };
}

/** Sets a key wherever it was recorded. One that was not might be read either way, so it goes everywhere. */
function setRecorded(records: Record<string, StateValue>[], key: string, to: Value | null): void {
    const holders = records.filter((record) => Object.hasOwn(record, key));
    for (const record of holders.length > 0 ? holders : records.slice(0, typeof to === "number" ? undefined : 1)) {
        record[key] = stateValue(to, record[key]);
    }
}

export function movedState(recorded: State, moves: Move[]): State {
    const state = structuredClone(recorded);
    const contexts = contextsIn(state);
    for (const {context, key = "", to} of moves) {
        const found = context && contexts.get(context[0])?.get(context[1]);
        if (found) {
            setRecorded([found.values ??= {}, found.inputs ??= {}], key, to as Value | null);
        } else if (!context) {
            const lone = emptyContextsIn(state).map((each) => each.inputs ??= {});
            setRecorded([state.board ??= {}, state.inputs ??= {}, ...lone], key, to as Value | null);
        }
    }
    return state;
}
