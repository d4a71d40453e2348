// What curves look like. The library works that out, and this remembers its answers.

import {batch, signal, type Signal} from "@preact/signals";
import {useRef} from "preact/hooks";
import {call, connected, latestOnly} from "../client";
import type {SampledCurve} from "../protocol";
import type {Curve} from "./targets";

export type Samples = NonNullable<SampledCurve["samples"]>;

const MOST_KNOWN = 3000;

/** Each has a signal of its own, so that an answer draws only the curves that waited for it. */
const known = new Map<string, Signal<SampledCurve | undefined>>();
const wanted = new Map<string, Signal<SampledCurve | undefined>>();

export async function sample(curves: Curve[]): Promise<SampledCurve[]> {
    return (await call("curves", {curves})).curves;
}

const askForWanted = latestOnly(async () => {
    // The rest of the page is drawn first, so that one call serves it all.
    await Promise.resolve();
    const asked = [...wanted].filter(([, answer]) => !answer.peek());
    wanted.clear();
    if (asked.length > 0) {
        const answers = await sample(asked.map(([key]) => JSON.parse(key) as Curve)).catch(() => []);
        batch(() => answers.forEach((answer, index) => (asked[index][1].value = answer)));
        [...known.keys()].slice(0, -MOST_KNOWN).forEach((key) => known.delete(key));
    }
});

function answerFor(curve: Curve): Signal<SampledCurve | undefined> {
    const key = JSON.stringify(curve);
    const answer = known.get(key) ?? signal(undefined);
    known.set(key, answer);
    if (!answer.peek() && connected.value) {
        wanted.set(key, answer);
        askForWanted(null);
    }
    return answer;
}

/** While a changed curve is being sampled, it gives the latest that has been, so that a drag does not flicker. */
export function useSampled(curve: Curve | null): SampledCurve | undefined {
    const recent = useRef<Signal<SampledCurve | undefined>[]>([]);
    const answer = curve && answerFor(curve);
    const answers = answer ? [...recent.current.filter((other) => other !== answer), answer] : [];
    recent.current = answers.slice(Math.max(0, answers.findLastIndex(({value}) => value)));
    return recent.current.at(0)?.value;
}
