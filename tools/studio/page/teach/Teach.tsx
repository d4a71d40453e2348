// The Teach view: marking wrong decisions, and taking an edit that puts them right.

import "./teach.css";
import type {VNode} from "preact";
import {useMemo} from "preact/hooks";
import {count, dotted} from "../../../report/page/dom.js";
import {useCall} from "../client";
import {Button, NavGroup, NavItem, Sidebar} from "../controls";
import {Arrow, Decision, DecisionSteps, FaultyCaution, WhatIfButton} from "../decisions/Decision";
import {openIndex, useAgents, useDecision, type NamedAgent} from "../decisions/hooks";
import {canReplay, Caution, NeedsTrace, TraceCaution} from "../decisions/NeedsTrace";
import {DecisionPicker} from "../decisions/Timeline";
import type {DecisionDetail, Mark, Marks} from "../protocol";
import {draft} from "../store/draft";
import {linkTo} from "../store/place";
import {diskRevision, status} from "../store/session";
import {traceRevision} from "../store/trace";
import {FitControls} from "./FitControls";
import {FitResults} from "./FitResults";
import {fit} from "./fitting";
import {MarkButtons, marksWritten, putMark, removeMark, wishOf, wishText} from "./marking";

type Agents = Map<string, NamedAgent>;

function MarkRow({mark, agents}: {mark: Mark; agents: Agents}): VNode {
    const {index, met, was, tick, inner, from_game: isFromGame} = mark;
    const verdict = index === null ? "not in this trace" : met !== null && (met ? "met" : "not met");
    return (
        <div class="mark-row">
            <NavItem class="has-note" href={linkTo(index === null ? {} : {decision: String(index)})}
                isCurrent={index !== null && index === openIndex()}>
                {index !== null && <><bdi>{was ?? "nothing"}</bdi><Arrow/></>}
                <b><bdi>{wishText(wishOf(mark))}</bdi></b>
                <small>
                    {dotted([agents.get(mark.agent)?.name, `tick ${count(tick)}`, inner, isFromGame && "by the game"])}
                    {verdict && <> · <span class={met ? "is-good" : "changed"}>{verdict}</span></>}
                </small>
            </NavItem>
            {!isFromGame && (
                <Button kind="quiet" icon="remove" title="Remove the mark" onClick={() => removeMark(mark)}/>
            )}
        </div>
    );
}

function MarkList({file, agents}: {file: Marks | null; agents: Agents}): VNode {
    const marks = file?.marks ?? [];
    const met = marks.filter((mark) => mark.met).length;
    return (
        <NavGroup title="Marks" action={marks.length > 0 && <small>{count(met)} of {count(marks.length)} met</small>}>
            {file && marks.length === 0 && (
                <ol class="teach-steps">
                    <li>Click the timeline where an agent did the wrong thing.</li>
                    <li>Say what it should have been.</li>
                    <li>Mark a few more like it, and press Fit. deem finds the smallest edit that agrees with you.</li>
                </ol>
            )}
            {marks.map((mark) => <MarkRow mark={mark} agents={agents}/>)}
            {file?.faults.map(({file: path, line, message}) => (
                <p role="alert"><span class="is-bad">{path}:{line}: {message}</span></p>
            ))}
            {marks.length > 0 && <p>They are kept in <bdi>{file?.path}</bdi>.</p>}
            {!canReplay() && <p>With no playtest to mark, Fit can still meet what your scenarios expect.</p>}
        </NavGroup>
    );
}

function OpenDecision({detail, marks, agents}: {detail: DecisionDetail; marks: Mark[]; agents: Agents}): VNode {
    const mark = marks.find(({index}) => index === detail.index);
    return (
        <Decision detail={detail} agent={agents.get(detail.agent)?.name}
            actions={<><WhatIfButton index={detail.index}/><DecisionSteps detail={detail}/></>}
            onWant={detail.kind === "query" ? undefined : (want) => putMark(detail, {want}, mark)}>
            <MarkButtons detail={detail} mark={mark}/>
        </Decision>
    );
}

function Marking({marks, agents}: {marks: Mark[]; agents: Agents}): VNode {
    const at = openIndex();
    const {reply, error} = useDecision(at === null ? null : {at});
    const pins = useMemo(() => marks.map(({agent, tick, met}) => ({agent, tick, colour: met ? "--good" : "--warning"})),
        [marks]);
    return (
        <>
            <TraceCaution/>
            <FaultyCaution shown="the scores that the game had"/>
            <Caution>{error?.message}</Caution>
            <DecisionPicker open={reply} pins={pins}/>
            {reply && <OpenDecision detail={reply} marks={marks} agents={agents}/>}
        </>
    );
}

export function Teach(): VNode {
    const {reply, error} = useCall("marks", canReplay() ? {draft: draft.value} : null,
        [status.value?.marks_version, marksWritten.value, diskRevision.value, traceRevision.value]);
    const agents = useAgents();
    const marks = reply?.marks ?? [];
    return (
        <div class="split teach">
            <Sidebar label="Marks and fitting">
                <MarkList file={reply} agents={agents}/>
                <FitControls marks={marks.filter(({index}) => index !== null).length}/>
            </Sidebar>
            <div class="pane">
                <div class="page stack">
                    <Caution>{error?.message}</Caution>
                    {fit.value && <FitResults fit={fit.value}/>}
                    <NeedsTrace purpose="In Teach you mark the wrong decisions of a playtest, and deem finds the edit.">
                        <Marking marks={marks} agents={agents}/>
                    </NeedsTrace>
                </div>
            </div>
        </div>
    );
}
