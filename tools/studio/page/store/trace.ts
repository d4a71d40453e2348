// What the editor's views ask of the trace. They need not follow a growing one closely.

import {effect, signal} from "@preact/signals";
import {call, latestOnly} from "../client";
import type {TraceNames} from "../protocol";
import {traceStatus} from "./session";

const PAUSE_MS = 3000;

/** Changes as the trace does, but only now and then while it grows. It is null until there are decisions. */
export const traceRevision = signal<string | null>(null);

export const traceNames = signal<TraceNames | null>(null);

export function followTrace(): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const catchUp = (): void => {
        const trace = traceStatus.peek();
        const revision = trace?.decisions ? `${trace.generation}.${trace.revision}` : null;
        timer = revision === traceRevision.peek() ? undefined : setTimeout(catchUp, PAUSE_MS);
        traceRevision.value = revision;
    };
    effect(() => {
        if (traceStatus.value?.ended || timer === undefined) {
            clearTimeout(timer);
            catchUp();
        }
    });
    const readNames = latestOnly(async () => {
        traceNames.value = await call("names", {}).catch(() => traceNames.peek());
    });
    effect(() => {
        if (traceRevision.value !== null) {
            readNames(null);
        }
    });
}
