// One agent as a tick left it: its scores, its running tree and its board.

import type {VNode} from "preact";
import {count, figure} from "../../../report/page/dom.js";
import {drawInstance} from "../../../report/page/trees.js";
import {Chip, Mount} from "../controls";
import {Decision, WhatIfButton} from "../decisions/Decision";
import {useDecision} from "../decisions/hooks";
import {canReplay} from "../decisions/NeedsTrace";
import type {DecisionDetail, Moment} from "../protocol";
import {description} from "../store/session";
import {MarkMenu} from "../teach/marking";
import {valuesIn} from "../what-if/state";
import {valueText} from "../what-if/world";

function Scores({detail, name}: {detail: DecisionDetail | null; name: string}): VNode | null {
    return detail && (
        <Decision detail={detail} agent={name} folded
            actions={canReplay() && <><MarkMenu detail={detail}/><WhatIfButton index={detail.index}/></>}/>
    );
}

function InnerScores({index, name}: {index: number; name: string}): VNode {
    return <Scores detail={useDecision({at: index}).reply} name={name}/>;
}

function Tree({moment: {instance, label}}: {moment: Moment}): VNode {
    const model = description.value;
    return (
        <section class="card" aria-label="Running tree">
            {instance && model ? (
                <Mount draw={() => drawInstance(model, instance, {onlyRunning: true})}
                    inputs={[JSON.stringify(instance), model]}/>
            ) : <><h4>Behavior</h4><span class="muted">{label ?? "Nothing is running."}</span></>}
        </section>
    );
}

function Board({detail: {tick, recorded: {state}}}: {detail: DecisionDetail}): VNode {
    const values = Object.entries(valuesIn(state?.board, state?.inputs));
    return (
        <section class="card" aria-label="Board">
            <h4>Board<small>as of tick {count(tick)}</small></h4>
            <dl class="board">
                {values.map(([key, value]) => (
                    <div key={key}><dt><bdi>{key}</bdi></dt><dd><bdi>{valueText(value, figure)}</bdi></dd></div>
                ))}
            </dl>
            {values.length === 0 && (
                <span class="muted">{state ? "It is empty." : "Only a full trace has the board."}</span>
            )}
        </section>
    );
}

export function AgentMoment({moment, name}: {moment: Moment; name: string}): VNode {
    const {reply} = useDecision(moment.decision === null ? null : {at: moment.decision});
    return (
        <div class="agent-moment">
            <div class="stack">
                {moment.decision === null && (
                    <section class="card" aria-label="Decision">
                        <h3><bdi>{name}</bdi> {moment.label !== null && <Chip option={null}>{moment.label}</Chip>}</h3>
                        <span class="muted">
                            {moment.instance ? "The game gave this order, so no decision lies behind it."
                                : "It had made no decision by this tick."}
                        </span>
                    </section>
                )}
                <Scores detail={reply} name={name}/>
                {moment.inner.toSorted((a, b) => b - a).map((index) => <InnerScores index={index} name={name}/>)}
            </div>
            <div class="stack">
                <Tree moment={moment}/>
                {reply && <Board detail={reply}/>}
            </div>
        </div>
    );
}
