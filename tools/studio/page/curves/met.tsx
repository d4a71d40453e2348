// What a consideration's input came to in the trace.

import type {VNode} from "preact";
import {useRef, useState} from "preact/hooks";
import {binned, whatItMet} from "../../../report/page/curves.js";
import {useCall} from "../client";
import {Mount, Select} from "../controls";
import type {Address} from "../model/documents";
import type {Range} from "../model/elements";
import type {Draft, Histogram} from "../protocol";
import {loaded, traceStatus} from "../store/session";
import {traceRevision} from "../store/trace";
import {readersOf, type Reader} from "./targets";

export interface Met {
    histogram: Histogram | null;
    /** Why there is none. */
    absence: string;
    readers: Reader[];
    /** Null is all of them. */
    reader: Reader | null;
    choose: (index: number) => void;
}

/** It asks nothing new during a drag, so that the server has only the drag's effect to work out. */
export function useMet(address: Address, input: string | undefined, isDragging: boolean): Met {
    const [chosen, choose] = useState(-1);
    const asked = useRef<{draft: Draft; revision: string | null; readers: Reader[]} | null>(null);
    if (!isDragging && loaded.value?.description) {
        asked.current = {draft: loaded.value.draft, revision: traceRevision.value, readers: readersOf(address)};
    }
    const readers = asked.current?.readers ?? [];
    const reader = readers[readers.length === 1 ? 0 : chosen] ?? null;
    const common = (key: keyof Reader): string | undefined =>
        reader?.[key] ?? (readers.every((other) => other[key] === readers[0][key]) ? readers.at(0)?.[key] : undefined);
    const {reply, error} = useCall("histogram", input && asked.current?.revision
        ? {draft: asked.current.draft, input, profile: common("profile"), option: common("option")} : null,
    asked.current?.revision);
    const waiting = traceStatus.value ? traceStatus.value.problem ?? (traceRevision.value ? "Reading the trace…"
        : "The trace has no decisions yet.") : "Open the studio with a trace, to see here what this input came to.";
    const absence = error?.message ?? (asked.current ? waiting : "Mend the model's faults to see what this input met.");
    return {histogram: error && error.code !== "gone" ? null : reply, absence, readers, reader, choose};
}

export function MetFacts({met, range}: {met: Met; range: Range}): VNode {
    const {histogram, readers, reader} = met;
    if (!histogram) {
        return <p class="facts">{met.absence}</p>;
    }
    // Among several options, some may simply not read this input.
    const measured = {...histogram, skipped: 0, unread: reader ? histogram.unread : 0};
    return (
        <div class="row facts">
            <span class="plot-key"/>
            <Mount class="row" inputs={[histogram, ...range]}
                draw={() => whatItMet(measured, binned(histogram, range), range)}/>
            {histogram.sampled && <span>from a sample</span>}
            {readers.length > 1 && (
                <Select label="Met by" value={`${reader ? readers.indexOf(reader) : -1}`}
                    onChange={(index) => met.choose(Number(index))}
                    choices={[["-1", "by any option"], ...readers.map(({profile, option}, index) =>
                        [`${index}`, `by ${profile} › ${option}`] as const)]}/>
            )}
        </div>
    );
}
