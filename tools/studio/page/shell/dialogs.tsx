import type {VNode} from "preact";
import {Button, Dialog} from "../controls";
import {hunksOf, linesOf} from "../json/lines";
import {FaultList} from "../model/FaultList";
import {draft, edit, files, spliceBetween, type DraftFile} from "../store/draft";
import {faults, isFaulty, opening} from "../store/session";
import {ConflictChoice} from "./Banners";
import {CONTROL, openDialog, saveAll} from "./commands";
import {VIEWS} from "./views";

const close = (): void => {
    openDialog.value = null;
};

function Hunk({line, before, after}: {line: number; before: string; after: string}): VNode {
    const {at, removed, inserted} = spliceBetween("", before, after);
    const side = (text: string, changed: string): VNode =>
        <>{text.slice(0, at)}<mark>{changed}</mark>{text.slice(at + changed.length)}</>;
    return (
        <div class="hunk">
            <span>{line}</span>
            {before && <del>{side(before, removed)}</del>}
            {after && <ins>{side(after, inserted)}</ins>}
        </div>
    );
}

function FileChanges({file}: {file: DraftFile}): VNode {
    const {path, text} = file.conflict ?? file.disk;
    const lines = linesOf(text);
    return (
        <section class="file-changes" aria-label={path}>
            <header>
                <h3><bdi>{path}</bdi></h3>
                {file.conflict ? <ConflictChoice path={path}/> : (
                    <Button icon="reset" title="Undo brings them back"
                        onClick={() => edit(`Discard the changes to ${path}`, {[path]: text})}>Discard</Button>
                )}
            </header>
            {hunksOf(text, file.text).map((hunk) => (
                <Hunk line={hunk.start + 1} before={lines.slice(hunk.start, hunk.end).join("")}
                    after={hunk.lines.join("")}/>
            ))}
        </section>
    );
}

function Changes(): VNode {
    const unsaved = [...files.value.values()].filter((file) => Object.hasOwn(draft.value, file.disk.path));
    const canSave = unsaved.length > 0 && !unsaved.some((file) => file.conflict);
    const saveAndClose = (): void => {
        close();
        saveAll();
    };
    return (
        <Dialog wide title="What a save would change" onClose={close}
            actions={<Button kind="primary" disabled={!canSave} onClick={saveAndClose}>Save</Button>}>
            {unsaved.map((file) => <FileChanges file={file}/>)}
            {unsaved.length === 0 && <p class="muted">Nothing. The files are as you see them.</p>}
        </Dialog>
    );
}

function Problems(): VNode {
    return (
        <Dialog wide title={isFaulty.value ? "Faults" : "Warnings"} onClose={close}>
            <p class="muted">
                {isFaulty.value ? "A game cannot load the model until these are mended."
                    : "The model loads, but these parts may not do what you meant."}
            </p>
            <FaultList faults={faults.value} onFollow={close}/>
        </Dialog>
    );
}

const KEYS = [
    [`${CONTROL}S`, "Save. A running game then reloads the model"],
    [`${CONTROL}Z, ${CONTROL}Y`, "Undo and redo, in every view"],
    ["/", "Search the list on the left. ↑ and ↓ go through it"],
    ["Arrows", "Move a curve's handle, or step a number. Shift takes larger steps, and Alt finer ones"],
    ["Alt+↑, Alt+↓", "Move an option, a consideration, a gate or a node, from its ⋯ button"],
    ["←, →", "Step through decisions in Effect, What if, Teach and Live"],
    ["Space", "Pause in Live, or go on"],
    ["Esc", "Call off a drag, or what is half typed"],
];

function Help(): VNode {
    const rows = [...VIEWS.map((view, index) => [`${index + 1}`, `${view.title}. ${view.purpose}`]), ...KEYS];
    return (
        <Dialog title="Help and keys" onClose={close}>
            <p>
                An agent scores each of its <b>options</b>, and does the best one. <b>Gates</b> rule an option out.
                Each <b>consideration</b> puts one input through a <b>curve</b>, to give a part of the score.
            </p>
            <dl class="keys">{rows.map(([keys, text]) => <><dt><kbd>{keys}</kbd></dt><dd>{text}</dd></>)}</dl>
            <small>deem {opening.version}</small>
        </Dialog>
    );
}

export function Dialogs(): VNode | null {
    const Open = openDialog.value && {help: Help, changes: Changes, problems: Problems}[openDialog.value];
    return Open && <Open/>;
}
