// The scenarios beside the model, and whether each passes under the draft.

import {signal} from "@preact/signals";
import type {ComponentChildren, VNode} from "preact";
import {count} from "../../../report/page/dom.js";
import {useCall} from "../client";
import {Icon, NavGroup, NavItem} from "../controls";
import type {ScenarioResult} from "../protocol";
import {draft} from "../store/draft";
import {linkTo, place} from "../store/place";
import {diskRevision, status} from "../store/session";
import {nameOf} from "./scenarios";

/** Rises with each scenario that this page writes, so that it shows before the next status does. */
export const scenariosWritten = signal(0);

export const scenariosRevision = (): unknown => [status.value?.scenarios_version, scenariosWritten.value];

export function useScenarios(): ScenarioResult[] {
    return useCall("scenarios", {draft: draft.value}, [scenariosRevision(), diskRevision.value]).reply?.scenarios ?? [];
}

function verdictOf({passed, expectations, met}: ScenarioResult): string {
    if (passed) {
        return expectations > 0 ? "passes" : "expects nothing";
    }
    return met < expectations ? `fails: ${count(met)} of ${count(expectations)} met` : "has faults";
}

export function Passing({passes, children}: {passes: boolean; children?: ComponentChildren}): VNode {
    return (
        <span class={passes ? "passing is-good" : "passing is-bad"}>
            <Icon name={passes ? "check" : "close"}/>{children}
        </span>
    );
}

export function ScenarioList(): VNode {
    const scenarios = useScenarios();
    const passed = scenarios.filter((scenario) => scenario.passed).length;
    return (
        <NavGroup title="Scenarios"
            action={scenarios.length > 0 && <small>{count(passed)} of {count(scenarios.length)} pass</small>}>
            {scenarios.map((scenario) => (
                <NavItem key={scenario.path} class="has-note" href={linkTo({from: scenario.path, step: undefined})}
                    isCurrent={scenario.path === place.value.from}>
                    <bdi title={scenario.path}>{nameOf(scenario.path)}</bdi>
                    <small><Passing passes={scenario.passed}>{verdictOf(scenario)}</Passing></small>
                </NavItem>
            ))}
            {scenarios.length === 0 && (
                <p>Save a what-if as a scenario, and this list shows whether it still passes as you edit.</p>
            )}
        </NavGroup>
    );
}
