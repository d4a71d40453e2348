// The What if view. The place's key `from` is "scratch" or a scenario's path; without it, a recorded decision is open.

import "./what-if.css";
import type {VNode} from "preact";
import {Empty, NavGroup, NavItem, Sidebar} from "../controls";
import {canReplay} from "../decisions/NeedsTrace";
import {linkTo, place} from "../store/place";
import {description, isFaulty} from "../store/session";
import {FromDecision} from "./FromDecision";
import {FromFile, FromScratch} from "./FromScenario";
import {ScenarioList} from "./ScenarioList";

const SCRATCH = "scratch";

function Opened({from}: {from: string | undefined}): VNode {
    const model = description.value;
    if (!model?.profiles.length) {
        return (
            <Empty title="There is nothing to rank yet">
                <p>What if shows how a profile's options rank as you move their inputs.</p>
                <p>
                    First {isFaulty.value ? "mend the faults" : "add a profile with an option"} in{" "}
                    <a href={linkTo({view: "model"})}>Model</a>.
                </p>
            </Empty>
        );
    }
    if (from === undefined) {
        return <FromDecision model={model}/>;
    }
    return from === SCRATCH ? <FromScratch model={model}/> : <FromFile key={from} model={model} path={from}/>;
}

export function WhatIf(): VNode {
    const from = place.value.from ?? (canReplay() ? undefined : SCRATCH);
    return (
        <div class="split">
            <Sidebar label="What to start from">
                <NavGroup title="Start from">
                    {canReplay() && (
                        <NavItem href={linkTo({from: undefined})} isCurrent={from === undefined}>
                            A recorded decision
                        </NavItem>
                    )}
                    <NavItem href={linkTo({from: SCRATCH})} isCurrent={from === SCRATCH}>Inputs of your own</NavItem>
                </NavGroup>
                <ScenarioList/>
            </Sidebar>
            <div class="pane"><Opened from={from}/></div>
        </div>
    );
}
