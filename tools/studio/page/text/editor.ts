// CodeMirror on one file of the draft. It keeps no history of its own, so that Undo is the same everywhere.

import {closeBrackets, closeBracketsKeymap} from "@codemirror/autocomplete";
import {defaultKeymap} from "@codemirror/commands";
import {bracketMatching, indentService, indentUnit} from "@codemirror/language";
import {lintGutter, lintKeymap, setDiagnostics, type Diagnostic} from "@codemirror/lint";
import {highlightSelectionMatches, search, searchKeymap} from "@codemirror/search";
import {EditorState, type Extension} from "@codemirror/state";
import {EditorView, highlightActiveLine, keymap, lineNumbers, placeholder, type ViewUpdate} from "@codemirror/view";
import {effect} from "@preact/signals";
import {indentAt, styleOf} from "../json/layout";
import {itemOf, parse, valueAt, type Path} from "../json/parse";
import {loadedText, offsetOf} from "../model/faults";
import type {Fault} from "../protocol";
import {edit, spliceBetween, textOf} from "../store/draft";
import {faults} from "../store/session";
import {modelLanguage} from "./language";

/** Typing makes one step until it pauses for this long. */
const PAUSE_MS = 1000;

/** Where the cursor was left in each file. */
const cursors = new Map<string, number>();

function sendEdits(file: string): (update: ViewUpdate) => void {
    let run = {until: 0};
    return ({docChanged, state, selectionSet, transactions}) => {
        const isTyping = transactions.every((each) => each.isUserEvent("input.type") || each.isUserEvent("delete"));
        if (Date.now() > run.until || (!isTyping && (docChanged || selectionSet))) {
            run = {until: 0};
        }
        cursors.set(file, state.selection.main.head);
        if (docChanged) {
            run.until = isTyping ? Date.now() + PAUSE_MS : 0;
            edit(`Type in ${file}`, {[file]: state.doc.toString()}, run);
        }
    };
}

/** A new line is indented as the one above, and further after a bracket. */
function indentation(text: string): Extension {
    const root = parse(text);
    const unit = root ? styleOf(text, root).indent : "";
    return [
        indentUnit.of(/^( +|\t+)$/.test(unit) ? unit : "  "),
        indentService.of((context, at) => {
            const line = context.state.doc.lineAt(at);
            const before = line.text.slice(0, at - line.from);
            return context.countColumn(indentAt(before, before.length)) + (/[[{]\s*$/.test(before) ? context.unit : 0);
        }),
    ];
}

/** It underlines the word or the string that the fault points at. */
function diagnosticOf(text: string, fault: Fault): Diagnostic {
    const from = offsetOf(text, fault);
    const word = /^("(?:[^"\\\n]|\\.)*"|[-\w.]+|[^\n]?)/.exec(text.slice(from, from + 300))?.[0] ?? "";
    return {from, to: from + word.length, severity: fault.warning ? "warning" : "error", message: fault.message};
}

export interface Editor {
    /** Puts the cursor at "LINE:COLUMN", or at the value that a path in JSON leads to. */
    reveal(where: string): void;
    close(): void;
}

function offsetIn(text: string, where: string): number {
    const path = parse(where)?.json;
    if (Array.isArray(path)) {
        return itemOf(valueAt(parse(text), (path as Path).slice(0, -1)), (path as Path)[path.length - 1])?.start ?? 0;
    }
    const [line, column] = where.split(":").map((number) => Number(number) || 0);
    return offsetOf(text, {line, column: column ?? 0});
}

export function openEditor(file: string, parent: Element): Editor {
    const doc = textOf(file);
    const anchor = Math.min(cursors.get(file) ?? 0, doc.length);
    const view = new EditorView({
        parent, doc, selection: {anchor}, scrollTo: EditorView.scrollIntoView(anchor, {y: "center"}),
        extensions: [
            // Any other line end that a text has must stay as it is.
            EditorState.lineSeparator.of("\n"),
            EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
            EditorView.contentAttributes.of({"aria-label": file}),
            EditorView.updateListener.of(sendEdits(file)),
            placeholder("This file is empty. Type { and then Ctrl+Space, or begin in the Model view."),
            lintGutter(), lineNumbers(), highlightActiveLine(), highlightSelectionMatches(), search({top: true}),
            bracketMatching(), closeBrackets(), indentation(doc), modelLanguage,
            keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        ],
    });
    const stopFollowing = effect(() => {
        const [text, found, judged] = [textOf(file), faults.value, loadedText(file)];
        const {at, removed, inserted} = spliceBetween(file, view.state.doc.toString(), text);
        if (removed || inserted) {
            const changes = {from: at, to: at + removed.length, insert: inserted};
            view.dispatch({changes, selection: {anchor: at + inserted.length}, scrollIntoView: true});
        }
        if (judged === text) {
            const diagnostics = found.filter((fault) => fault.file === file).map((fault) => diagnosticOf(text, fault));
            view.dispatch(setDiagnostics(view.state, diagnostics));
        }
    });
    return {
        reveal(where) {
            const at = offsetIn(view.state.doc.toString(), where);
            view.dispatch({selection: {anchor: at}, effects: EditorView.scrollIntoView(at, {y: "center"})});
            view.focus();
        },
        close() {
            stopFollowing();
            view.destroy();
        },
    };
}
