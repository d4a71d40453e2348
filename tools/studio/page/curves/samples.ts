// What curves look like. The library works that out, and this remembers its answers.

import {signal} from "@preact/signals";
import {useRef} from "preact/hooks";
import {call, connected, latestOnly} from "../client";
import type {SampledCurve} from "../protocol";
import type {Curve} from "./targets";

export type Samples = NonNullable<SampledCurve["samples"]>;

const MOST_KNOWN = 3000;

const known = new Map<string, SampledCurve>();
const wanted = new Set<string>();
const arrivals = signal(0);

export async function sample(curves: Curve[]): Promise<SampledCurve[]> {
    return (await call("curves", {curves})).curves;
}

const askForWanted = latestOnly(async () => {
    // The rest of the page is drawn first, so that one call serves it all.
    await Promise.resolve();
    const keys = [...wanted].filter((key) => !known.has(key));
    wanted.clear();
    const answers = keys.length > 0 ? await sample(keys.map((key) => JSON.parse(key) as Curve)).catch(() => []) : [];
    if (answers.length > 0) {
        [...known.keys()].slice(0, -MOST_KNOWN).forEach((key) => known.delete(key));
        answers.forEach((answer, index) => known.set(keys[index], answer));
        arrivals.value++;
    }
});

/** While a changed curve is being sampled, it gives the latest that has been, so that a drag does not flicker. */
export function useSampled(curve: Curve | null): SampledCurve | undefined {
    const unanswered = useRef<string[]>([]);
    const key = JSON.stringify(curve);
    void arrivals.value;
    if (curve && !known.has(key) && connected.value) {
        wanted.add(key);
        askForWanted(null);
    }
    const keys = [...unanswered.current.filter((other) => other !== key), key];
    unanswered.current = keys.slice(Math.max(0, keys.findLastIndex((other) => known.has(other))));
    return known.get(curve ? unanswered.current[0] : key);
}
