// A what-if that starts from a recorded decision, with all of the agent's past.

import type {VNode} from "preact";
import {useMemo, useState} from "preact/hooks";
import {named} from "../../../report/page/model.js";
import {placeOf, spanAt, whenAt} from "../../../report/page/moments.js";
import type {Model} from "../../../report/page/types.js";
import {call} from "../client";
import {Button} from "../controls";
import {DecisionSteps, FaultyCaution, Unrecorded, When} from "../decisions/Decision";
import {openIndex, useAgents, useDecision} from "../decisions/hooks";
import {Caution, TraceCaution} from "../decisions/NeedsTrace";
import {DecisionPicker} from "../decisions/Timeline";
import type {DecisionDetail, State} from "../protocol";
import {draft} from "../store/draft";
import {place} from "../store/place";
import type {Saving} from "./SaveScenario";
import {scenarioOfDecision} from "./scenarios";
import {movedState, worldOfState} from "./state";
import {useMoves} from "./useMoves";
import {Workbench} from "./Workbench";
import {applyMove} from "./world";

/** The state in which the agent chose what it is running. The timeline knows that only of top-level decisions. */
async function stateAtStart({agent, tick, kind, recorded}: DecisionDetail): Promise<State | undefined> {
    if (kind !== "decision" || !recorded.state?.running) {
        return undefined;
    }
    const {trace} = await call("summary", {});
    const found = placeOf(trace, agent, tick - 1);
    const span = found && spanAt(found.agent, found.at);
    const start = span && await call("decision", {draft: draft.peek(), at: {agent, tick: whenAt(trace, span[0]).tick}});
    return start?.recorded.state;
}

function Opened({model, detail, state}: {model: Model; detail: DecisionDetail; state: State}): VNode {
    const [isPicking, setPicking] = useState(place.peek().decision === undefined);
    const agents = useAgents();
    const source = `decision ${detail.index}`;
    const moves = useMoves(source);
    const moved = useDecision(moves.list.length > 0
        ? {at: detail.index, state: movedState(state, moves.list), flips: true} : null);
    const {now} = moved.reply?.index === detail.index ? moved.reply : detail;
    const start = useMemo(() => worldOfState(state), [state]);
    const world = moves.list.reduce(applyMove, start);
    const profile = named(model.profiles, detail.profile);
    if (!profile) {
        return (
            <div class="page stack">
                <Caution>The model has no profile {detail.profile} now, so pick another decision.</Caution>
                <DecisionPicker open={detail}/>
            </div>
        );
    }
    const bar = (
        <>
            <When detail={detail} agent={agents.get(detail.agent)?.name}/>
            <Button pressed={isPicking} title="Pick another decision" onClick={() => setPicking(!isPicking)}>
                Timeline
            </Button>
            <DecisionSteps detail={detail}/>
        </>
    );
    const saving = async (): Promise<Saving> => ({
        scenario: scenarioOfDecision({profile, state, world, candidates: (now ?? detail.recorded).candidates},
            await stateAtStart(detail).catch(() => undefined) ?? state),
    });
    return (
        <Workbench bar={bar} source={source} bench={{model, profile, start, world, moves}} now={now}
            before={detail.now} isOpenEnded={false} saving={saving}>
            <TraceCaution/>
            <FaultyCaution shown="no ranking"/>
            <Caution>{moved.error?.message}</Caution>
            <Unrecorded inputs={now?.unrecorded}/>
            {isPicking && <DecisionPicker open={detail}/>}
        </Workbench>
    );
}

export function FromDecision({model}: {model: Model}): VNode {
    const at = openIndex();
    const {reply, error} = useDecision(at === null ? null : {at, flips: true});
    return reply?.recorded.state ? <Opened model={model} detail={reply} state={reply.recorded.state}/> : (
        <div class="page stack">
            <TraceCaution/>
            <Caution>{error?.message}</Caution>
            {at === null && <span class="muted">Click a bar to open that decision.</span>}
            {at === null && <DecisionPicker open={null}/>}
        </div>
    );
}
