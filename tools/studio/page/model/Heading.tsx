// The top of the page of a definition or an option: its name, its comment and its actions.

import {batch} from "@preact/signals";
import type {ComponentChildren, VNode} from "preact";
import {counted} from "../../../report/page/dom.js";
import {Menu, TextField, type MenuEntry} from "../controls";
import {linkTo} from "../store/place";
import {linkToSubject, placeInText, show, subjectAt, titleOf} from "./address";
import {change, commentAt, copyOf, definitions, inside, parentOf, SECTIONS, writtenAt, type Address, type Section}
    from "./documents";
import {announceRemoval, textEntry} from "./lists";
import {freeName, problemWithName} from "./names";
import {renameDefinition, usesOf} from "./references";
import {labelOf} from "./schema";

interface HeadingProps {
    /** What kind of thing it is, or what it is in. */
    above: ComponentChildren;
    name: string;
    address: Address;
    problemWith: (name: string) => string | undefined;
    onRename: (name: string) => void;
    entries: () => MenuEntry[];
}

function selectName(): void {
    const field = document.querySelector<HTMLInputElement>(".heading input");
    field?.focus();
    field?.select();
}

export function Heading({above, name, address, problemWith, onRename, entries}: HeadingProps): VNode {
    const comment = commentAt(address);
    return (
        <header class="heading">
            <div class="heading-above">
                <span>{above}</span>
                <a href={linkTo(placeInText(address))} title="Show it in Text"><bdi>{address.file}</bdi></a>
            </div>
            <div class="heading-name">
                <h1 aria-label={name}>
                    <TextField class="is-bare" label="Name" value={name} problemWith={problemWith}
                        onCommit={(text) => batch(() => onRename(text))}/>
                </h1>
                <Menu icon="more" title={`Actions for ${name}`}
                    entries={() => [{label: "Rename", run: selectName}, ...entries()]}/>
            </div>
            {comment && <p class="comment">{comment}</p>}
        </header>
    );
}

export interface DefinitionProps {
    section: Section;
    name: string;
    address: Address;
}

function actionsOf({section, name, address}: DefinitionProps): MenuEntry[] {
    const siblings = writtenAt(parentOf(address))?.items ?? [];
    const index = siblings.findIndex(({key}) => key?.name === name);
    const uses = usesOf(section, name).length;
    const mover = (label: string, to: number): MenuEntry => ({
        label, disabled: to < 0 || to >= siblings.length,
        run: () => change(`Move ${name}`, (edits) => edits.move(parentOf(address), index, to)),
    });
    const duplicate = (): void => {
        const copy = freeName(name, (other) => definitions(section).has(other));
        change(`Duplicate ${name}`, (edits) => edits.set(inside(parentOf(address), copy), copyOf(address)));
        show({section, name: copy});
    };
    const remove = (): void => {
        change(`Remove ${name}`, (edits) => edits.set(address, undefined));
        announceRemoval(name);
    };
    return [
        {label: "Duplicate", run: duplicate}, mover("Move earlier", index - 1), mover("Move later", index + 1),
        textEntry(address), "",
        {label: "Remove", danger: true, run: remove, hint: uses > 0 ? `It is used in ${counted(uses, "place")}` : ""},
    ];
}

export function DefinitionHeading(definition: DefinitionProps): VNode {
    const {section, name, address} = definition;
    const rename = (to: string): void => {
        change(`Rename ${name} to ${to}`, (edits) => renameDefinition(edits, section, name, to));
        show({section, name: to}, true);
    };
    return (
        <Heading above={labelOf(SECTIONS[section])} name={name} address={address} onRename={rename}
            problemWith={(text) => problemWithName(section, text, name)} entries={() => actionsOf(definition)}/>
    );
}

/** Links to everything that names a definition. */
export function Users({section, name}: {section: Section; name: string}): VNode | null {
    const users = new Map(usesOf(section, name).flatMap((use) => subjectAt(use) ?? [])
        .map((subject) => [titleOf(subject), subject]));
    return users.size === 0 ? null : (
        <p class="row users">
            <span class="muted">Used by</span>
            {[...users].map(([title, user]) => <a class="tag" href={linkToSubject(user)}><bdi>{title}</bdi></a>)}
        </p>
    );
}
