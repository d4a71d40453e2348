// The line under every other view, which shows what an edit changes while it is being made.

import type {VNode} from "preact";
import {count} from "../../../report/page/dom.js";
import {Icon} from "../controls";
import {canReplay} from "../decisions/NeedsTrace";
import {place} from "../store/place";
import {Headline, keyOfKind, KindOfChange, linkToChanges, scopeOf, Strip} from "./summary";
import {useEffectOfDraft} from "./useEffectOfDraft";

const MOST_KINDS = 4;

function Bar(): VNode {
    const {reply, error, pending} = useEffectOfDraft({limit: 0});
    if (error || !reply) {
        const text = error?.code === "faulty" ? "Mend the model's faults to see the effect of your edits."
            : error?.message ?? "Judging the recorded decisions…";
        return <aside class="effect-bar muted" aria-label="Effect of the edits" aria-busy={pending}>{text}</aside>;
    }
    return (
        <aside class="effect-bar" aria-label="Effect of the edits" aria-busy={pending || reply.sampled}>
            <a href={linkToChanges()} title="Step through the changes"><Headline effect={reply}/></a>
            <span class="effect-kinds">
                {reply.kinds.slice(0, MOST_KINDS).map((kind) => (
                    <a href={linkToChanges(keyOfKind(kind))}><b>{count(kind.count)}</b><KindOfChange kind={kind}/></a>
                ))}
                {reply.changed === 0 && <small>The effect of an edit shows here as you make it.</small>}
            </span>
            {reply.unrecorded.length > 0 && (
                <a class="changed" href={linkToChanges()} title={`The trace lacks ${reply.unrecorded.join(", ")}`}>
                    <Icon name="alert"/>
                </a>
            )}
            <small>{scopeOf(reply)}</small>
            {reply.changed > 0 && <Strip slices={reply.slices}/>}
        </aside>
    );
}

export function EffectBar(): VNode | null {
    return canReplay() && place.value.view !== "effect" ? <Bar/> : null;
}
