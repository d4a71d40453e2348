import type {VNode} from "preact";
import {counted} from "../../../report/page/dom.js";
import {Button, Icon} from "../controls";
import {done, isUnsaved, undone} from "../store/draft";
import {linkTo} from "../store/place";
import {faults, isFaulty, isSaving, opening} from "../store/session";
import {CONTROL, openDialog, redoStep, saveAll, undoStep} from "./commands";
import {currentView, VIEWS} from "./views";

function ProblemCount(): VNode | null {
    const count = faults.value.length;
    const noun = isFaulty.value ? "fault" : "warning";
    return count === 0 ? null : (
        <button type="button" class={`problem-count is-${noun}`} aria-label={counted(count, noun)}
            title={`Show the ${noun}s`} onClick={() => (openDialog.value = "problems")}>
            <Icon name="alert"/>{count}<span class="when-wide">{noun}{count === 1 ? "" : "s"}</span>
        </button>
    );
}

function Actions(): VNode {
    const [last, next] = [done.value.at(-1), undone.value.at(-1)];
    return (
        <div class="top-actions">
            <ProblemCount/>
            <Button kind="quiet" icon="undo" disabled={!last} onClick={undoStep}
                title={`Undo${last ? `: ${last.label}` : ""} (${CONTROL}Z)`}/>
            <Button kind="quiet" icon="redo" disabled={!next} onClick={redoStep}
                title={`Redo${next ? `: ${next.label}` : ""} (${CONTROL}Y)`}/>
            <Button kind="quiet" icon="changes" disabled={!isUnsaved.value} title="Review the unsaved changes"
                onClick={() => (openDialog.value = "changes")}/>
            <Button kind={isUnsaved.value ? "primary" : "plain"} disabled={!isUnsaved.value || isSaving.value}
                title={`Write the changed files (${CONTROL}S)`} onClick={saveAll}>
                <span class="save-label">{isUnsaved.value ? "Save" : "Saved"}</span>
            </Button>
            <Button kind="quiet" icon="help" title="Help and keys (?)" onClick={() => (openDialog.value = "help")}/>
        </div>
    );
}

export function TopBar(): VNode {
    return (
        <header class="top-bar">
            <a class="brand" href={linkTo({view: "model", at: undefined})} aria-label="Overview"
                title={`${opening.folder}/${opening.model}`}>
                <span class="brand-mark"><Icon name="curve"/></span>
                <b class="when-wide">deem studio</b>
                <bdi class="when-wide">{opening.model}</bdi>
            </a>
            <nav class="tabs" aria-label="Views">
                {VIEWS.map((view, index) => (
                    <a href={linkTo({view: view.id})} title={`${view.purpose} (${index + 1})`}
                        aria-current={view === currentView() ? "page" : undefined}>{view.title}</a>
                ))}
            </nav>
            <Actions/>
        </header>
    );
}
