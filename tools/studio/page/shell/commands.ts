// What the buttons of the top bar do, and the keys that do the same.

import {signal} from "@preact/signals";
import {commitFocusedField} from "../controls/TextField";
import {redo, undo, type Step} from "../store/draft";
import {notify} from "../store/notices";
import {go, place} from "../store/place";
import {save} from "../store/session";
import {currentView, VIEWS} from "./views";

export const openDialog = signal<"help" | "changes" | "problems" | null>(null);

export const CONTROL = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl+";

/** What was undone or redone may be out of sight, so this names it and offers the way there. */
function announce(verb: string, step: Step | undefined): void {
    if (step && currentView().id !== "text") {
        const isHere = ["view", "at"].every((key) => step.place[key] === place.peek()[key]);
        notify(`${verb}: ${step.label}`, "info",
            isHere ? undefined : {label: "Show", run: () => go({view: undefined, at: undefined, ...step.place})});
    }
}

export const undoStep = (): void => announce("Undid", undo());
export const redoStep = (): void => announce("Redid", redo());

export function saveAll(): void {
    commitFocusedField();
    void save();
}

function commandFor(event: KeyboardEvent): (() => void) | undefined {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
        // What is half typed in a field is the browser's to undo.
        const isTyping = target.matches("[data-typing=true], textarea, [type=search], .cm-textfield");
        const history = {z: event.shiftKey ? redoStep : undoStep, y: redoStep};
        return new Map(Object.entries({s: saveAll, ...(isTyping ? {} : history)})).get(key);
    }
    const takesText = target.isContentEditable
        || target.matches("input:not([type=range], [type=checkbox]), select, textarea");
    if (takesText || event.altKey || target.closest("dialog")) {
        return undefined;
    }
    return new Map<string, () => void>([
        ["?", () => (openDialog.value = "help")],
        ["/", () => document.querySelector<HTMLElement>("main [type=search]")?.focus()],
        ...VIEWS.map(({id}, index) => [`${index + 1}`, () => go({view: id})] as const),
    ]).get(key);
}

export function onKeyDown(event: KeyboardEvent): void {
    const command = event.defaultPrevented ? undefined : commandFor(event);
    if (command) {
        event.preventDefault();
        command();
    }
}
