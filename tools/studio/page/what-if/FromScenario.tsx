// What-ifs that need no trace: one that starts from a scenario's file, and one from the model alone.

import type {ComponentChildren, VNode} from "preact";
import {named} from "../../../report/page/model.js";
import type {Model, Profile} from "../../../report/page/types.js";
import {useCall} from "../client";
import {Button, Empty, Select} from "../controls";
import {FaultyCaution} from "../decisions/Decision";
import {countInPlace} from "../decisions/hooks";
import {Caution} from "../decisions/NeedsTrace";
import type {DiskFile, Played, PlayedTick} from "../protocol";
import {draft} from "../store/draft";
import {go, place} from "../store/place";
import {diskRevision} from "../store/session";
import {blankWorld} from "./inputs";
import {Passing, scenariosRevision} from "./ScenarioList";
import {nameOf, newScenario, readScenario, ticksBySteps, withMoves, worldOfStep, type ScenarioAt} from "./scenarios";
import {useMoves} from "./useMoves";
import {Workbench} from "./Workbench";
import {applyMove} from "./world";

function usePlay(scenario: string | null): Played | null {
    return useCall("play", scenario === null ? null : {draft: draft.value, scenario}, diskRevision.value).reply;
}

function Faults({played}: {played: Played | null}): VNode {
    return <>{played?.faults.map(({line, message}) => <Caution>Line {line}: {message}</Caution>)}</>;
}

function Steps({text, step, ticks}: ScenarioAt & {ticks: PlayedTick[][]}): VNode | null {
    const {steps} = readScenario(text);
    return steps.length < 2 && steps[0]?.expect === undefined ? null : (
        <div class="row" role="group" aria-label="Steps">
            {steps.map(({expect, description}, index) => {
                const isMet = ticks[index]?.every(({met}) => met !== false);
                return (
                    <Button pressed={index === step} title={typeof description === "string" ? description : undefined}
                        onClick={() => go({step: String(index)}, {replace: true})}>
                        {expect !== undefined && ticks[index]?.length > 0 && <Passing passes={isMet}/>}
                        Step {index + 1}{typeof expect === "string" ? `: ${expect}` : expect === null && ": nothing"}
                    </Button>
                );
            })}
        </div>
    );
}

interface Props {
    model: Model;
    profile: Profile;
    scenario: ScenarioAt;
    file?: DiskFile;
    bar: ComponentChildren;
}

function Playing({model, profile, scenario, file, bar}: Props): VNode {
    const source = file ? `${file.path} ${scenario.step}` : profile.name;
    const moves = useMoves(source);
    const start = worldOfStep(scenario);
    const world = moves.list.reduce(applyMove, start);
    const moved = withMoves(scenario, world, moves.list);
    const before = usePlay(scenario.text);
    const now = usePlay(moves.list.length > 0 ? moved.text : null) ?? before;
    const ticksOf = (played: Played | null): PlayedTick[][] => (played ? ticksBySteps(scenario.text, played) : []);
    const [was, is] = [before, now].map((played) =>
        ticksOf(played)[scenario.step]?.find(({decision}) => decision)?.decision ?? null);
    const [tick] = ticksOf(now)[scenario.step] ?? [];
    return (
        <Workbench bar={bar} source={source} bench={{model, profile, start, world, moves}} now={is} before={was}
            isOpenEnded saving={() => Promise.resolve({scenario: moved, file})}>
            <FaultyCaution shown="the ranking of its last sound version"/>
            <Steps {...scenario} ticks={ticksOf(now)}/>
            {now?.ticks.length === 0 && <Faults played={now}/>}
            <Caution>
                {now && now.ticks.length > 0 && !is && (tick ? "The agent makes no decision in this step."
                    : `Only the first ${now.ticks.length} ticks of a scenario are shown.`)}
            </Caution>
        </Workbench>
    );
}

/** A scenario that has no ranking to show, because it runs one behavior or is faulty. */
function Unranked({file}: {file: DiskFile}): VNode {
    const played = usePlay(file.text);
    return (
        <div class="page stack">
            <h2><bdi>{nameOf(file.path)}</bdi></h2>
            <Faults played={played}/>
            {played?.faults.length === 0 && <p>It passes. It runs one behavior alone, so it has no ranking to move.</p>}
        </div>
    );
}

export function FromFile({model, path}: {model: Model; path: string}): VNode | null {
    const {reply: file, error} = useCall("read", {path}, scenariosRevision());
    if (error?.code === "refused" || file?.version === null) {
        return <Empty title="There is no such scenario"><p><bdi>{path}</bdi> is not beside the model.</p></Empty>;
    }
    if (!file) {
        return error && <div class="page"><Caution>{error.message}</Caution></div>;
    }
    const {profile: name, steps} = readScenario(file.text);
    const profile = typeof name === "string" && named(model.profiles, name);
    const step = Math.min(countInPlace("step") ?? Infinity, steps.length - 1);
    const bar = <span class="when"><b><bdi>{nameOf(path)}</bdi></b> · {profile && profile.name}</span>;
    return profile && step >= 0
        ? <Playing model={model} profile={profile} scenario={{text: file.text, step}} file={file} bar={bar}/>
        : <Unranked file={file}/>;
}

export function FromScratch({model}: {model: Model}): VNode {
    const profile = named(model.profiles, place.value.profile ?? "") ?? model.profiles[0];
    const bar = (
        <label class="row">
            Profile
            <Select label="Profile" value={profile.name} choices={model.profiles.map(({name}) => name)}
                onChange={(name) => go({profile: name})}/>
        </label>
    );
    return (
        <Playing key={profile.name} model={model} profile={profile} bar={bar}
            scenario={newScenario(profile.name, [blankWorld(model, profile)])}/>
    );
}
