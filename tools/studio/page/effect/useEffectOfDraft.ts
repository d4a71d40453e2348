import {useEffect, useState} from "preact/hooks";
import {useCall, type Answer} from "../client";
import type {Effect, EffectRequest} from "../protocol";
import {draft} from "../store/draft";
import {place} from "../store/place";
import {diskRevision, traceStatus} from "../store/session";
import {traceRevision} from "../store/trace";

const ASK_AGAIN_MS = 50;

/** Whether the game has loaded a model in the course of the trace, and decided both before and since. */
export function hasReloaded(): boolean {
    const trace = traceStatus.value;
    return trace !== null && trace.since_load > 0 && trace.decisions > trace.since_load;
}

/** The first decision that counts. Those before a reload would show edits that the game already has. */
export function firstCounted(): number {
    return hasReloaded() && place.value.span !== "all" ? traceStatus.value?.since_load ?? 0 : 0;
}

/** What the draft changes. If the answer is from a sample, it asks until it has the whole. */
export function useEffectOfDraft(listing: Pick<EffectRequest, "only" | "skip" | "limit">): Answer<Effect> {
    const [round, setRound] = useState(0);
    const answer = useCall("effect", {draft: draft.value, since: firstCounted(), ...listing},
        [diskRevision.value, traceRevision.value, round]);
    useEffect(() => {
        const timer = answer.reply?.sampled ? setTimeout(() => setRound(round + 1), ASK_AGAIN_MS) : undefined;
        return () => clearTimeout(timer);
    }, [answer.reply]);
    return answer;
}
