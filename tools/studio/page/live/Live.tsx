// The Live view: following a trace as the game writes it.

import "./live.css";
import type {VNode} from "preact";
import {useEffect, useRef} from "preact/hooks";
import {count, dotted, stopwatch} from "../../../report/page/dom.js";
import {useCall} from "../client";
import {Button} from "../controls";
import {countInPlace, useAgents, useKeys, useThrottled, type NamedAgent} from "../decisions/hooks";
import {Caution, NeedsTrace, TraceCaution} from "../decisions/NeedsTrace";
import {Timeline} from "../decisions/Timeline";
import type {Moment, TraceStatus} from "../protocol";
import {go, place} from "../store/place";
import {traceStatus} from "../store/session";
import {AgentList, castAt} from "./AgentList";
import {AgentMoment} from "./AgentMoment";
import {GameLink} from "./GameLink";

/** The timeline is the costliest part to keep up. */
const TIMELINE_PAUSE_MS = 600;

/** Pauses at a tick, or with none follows the end of the trace. */
const goToTick = (tick: number | undefined): void => go({tick: tick?.toString()}, {replace: true});

interface TransportProps {
    trace: TraceStatus;
    tick: number | undefined;
    moment: Moment | null;
    /** Every agent that has had the watched name, so that a step can cross from one life to the next. */
    lives: NamedAgent[];
}

function Transport({trace, tick, moment, lives}: TransportProps): VNode {
    const shown = tick ?? moment?.tick ?? trace.tick;
    const previous = moment?.previous_tick ?? lives.findLast((life) => life.last_tick < shown)?.last_tick;
    const next = tick === undefined ? undefined
        : moment?.next_tick ?? lives.find((life) => life.first_tick > shown)?.first_tick;
    const stepTo = (target: number | undefined) => (): void => goToTick(target ?? tick);
    const toggle = (): void => goToTick(tick === undefined ? shown : undefined);
    useKeys({" ": toggle, "ArrowLeft": stepTo(previous), "ArrowRight": stepTo(next)});
    const state = tick !== undefined ? "Paused" : trace.ended ? "Ended" : "Following";
    const time = moment?.time ?? null;
    return (
        <div class="transport" role="group" aria-label="Playback">
            <Button icon="back" title="Step back (Left)" disabled={previous === undefined} onClick={stepTo(previous)}/>
            <Button icon={tick === undefined ? "pause" : "play"} onClick={toggle}
                title={tick === undefined ? "Pause this view (Space)" : "Follow the game (Space)"}/>
            <Button icon="forward" title="Step on (Right)" disabled={next === undefined} onClick={stepTo(next)}/>
            <b class={`live-state is-${state.toLowerCase()}`}>{state}</b>
            <span class="live-clock">{dotted([time !== null && stopwatch(time, 1), `tick ${count(shown)}`])}</span>
            <GameLink/>
        </div>
    );
}

function Game({trace}: {trace: TraceStatus}): VNode {
    const revision = `${trace.generation}.${trace.revision}`;
    const agents = useAgents(revision);
    const summary = useCall("summary", {}, useThrottled(revision, TIMELINE_PAUSE_MS)).reply?.trace;
    const asked = countInPlace("tick");
    const tick = asked === undefined ? undefined : Math.min(asked, trace.tick);
    const cast = castAt(agents.values(), tick);
    const askedAgent = agents.get(place.value.agent ?? "");
    // Several agents may have one name at once, and then the one that was asked for counts.
    const isAlive = askedAgent && tick !== undefined && askedAgent.first_tick <= tick && tick <= askedAgent.last_tick;
    const named = cast.find(({name}) => name === askedAgent?.name) ?? cast.at(0);
    const watched = isAlive ? askedAgent : named;
    const {reply: moment, error} = useCall("moment", watched ? {agent: watched.id, tick} : null, revision);
    return (
        <div class="split live">
            <AgentList cast={cast} watched={named} tick={tick} trace={summary}/>
            <div class="pane">
                <div class="page stack">
                    <Transport trace={trace} tick={tick} moment={moment}
                        lives={[...agents.values()].filter(({name}) => name === watched?.name)}/>
                    <TraceCaution/>
                    <Caution>{error?.message}</Caution>
                    {summary && (
                        <Timeline trace={summary} agent={watched?.id} tick={tick}
                            onSelect={(agent, at) => go({agent, tick: String(at)}, {replace: true})}/>
                    )}
                    {moment && watched && <AgentMoment moment={moment} name={watched.name}/>}
                </div>
            </div>
        </div>
    );
}

export function Live(): VNode {
    const trace = traceStatus.value;
    const firstGeneration = useRef(trace?.generation);
    // A game that starts again has none of the old ticks.
    useEffect(() => {
        if (trace?.generation !== firstGeneration.current) {
            goToTick(undefined);
        }
    }, [trace?.generation]);
    return (
        <NeedsTrace light purpose="Live follows a game as it plays, with each agent's scores, board and running tree.">
            {trace && <Game key={trace.generation} trace={trace}/>}
        </NeedsTrace>
    );
}
