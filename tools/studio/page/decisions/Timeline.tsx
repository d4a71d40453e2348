// The report's timeline, kept up with a trace that may still grow.

import type {VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {momentAt, placeOf} from "../../../report/page/moments.js";
import {TimelineView} from "../../../report/page/timeline.js";
import type {Moment, Pin, Trace} from "../../../report/page/types.js";
import {call, useCall, type CallError} from "../client";
import type {DecisionHeading} from "../protocol";
import {draft} from "../store/draft";
import {notify, notifyFailure} from "../store/notices";
import {go} from "../store/place";
import {traceRevision} from "../store/trace";
import {NO_MODEL} from "./Ranking";

/** How many of the latest ticks are in sight while a game is followed. */
const FOLLOWED_TICKS = 600;

interface Props {
    trace: Trace;
    agent: string | undefined;
    /** Without it, the view follows the end of the trace. */
    tick: number | undefined;
    pins?: Pin[];
    onSelect: (agent: string, tick: number) => void;
}

function momentOf(trace: Trace, id: string | undefined, tick: number | undefined): Moment | undefined {
    const agent = trace.timelines.findLast((each) => each.id === id);
    const found = id !== undefined && tick !== undefined ? placeOf(trace, id, tick) : undefined;
    return agent && momentAt(trace, found?.agent ?? agent, found?.at ?? agent.last);
}

export function Timeline({trace, agent, tick, pins, onSelect}: Props): VNode {
    const holder = useRef<HTMLDivElement>(null);
    const view = useRef<TimelineView>(null);
    const listener = useRef(onSelect);
    const hasLooked = useRef(false);
    listener.current = onSelect;
    useLayoutEffect(() => {
        const made = view.current = new TimelineView({
            model: NO_MODEL, trace, panel: false,
            onSelect: (moment) => listener.current(moment.agent.id, moment.tick),
            onLook: () => (hasLooked.current = true),
        });
        holder.current?.append(made.element);
        return () => made.destroy();
    }, []);
    useLayoutEffect(() => {
        const shown = view.current!;
        const hasGrown = trace.end > shown.trace.end;
        shown.update(trace);
        shown.mark(momentOf(trace, agent, tick));
        const follows = hasGrown && tick === undefined && !hasLooked.current;
        shown.look(follows ? {from: trace.end - FOLLOWED_TICKS, to: trace.end} : shown.view);
    }, [trace]);
    useLayoutEffect(() => view.current?.select(momentOf(trace, agent, tick)), [agent, tick]);
    useLayoutEffect(() => view.current?.setPins(pins ?? []), [pins]);
    return (
        <section class="trace-timeline" aria-label="Timeline">
            <div ref={holder}/>
            {trace.one_in.agents > 1 && (
                <small>The trace is long, so the timeline shows one agent in {trace.one_in.agents}.</small>
            )}
        </section>
    );
}

function openDecisionAt(agent: string, tick: number): void {
    call("decision", {draft: draft.peek(), at: {agent, tick}}).then(
        ({index}) => go({decision: String(index)}, {replace: true}),
        (error: CallError) => (error.code === "not_found" ? notify("That agent had made no decision by then.")
            : notifyFailure(error)));
}

/** A timeline in which a click opens the decision that was then in force. */
export function DecisionPicker({open, pins}: {open: DecisionHeading | null; pins?: Pin[]}): VNode | null {
    const {reply} = useCall("summary", {}, traceRevision.value);
    return reply && (
        <Timeline key={reply.generation} trace={reply.trace} agent={open?.agent} tick={open?.tick ?? 0} pins={pins}
            onSelect={openDecisionAt}/>
    );
}
