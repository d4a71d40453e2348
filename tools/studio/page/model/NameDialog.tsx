// Asks for the name of something new, and then makes it.

import {signal} from "@preact/signals";
import type {VNode} from "preact";
import {useId, useState} from "preact/hooks";
import {Button, Dialog, Select} from "../controls";
import type {Written} from "../json/layout";
import {show} from "./address";
import {change, copyOf, definitions, documents, SECTIONS, type Address, type Section} from "./documents";
import {problemWithName, problemWithOptionName, suggestionsFor} from "./names";
import {firstInput} from "./nodes";
import {addOption} from "./options";

/** A definition, which takes the value at `from` and leaves its name there; or else an option. */
type Wanted = {section: Section; from?: Address; value?: Written} | {profile: string};

const wanted = signal<Wanted | null>(null);

export function askForName(what: Wanted): void {
    wanted.value = what;
}

const ABOUT: Record<Section, [purpose: string, example: string, start: () => Written]> = {
    profiles: ["A profile lists the options of one kind of agent. The game gives each agent one, by name.",
        "guard", () => ({options: []})],
    trees: ["A tree says how something is done, step by step. Options and other trees run it by name.",
        "fetch", () => ({sequence: []})],
    considerations: ["Any option can use a named consideration, so it is tuned once for all of them.",
        "hungry", () => ({input: firstInput()})],
    curves: ["Any consideration can use a named curve, so it is shaped once for all of them.",
        "sway", () => ({type: "linear"})],
    inputs: ["A named input is a formula that considerations, gates and other formulas can read.",
        "health_share", () => `= ${firstInput()}`],
    claims: ["A claim limits how many agents may act on one thing at once.", "bed", () => 1],
};

export const purposeOf = (section: Section): string => ABOUT[section][0];

/** The file that has most of a section's definitions, or else the model's own. */
function homeOf(section: Section): string {
    const countIn = (file: string): number =>
        [...definitions(section).values()].filter((address) => address.file === file).length;
    return documents.value.map(({file}) => file).sort((a, b) => countIn(b) - countIn(a))[0];
}

function addDefinition({section, from, value}: Exclude<Wanted, {profile: string}>, file: string, name: string): void {
    change(`Add ${SECTIONS[section]} ${name}`, (edits) => {
        if (from) {
            edits.replace(from, name);
        }
        edits.set({file, path: [section, name]}, value ?? (from && copyOf(from)) ?? ABOUT[section][2]());
    });
    if (!from) {
        show({section, name});
    }
}

function Question({what}: {what: Wanted}): VNode {
    const isOption = "profile" in what;
    const [name, setName] = useState("");
    const [file, setFile] = useState(isOption ? "" : what.from?.file ?? homeOf(what.section));
    const [hasTried, setTried] = useState(false);
    const listId = useId();
    const problem = isOption ? problemWithOptionName(name.trim(), [what.profile])
        : problemWithName(what.section, name.trim());
    const [purpose, example] = isOption
        ? ["An option is one thing that an agent may do. Name it for the game's action, or for a tree.", "flee"]
        : ABOUT[what.section];
    const close = (): void => {
        wanted.value = null;
    };
    const submit = (event: Event): void => {
        event.preventDefault();
        setTried(true);
        if (problem === undefined) {
            close();
            if (isOption) {
                const isBlueprint = suggestionsFor("blueprints").some(({text}) => text === name.trim());
                addOption(what.profile, name.trim(), {[isBlueprint ? "blueprint" : "name"]: name.trim()});
            } else {
                addDefinition(what, file, name.trim());
            }
        }
    };
    const offered = isOption ? [...suggestionsFor("blueprints"), ...suggestionsFor("trees")] : [];
    return (
        <Dialog title={`New ${isOption ? "option" : SECTIONS[what.section]}`} onClose={close}
            actions={<><Button onClick={close}>Cancel</Button><Button kind="primary" onClick={submit}>Add</Button></>}>
            <form class="name-form" onSubmit={submit}>
                <p class="muted">{purpose}</p>
                <label class="text-field">Name
                    <input value={name} placeholder={`Such as ${example}`} spellcheck={false} list={listId}
                        onInput={(event) => setName(event.currentTarget.value)}/>
                </label>
                <datalist id={listId}>
                    {[...new Set(offered.map(({text}) => text))].map((text) => <option value={text}/>)}
                </datalist>
                {(hasTried || name !== "") && problem && <p class="alert" role="alert">{problem}</p>}
                {!isOption && documents.value.length > 1 && (
                    <label class="row">In the file
                        <Select label="File" value={file} choices={documents.value.map((each) => each.file)}
                            onChange={setFile}/>
                    </label>
                )}
            </form>
        </Dialog>
    );
}

export function NameDialog(): VNode | null {
    return wanted.value && <Question what={wanted.value}/>;
}
