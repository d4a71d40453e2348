import type {ComponentChildren, VNode} from "preact";
import {percent} from "../../../report/page/dom.js";
import {Empty} from "../controls";
import {opening, traceStatus} from "../store/session";

/** Whether there are recorded decisions that can be judged again. */
export function canReplay(): boolean {
    const trace = traceStatus.value;
    return trace !== null && trace.full && trace.decisions > 0;
}

/** Something that the designer should know before trusting what is shown. */
export function Caution({children}: {children: ComponentChildren}): VNode | null {
    return children ? <p class="notice warning" role="status">{children}</p> : null;
}

export function TraceCaution(): VNode {
    const {problem = null, progress = 1, ended = true} = traceStatus.value ?? {};
    // A trace that is being written is never quite read to its end.
    const isReading = !ended && progress < 0.9;
    const read = percent(progress, 1);
    return <Caution>{problem ?? (isReading && `Only ${read} of the trace has been read so far.`)}</Caution>;
}

interface Props {
    /** What the view does once it has a trace, as a sentence. */
    purpose: string;
    /** A light trace will do. */
    light?: boolean;
    children: ComponentChildren;
}

/** Shows its children once the trace can serve them, and until then says what to do. */
export function NeedsTrace({purpose, light, children}: Props): VNode {
    const trace = traceStatus.value;
    if (!trace) {
        return (
            <Empty title="No playtest is open">
                <p>{purpose}</p>
                <p>
                    Have the game record a full trace with <code>deem_trace_start()</code>, and name that file when
                    you start the studio:
                </p>
                <p><code class="command">deem studio {opening.model} playtest.jsonl</code></p>
            </Empty>
        );
    }
    if (trace.decisions === 0) {
        return (
            <Empty title={trace.ended ? "The trace has no decisions" : "Waiting for the first decision"}>
                <p>{purpose}</p>
                <p>Start the game, and have it record to <code>{trace.path}</code>.</p>
                <p>{trace.problem}</p>
            </Empty>
        );
    }
    if (!trace.full && !light) {
        return (
            <Empty title="This needs a full trace">
                <p>{purpose}</p>
                <p>
                    <code>{trace.path}</code> is a light trace, which lacks the inputs to judge a decision again.
                    Have the game set <code>.full = true</code> as it starts the trace.
                </p>
            </Empty>
        );
    }
    return <>{children}</>;
}
