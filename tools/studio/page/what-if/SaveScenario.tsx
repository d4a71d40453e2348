// The dialog that writes a what-if to a scenario's file, with what it should choose.

import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {call, CallError, useCall} from "../client";
import {Button, Dialog, Select} from "../controls";
import type {DiskFile} from "../protocol";
import {draft} from "../store/draft";
import {messageOf, notify} from "../store/notices";
import {go} from "../store/place";
import {scenariosWritten} from "./ScenarioList";
import {expecting, nameOf, readScenario, ticksBySteps, type ScenarioAt} from "./scenarios";

export interface Saving {
    scenario: ScenarioAt;
    /** The file that it came from, which a save under the same name replaces. */
    file?: DiskFile;
}

interface Props {
    saving: Saving;
    /** The label of what the ranking beside the sliders chooses. */
    shown: string | null;
    onSaved: () => void;
    onClose: () => void;
}

/** No label is empty, so this can stand for doing nothing among the choices. */
const NOTHING = "";

function Forecast({acted, shown, expected}: Record<"acted" | "shown" | "expected", string>): VNode {
    return (
        <p class={acted === expected ? "notice" : "notice warning"} role="status">
            {acted === expected ? <><b>It passes.</b> It will show if a later edit changes this choice.</> : (
                <>
                    <b>It fails for now,</b> since the model chooses <bdi>{acted || "nothing"}</bdi>. Fit, in Teach,
                    can seek an edit that passes.
                </>
            )}
            {acted !== shown && " The ranking chose otherwise, since a scenario has less of the agent's past."}
        </p>
    );
}

export function SaveScenario({saving: {scenario, file}, shown, onSaved, onClose}: Props): VNode {
    const written = readScenario(scenario.text).steps[scenario.step]?.expect;
    const [name, setName] = useState(file ? nameOf(file.path) : "");
    const [expected, setExpected] = useState(typeof written === "string" ? written : shown ?? NOTHING);
    const [problem, setProblem] = useState("");
    const {reply} = useCall("play", {draft: draft.value, scenario: scenario.text});
    const tick = reply ? ticksBySteps(scenario.text, reply)[scenario.step]?.[0] : undefined;
    const acted = tick?.acted ?? NOTHING;
    const labels = tick?.decision?.candidates.map(([, , label]) => label) ?? [];
    const replaced = file && name.trim() === nameOf(file.path) ? file : undefined;
    const path = replaced?.path ?? `scenarios/${name.trim().replace(/\.json$/, "")}.json`;
    const save = async (): Promise<void> => {
        if (!/^[^./\\:][^/\\:]*$/.test(name.trim())) {
            setProblem("Give it a name that has no slash or colon, and does not begin with a dot.");
            return;
        }
        try {
            const text = expecting(scenario, expected || null);
            await call("save", {files: [{path, text, base: replaced?.version ?? null}]});
            scenariosWritten.value++;
            notify(`Saved ${path}.`);
            onSaved();
            onClose();
            go({from: path, step: String(scenario.step), moves: undefined});
        } catch (error) {
            const isTaken = error instanceof CallError && error.code === "conflict" && !replaced;
            setProblem(isTaken ? `There is already a ${path}. Choose another name.` : messageOf(error));
        }
    };
    const actions = (
        <>
            <Button onClick={onClose}>Cancel</Button>
            <Button kind="primary" onClick={() => void save()}>{replaced ? "Replace" : "Save"} scenario</Button>
        </>
    );
    return (
        <Dialog title="Save as scenario" onClose={onClose} actions={actions}>
            <div class="save-scenario">
                <label for="scenario-name">Name</label>
                <span class="text-field">
                    <input id="scenario-name" type="text" value={name} placeholder="flees when dying" autocomplete="off"
                        onInput={(event) => setName(event.currentTarget.value)}
                        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && void save()}/>
                </span>
                <label for="scenario-expect">It should choose</label>
                <Select id="scenario-expect" label="It should choose" value={expected} onChange={setExpected}
                    choices={[...labels, [NOTHING, "nothing"]]}/>
            </div>
            {tick && <Forecast acted={acted} shown={tick.decision ? shown ?? NOTHING : acted} expected={expected}/>}
            {!tick && reply?.faults.map(({message}) => <p class="notice warning">{message}</p>)}
            {problem && <p class="is-bad" role="alert">{problem}</p>}
        </Dialog>
    );
}
