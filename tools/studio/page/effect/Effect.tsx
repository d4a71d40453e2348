// The Effect view: which recorded decisions the draft changes, one by one.

import type {VNode} from "preact";
import {useEffect, useLayoutEffect, useRef} from "preact/hooks";
import {clamp, count, dotted, percent} from "../../../report/page/dom.js";
import {Button, Empty, Select} from "../controls";
import {Arrow, Decision, FaultyCaution, Unrecorded, WhatIfButton} from "../decisions/Decision";
import {countInPlace, useAgents, useDecision, useKeys, type NamedAgent} from "../decisions/hooks";
import {Caution, NeedsTrace, TraceCaution} from "../decisions/NeedsTrace";
import type {Effect as Changes, EffectRequest} from "../protocol";
import {go, linkTo, place} from "../store/place";
import {traceStatus} from "../store/session";
import {MarkMenu} from "../teach/marking";
import {Headline, keyOfKind, KindOfChange, linkToChanges, scopeOf, Strip} from "./summary";
import {hasReloaded, useEffectOfDraft} from "./useEffectOfDraft";

/** How many changes are listed at a time. */
const PAGE = 100;

const goToChange = (position: number): void => go({change: String(position)}, {replace: true});

function askedKind(): EffectRequest["only"] {
    try {
        const [profile, was, now] = JSON.parse(place.value.kind ?? "") as [string, string | null, string | null];
        return {profile, was, now};
    } catch {
        return undefined;
    }
}

function Kinds({effect: {kinds}}: {effect: Changes}): VNode {
    const hasProfiles = kinds.some(({profile}) => profile !== kinds[0].profile);
    return (
        <nav class="kinds" aria-label="Kinds of change">
            {kinds.map((kind) => {
                const key = keyOfKind(kind);
                const isAsked = key === place.value.kind;
                return (
                    <a key={key} class="nav-item" href={linkToChanges(isAsked ? undefined : key)}
                        aria-current={isAsked || undefined} title={isAsked ? "List all changes" : "List only these"}>
                        <b>{count(kind.count)}</b>
                        <KindOfChange kind={kind}/>
                        {hasProfiles && <small><bdi>{kind.profile}</bdi></small>}
                    </a>
                );
            })}
        </nav>
    );
}

function Overview({effect, position}: {effect: Changes; position: number}): VNode {
    const spans = [["since", "Since the game reloaded"], ["all", "The whole trace"]] as const;
    const caption = effect.changed > 0 ? "When they change, from first decision to last" : traceStatus.value?.path;
    return (
        <section class="card effect-overview" aria-label="Overview">
            <div>
                <div class="view-bar">
                    <h1><Headline effect={effect}/></h1>
                    <span class="muted">{effect.changed > 0 && percent(effect.changed, effect.judged)}</span>
                </div>
                {effect.changed > 0 && (
                    <Strip slices={effect.slices} position={place.value.kind ? undefined : position}
                        onPick={(first) => go({kind: undefined, change: String(first)}, {replace: true})}/>
                )}
                <div class="view-bar">
                    <small>{effect.sampled ? scopeOf(effect) : caption}</small>
                    {hasReloaded() && (
                        <Select label="Decisions to count" choices={spans}
                            value={place.value.span === "all" ? "all" : "since"}
                            onChange={(span) => go({span, change: undefined})}/>
                    )}
                </div>
            </div>
            {effect.changed > 0 && <Kinds effect={effect}/>}
        </section>
    );
}

interface ListProps {
    effect: Changes;
    /** The positions, in the whole list, of the first change that is given and of the open one. */
    first: number;
    position: number;
    agents: Map<string, NamedAgent>;
}

