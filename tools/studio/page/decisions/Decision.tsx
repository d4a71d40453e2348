// One recorded decision: whose it was, what it chose, and what the draft makes of it.

import "./decisions.css";
import type {ComponentChildren, VNode} from "preact";
import {useMemo} from "preact/hooks";
import {count, dotted, stopwatch} from "../../../report/page/dom.js";
import type {Choice} from "../../../report/page/types.js";
import {Button, Chip, LinkButton} from "../controls";
import type {DecisionDetail} from "../protocol";
import {go, linkTo} from "../store/place";
import {description, isFaulty, traceStatus} from "../store/session";
import {useKeys} from "./hooks";
import {Caution} from "./NeedsTrace";
import {Ranking, type Scores} from "./Ranking";

function recordedScores({layout, recorded, index}: DecisionDetail): Scores {
    const trace = traceStatus.peek();
    return {
        layout, choice: recorded.choice ?? null, candidates: recorded.candidates, held: recorded.held ?? false,
        foreign: !trace || trace.model !== description.peek()?.model || index < trace.since_load,
    };
}

function ChoiceChip({choice}: {choice: Choice | null | undefined}): VNode {
    return <Chip option={choice?.[0] ?? null}>{choice?.[2]}</Chip>;
}

export function Arrow(): VNode {
    return <span class="arrow" role="img" aria-label="becomes">→</span>;
}

/** What is chosen. If that differs from before, it also gives the old choice and the cause. */
export function Outcome({scores, before, cause}: {scores: Scores; before?: Scores; cause: string}): VNode {
    const differs = before && String(before.choice?.slice(0, 2)) !== String(scores.choice?.slice(0, 2));
    return (
        <div class="outcome-line">
            <h3>
                {differs && <><ChoiceChip choice={before.choice}/><Arrow/></>}
                <ChoiceChip choice={scores.choice}/>
            </h3>
            {differs && <small>{cause}</small>}
        </div>
    );
}

export function When({detail, agent}: {detail: DecisionDetail; agent: string | undefined}): VNode {
    const {kind, profile, tick, recorded: {time}} = detail;
    const what = {decision: profile, inner: `inner decision of ${profile}`, query: `query of ${profile}`}[kind];
    return (
        <span class="when">
            <b><bdi>{agent}</bdi></b> · {dotted([time !== undefined && stopwatch(time), `tick ${count(tick)}`, what])}
        </span>
    );
}

/** Buttons and arrow keys that open the same agent's decision before or after. */
export function DecisionSteps({detail}: {detail: DecisionDetail}): VNode {
    const open = (index: number | null) => (): void => {
        if (index !== null) {
            go({decision: String(index)}, {replace: true});
        }
    };
    useKeys({ArrowLeft: open(detail.previous), ArrowRight: open(detail.next)});
    return (
        <>
            <Button icon="back" title="The decision before (Left)" disabled={detail.previous === null}
                onClick={open(detail.previous)}/>
            <Button icon="forward" title="The next decision (Right)" disabled={detail.next === null}
                onClick={open(detail.next)}/>
        </>
    );
}

export function Unrecorded({inputs}: {inputs: string[] | undefined}): VNode {
    return (
        <Caution>
            {inputs?.length ? `The trace lacks ${inputs.join(", ")}, so the game may choose otherwise.` : null}
        </Caution>
    );
}

export function FaultyCaution({shown}: {shown: string}): VNode {
    return <Caution>{isFaulty.value && `The model has faults. Until they are mended, this shows ${shown}.`}</Caution>;
}

export function WhatIfButton({index}: {index: number}): VNode {
    return (
        <LinkButton icon="settings" title="Move this decision's inputs"
            href={linkTo({view: "what-if", decision: String(index), from: undefined})}>What if</LinkButton>
    );
}

interface Props {
    detail: DecisionDetail;
    /** The agent's name. */
    agent: string | undefined;
    actions: ComponentChildren;
    folded?: boolean;
    onWant?: (label: string) => void;
    /** They go above the candidates. */
    children?: ComponentChildren;
}

export function Decision({detail, agent, actions, folded, onWant, children}: Props): VNode {
    const recorded = useMemo(() => recordedScores(detail), [detail, description.value]);
    const scores = detail.now ?? recorded;
    const before = detail.now && (recorded.foreign || detail.now.changed) ? recorded : undefined;
    return (
        <section class="card decision-card" aria-label={detail.kind === "inner" ? "Inner decision" : "Decision"}>
            <header><When detail={detail} agent={agent}/>{actions}</header>
            <Outcome scores={scores} before={before} cause="under your edits"/>
            {children}
            <Unrecorded inputs={detail.now?.unrecorded}/>
            <Ranking scores={scores} before={before} folded={folded} onWant={onWant}/>
        </section>
    );
}
