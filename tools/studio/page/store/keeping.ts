// Keeping unsaved work through a reload of the page and a restart of the server. The browser's
// storage can be written as the page closes, but belongs to one port; the server's outlasts a port.

import {effect} from "@preact/signals";
import {call, connected, latestOnly, type CallError} from "../client";
import type {Opening} from "../protocol";
import {currentWork, isUnsaved, restoreWork, type Work} from "./draft";
import {notify} from "./notices";
import {go, place} from "./place";

interface Kept extends Work {
    format: 1;
    model: string;
    time: number;
}

const PAUSE_MS = 200;

let model = "";
/** While another tab's work is being taken in, which must not be sent back to it. */
let isEcho = false;

const wrap = (work: Work): string => JSON.stringify({format: 1, model, time: Date.now(), ...work} satisfies Kept);

function unwrap(text: string | null | undefined): Kept[] {
    try {
        const kept = JSON.parse(text ?? "") as Kept;
        const isWhole = kept.files.every((file) => typeof file.text === "string" && typeof file.disk.text === "string")
            && [...kept.done, ...kept.undone].every((step) => Array.isArray(step.splices));
        return kept.format === 1 && kept.model === model && isWhole ? [kept] : [];
    } catch {
        return [];
    }
}

/** A browser may forbid its storage, or have no room in it. The server's copy then serves. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
    try {
        return use(localStorage);
    } catch {
        return null;
    }
}

/** Brings back the newest work, unless it was all saved and the files have changed since. */
export function recoverWork(opening: Opening): void {
    model = `${opening.folder}/${opening.model}`;
    const kept = [place.peek().work, withStorage((storage) => storage.getItem(model)), opening.work]
        .flatMap(unwrap).sort((a, b) => b.time - a.time).at(0);
    go({work: undefined}, {replace: true});
    const isCurrent = kept?.files.every(({disk}) =>
        opening.files.some(({path, text}) => path === disk.path && text === disk.text));
    if (kept && (isCurrent || kept.files.some((file) => file.text !== file.disk.text))) {
        restoreWork(kept);
    }
    if (isUnsaved.peek()) {
        notify("Your unsaved edits are back.");
    }
    // Two tabs on one model share a draft, so that neither can write over the other's work.
    addEventListener("storage", (event) => {
        isEcho = true;
        unwrap(event.key === model ? event.newValue : null).forEach(restoreWork);
        isEcho = false;
    });
}

/** The address of another run of the studio, with this page's work in it. */
export function addressWithWork(address: URL): string {
    const work = wrap({...currentWork(), done: [], undone: []});
    return `${address.origin}${address.pathname}#${new URLSearchParams({work}).toString()}`;
}

export function keepWork(): void {
    let hasWarned = false;
    const send = latestOnly(async (work: string | null) => {
        await call("keep", {work}).catch((error: CallError) => {
            if (error.code !== "gone" && !hasWarned) {
                hasWarned = true;
                notify(`Unsaved edits will not outlast this run of the studio. ${error.message}`, "error");
            }
        });
    });
    let unkept: Work | null = null;
    const flush = (): void => {
        if (unkept) {
            const text = wrap(unkept);
            unkept = null;
            withStorage((storage) => storage.setItem(model, text));
            send(isUnsaved.peek() ? text : null);
        }
    };
    effect(() => {
        const work = currentWork();
        // Reading this makes the server hear of edits that were made while it was away.
        void connected.value;
        unkept = isEcho ? null : work;
        const timer = setTimeout(flush, PAUSE_MS);
        return () => clearTimeout(timer);
    });
    // A tab that has only just opened, and has nothing unsaved, has nothing to tell the others.
    unkept = isUnsaved.peek() ? unkept : null;
    addEventListener("pagehide", flush);
    addEventListener("beforeunload", (event) => {
        if (!connected.peek() && isUnsaved.peek()) {
            event.preventDefault();
        }
    });
}
