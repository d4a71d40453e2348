// The parts of an effect that both the bar and the view show.

import "./effect.css";
import type {VNode} from "preact";
import {count, counted, percent} from "../../../report/page/dom.js";
import {Chip} from "../controls";
import {Arrow} from "../decisions/Decision";
import type {Effect} from "../protocol";
import {linkTo} from "../store/place";
import {firstCounted} from "./useEffectOfDraft";

export type Kind = Effect["kinds"][number];

/** A kind of change, as the place's key `kind` holds it. */
export const keyOfKind = ({profile, was, now}: Kind): string => JSON.stringify([profile, was, now]);

export const linkToChanges = (kind?: string): string => linkTo({view: "effect", kind, change: undefined});

export function Headline({effect}: {effect: Effect}): VNode {
    const {changed, judged, sampled} = effect;
    const whole = counted(judged, sampled ? "sampled decision" : "decision");
    return (
        <span class={changed > 0 ? "headline has-changes" : "headline"}>
            <b>{changed > 0 ? count(changed) : "None"}</b> of {whole} {changed > 1 ? "change" : "changes"}
        </span>
    );
}

/** Which decisions the counts are from, if not from all. */
export function scopeOf({sampled, progress, total}: Effect): string {
    if (sampled) {
        return `Judging all ${count(total)}: ${percent(Math.floor(100 * progress), 100)}`;
    }
    return firstCounted() > 0 ? "Since the game reloaded" : "";
}

export function KindOfChange({kind: {was, now}}: {kind: Pick<Kind, "was" | "now">}): VNode {
    return (
        <span class="kind">
            <Chip option={was}/><Arrow/><Chip option={now}>{was === now ? `another ${now}` : undefined}</Chip>
        </span>
    );
}

interface StripProps {
    slices: number[];
    /** How many changes come before the one that is open. */
    position?: number;
    onPick?: (position: number) => void;
}

/** When in the trace the changes lie. */
export function Strip({slices, position = -1, onPick}: StripProps): VNode {
    const most = Math.max(1, ...slices);
    let total = 0;
    return (
        <span class="strip" aria-hidden="true">
            {slices.map((changes) => {
                const first = total;
                total += changes;
                return (
                    <span class={first <= position && position < total ? "is-open" : undefined}
                        title={onPick && counted(changes, "change")} onClick={() => changes > 0 && onPick?.(first)}>
                        {changes > 0 && <i style={{height: `${15 + 85 * changes / most}%`}}/>}
                    </span>
                );
            })}
        </span>
    );
}
