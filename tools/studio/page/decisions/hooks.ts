// What the views of recorded decisions ask of the server, and of the keyboard.

import {useEffect, useLayoutEffect, useMemo, useRef, useState} from "preact/hooks";
import {useCall, type Answer} from "../client";
import type {Agent, DecisionDetail, DecisionRequest} from "../protocol";
import {draft} from "../store/draft";
import {place} from "../store/place";
import {diskRevision, traceStatus} from "../store/session";
import {traceRevision} from "../store/trace";

/** The whole number that a key of the place holds, if it holds one. */
export function countInPlace(key: string): number | undefined {
    const text = place.value[key] ?? "";
    return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** The index of the decision that is open, which Teach and What if share. It is null until that has been read. */
export function openIndex(): number | null {
    const index = countInPlace("decision") ?? 0;
    return index < (traceStatus.value?.decisions ?? 0) ? index : null;
}

/** A recorded decision, with its scores under the draft. */
export function useDecision(request: Omit<DecisionRequest, "draft"> | null): Answer<DecisionDetail> {
    return useCall("decision", request && {...request, draft: draft.value},
        [diskRevision.value, traceRevision.value, traceStatus.value?.generation]);
}

export type NamedAgent = Agent & {name: string};

/** The trace's agents by their ids, in the order of their births. */
export function useAgents(revision: unknown = traceRevision.value): Map<string, NamedAgent> {
    const {reply} = useCall("agents", traceStatus.value && {}, revision);
    return useMemo(() => new Map(reply?.agents.map((agent, index) =>
        [agent.id, {...agent, name: agent.name ?? `agent ${index + 1}`}])), [reply]);
}

/** Follows a value, but changes at most once in `pauseMs`. */
export function useThrottled<T>(value: T, pauseMs: number): T {
    const [shown, show] = useState(value);
    const changedAt = useRef(0);
    useEffect(() => {
        const timer = setTimeout(() => {
            changedAt.current = performance.now();
            show(value);
        }, changedAt.current + pauseMs - performance.now());
        return () => clearTimeout(timer);
    }, [value]);
    return shown;
}

/** Runs an action on its key, unless the key means something to what has the focus. */
export function useKeys(actions: Record<string, () => void>): void {
    useLayoutEffect(() => {
        const press = (event: KeyboardEvent): void => {
            const owners = `input, select, textarea, dialog${event.key === " " ? ", button, summary" : ""}`;
            const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey
                || (event.target as Element).closest(owners);
            if (!isTaken && Object.hasOwn(actions, event.key)) {
                event.preventDefault();
                actions[event.key]();
            }
        };
        addEventListener("keydown", press);
        return () => removeEventListener("keydown", press);
    });
}
