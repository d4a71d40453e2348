// Calling the server, and knowing whether it is still there.

import {signal} from "@preact/signals";
import {useLayoutEffect, useMemo, useState} from "preact/hooks";
import type {Calls, Failure} from "./protocol";

export type CallName = keyof Calls;
export type Request<Name extends CallName> = Calls[Name]["request"];
export type Reply<Name extends CallName> = Calls[Name]["reply"];

/** Its message is whole sentences, to show as they are. */
export class CallError extends Error {
    constructor(message: string, readonly code: Failure["code"] | "gone") {
        super(message);
    }
}

/** False from a call that got no answer until one that does. */
export const connected = signal(true);

/** Rejects with a CallError. */
export async function call<Name extends CallName>(name: Name, request: Request<Name>): Promise<Reply<Name>> {
    let response: Response;
    let reply: unknown;
    try {
        response = await fetch(`api/${name}`, {
            method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(request),
        });
        reply = await response.json();
    } catch {
        connected.value = false;
        throw new CallError("The studio's server does not answer.", "gone");
    }
    if (!response.ok) {
        const {error, code} = reply as Failure;
        // Another server on the same port refuses this page's token.
        connected.value &&= !(name === "status" && code === "refused");
        throw new CallError(error, code);
    }
    connected.value = true;
    return reply as Reply<Name>;
}

/** Gives a function that runs `work` on one argument at a time, and skips all but the last that waited. */
export function latestOnly<T>(work: (argument: T) => Promise<void>): (argument: T) => void {
    let waiting: [T] | null = null;
    let busy = false;
    const next = (): void => {
        busy = waiting !== null;
        if (waiting) {
            const [argument] = waiting;
            waiting = null;
            void work(argument).finally(next);
        }
    };
    return (argument) => {
        waiting = [argument];
        if (!busy) {
            next();
        }
    };
}

export interface Answer<T> {
    /** The last reply, which stays while a newer one is awaited and after a failure. */
    reply: T | null;
    /** Why the last call failed. */
    error: CallError | null;
    /** Neither of those answers the present request yet. */
    pending: boolean;
}

/**
 * Calls the server whenever the request or `revision` changes, one call at a time, so that a drag
 * never builds up a queue. A null request asks nothing, and has no reply.
 */
export function useCall<Name extends CallName>(name: Name, request: Request<Name> | null,
    revision: unknown = null): Answer<Reply<Name>> {
    const key = request && JSON.stringify([name, request, revision]);
    const [state, setState] = useState<{key: string; reply: Reply<Name> | null; error: CallError | null}>(
        {key: "", reply: null, error: null});
    const ask = useMemo(() => latestOnly(async (asked: {key: string; request: Request<Name>}) => {
        try {
            setState({key: asked.key, reply: await call(name, asked.request), error: null});
        } catch (error) {
            setState(({reply}) => ({key: asked.key, reply, error: error as CallError}));
        }
    }), [name]);
    const online = connected.value;
    // This asks before the page is painted, which gains a frame in every drag.
    useLayoutEffect(() => {
        if (key && request && online) {
            ask({key, request});
        }
    }, [key, online]);
    return key ? {reply: state.reply, error: state.error, pending: state.key !== key}
        : {reply: null, error: null, pending: false};
}
