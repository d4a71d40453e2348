// The Fit button, and what it may move and must keep.

import {signal} from "@preact/signals";
import type {VNode} from "preact";
import {counted} from "../../../report/page/dom.js";
import {Button, TextField, type Suggestion} from "../controls";
import {description, isFaulty} from "../store/session";
import {useScenarios} from "../what-if/ScenarioList";
import {fit, startFit} from "./fitting";

const only = signal("");
const movesAll = signal(false);
const keepsScenarios = signal(true);

function movableNames(): Suggestion[] {
    const {profiles = [], curves = []} = description.peek() ?? {};
    const options = new Set(profiles.flatMap((profile) => profile.options.map(({name}) => name)));
    return [
        ...[...options].map((text) => ({text, hint: "option"})),
        ...curves.flatMap(({name}) => (name === null || name.startsWith("deem/") ? [] : [{text: name, hint: "curve"}])),
        ...profiles.map(({name}) => ({text: name, hint: "profile"})),
    ];
}

export function FitControls({marks}: {marks: number}): VNode {
    const scenarios = useScenarios().filter(({expectations}) => expectations > 0).map(({path}) => path);
    const kept = keepsScenarios.value ? scenarios : [];
    const start = (): void => void startFit({
        scenarios: kept, all: movesAll.value, only: only.value.split(",").map((name) => name.trim()).filter(Boolean),
    });
    return (
        <div class="fit-controls">
            <label class="fit-only">
                Move only
                <TextField label="Move only" placeholder="anything" value={only.value} suggest={movableNames}
                    onCommit={(text) => (only.value = text)}/>
            </label>
            <label title="To learn from hundreds of marks. Unmarked decisions are not spared.">
                <input type="checkbox" checked={movesAll.value} onChange={() => (movesAll.value = !movesAll.value)}/>
                Move every number
            </label>
            {scenarios.length > 0 && (
                <label>
                    <input type="checkbox" checked={keepsScenarios.value}
                        onChange={() => (keepsScenarios.value = !keepsScenarios.value)}/>
                    Meet {counted(scenarios.length, "scenario")} too
                </label>
            )}
            <Button kind="primary" title="Find the smallest edit that meets the marks" onClick={start}
                disabled={marks + kept.length === 0 || isFaulty.value || fit.value?.state === "running"}>Fit</Button>
        </div>
    );
}