function ChangeList({effect, first, position, agents}: ListProps): VNode {
    const list = useRef<HTMLElement>(null);
    const step = (way: number) => (): void => goToChange(clamp(position + way, 0, effect.listed - 1));
    useKeys({p: step(-1), n: step(1), ArrowLeft: step(-1), ArrowRight: step(1)});
    useLayoutEffect(() => {
        const [box, row] = [list.current!, list.current?.children[position - first] as HTMLElement | undefined];
        if (row) {
            box.scrollTop = clamp(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight, row.offsetTop);
        }
    }, [position, first]);
    return (
        <section class="card change-list" aria-label="Changes">
            <div class="view-bar">
                <b aria-live="polite">Change {count(position + 1)} of {count(effect.listed)}</b>
                <Button icon="back" title="The change before (P)" disabled={position === 0} onClick={step(-1)}/>
                <Button icon="forward" title="The next change (N)" disabled={position + 1 >= effect.listed}
                    onClick={step(1)}/>
            </div>
            <nav aria-label="Changed decisions" ref={list}>
                {effect.changes.map(({agent, tick, kind, profile, was, now}, index) => (
                    <a class="nav-item has-note" href={linkTo({change: String(first + index)})} tabIndex={-1}
                        aria-current={first + index === position || undefined}>
                        <bdi>{was ?? "nothing"}</bdi><Arrow/><b><bdi>{now ?? "nothing"}</bdi></b>
                        <small>
                            {dotted([agents.get(agent)?.name, `tick ${count(tick)}`, kind !== "decision" && profile])}
                        </small>
                    </a>
                ))}
            </nav>
            {effect.listed > PAGE && (
                <div class="view-bar">
                    <small>{count(first + 1)} to {count(first + effect.changes.length)}</small>
                    <Button kind="quiet" disabled={first === 0} onClick={step(first - PAGE - position)}>Earlier</Button>
                    <Button kind="quiet" disabled={first + PAGE >= effect.listed}
                        onClick={step(first + PAGE - position)}>Later</Button>
                </div>
            )}
        </section>
    );
}

function Steps(props: Omit<ListProps, "agents">): VNode {
    const agents = useAgents();
    const {changes} = props.effect;
    const {reply} = useDecision({at: changes[clamp(props.position - props.first, 0, changes.length - 1)].index});
    return (
        <div class="effect-steps">
            <ChangeList {...props} agents={agents}/>
            {reply && (
                <Decision detail={reply} agent={agents.get(reply.agent)?.name}
                    actions={<><MarkMenu detail={reply}/><WhatIfButton index={reply.index}/></>}/>
            )}
        </div>
    );
}

function EffectOfDraft(): VNode {
    const position = countInPlace("change") ?? 0;
    const skip = position - position % PAGE;
    const {reply, error, pending} = useEffectOfDraft({only: askedKind(), skip, limit: PAGE});
    const first = useRef(skip);
    first.current = pending || error ? first.current : skip;
    // An edit can leave fewer changes than the place asks for.
    useEffect(() => {
        if (reply && !pending && !error && position >= reply.listed) {
            go(reply.listed > 0 ? {change: String(reply.listed - 1)} : {kind: undefined, change: undefined},
                {replace: true});
        }
    }, [reply, pending, position]);
    return (
        <div class="page stack" aria-busy={pending || reply?.sampled}>
            <TraceCaution/>
            <FaultyCaution shown={reply ? "the effect of its last sound version" : "nothing"}/>
            <Caution>{error?.code !== "faulty" && error?.message}</Caution>
            <Unrecorded inputs={reply?.unrecorded}/>
            {reply && <Overview effect={reply} position={position}/>}
            {reply && reply.changes.length > 0 && <Steps effect={reply} first={first.current} position={position}/>}
            {reply?.changed === 0 && !reply.sampled && (
                <Empty title="The model chooses as the game did">
                    <p>
                        Drag a curve in <a href={linkTo({view: "curves"})}>Curves</a>, or change a number
                        in <a href={linkTo({view: "model"})}>Model</a>. Each recorded decision that comes out
                        differently is listed here, with its old and new scores.
                    </p>
                </Empty>
            )}
        </div>
    );
}

export function Effect(): VNode {
    return (
        <NeedsTrace purpose="Effect shows which decisions of a playtest your edits would change.">
            <EffectOfDraft/>
        </NeedsTrace>
    );
}
