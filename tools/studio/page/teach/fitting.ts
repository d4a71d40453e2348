// The fit that the designer asked for. It goes on, and its edits stay, while other views are shown.

import {signal} from "@preact/signals";
import {call} from "../client";
import type {Draft, Fit, FitRequest, FittedEdit} from "../protocol";
import {draft, edit, files, textOf} from "../store/draft";
import {messageOf} from "../store/notices";
import {loaded} from "../store/session";

const POLL_MS = 120;

export const fit = signal<Fit | null>(null);

/** The text of each of the model's files as it was fitted. */
let fitted: Draft = {};

/** Counts the fits, so that the answers about one that was replaced or dismissed are passed over. */
let latest = 0;

export async function startFit(settings: Omit<FitRequest, "draft">): Promise<void> {
    const own = ++latest;
    fitted = Object.fromEntries((loaded.peek()?.files ?? [...files.peek().keys()]).map((path) => [path, textOf(path)]));
    fit.value = {state: "running", progress: "", edits: [], messages: []};
    try {
        let reply = await call("fit", {draft: draft.peek(), ...settings});
        while (own === latest && (fit.value = reply).state === "running") {
            await new Promise((resolve) => setTimeout(resolve, POLL_MS));
            reply = await call("fit_status", {number: reply.number});
        }
    } catch (error) {
        if (own === latest) {
            fit.value = {state: "failed", progress: "", edits: [], messages: [messageOf(error)]};
        }
    }
}

export function dismissFit(): void {
    latest++;
    if (fit.peek()?.state === "running") {
        // If the server has gone, so has the fit.
        call("fit_cancel", {number: fit.peek()?.number}).catch(() => undefined);
    }
    fit.value = null;
}

function isDraft(texts: Draft): boolean {
    return Object.entries({...fitted, ...texts}).every(([path, text]) => textOf(path) === text);
}

export const isTaken = (offer: FittedEdit): boolean => offer.changes.length > 0 && isDraft(offer.files);

/** Whether the model has been edited by other means since, which taking an edit would undo. */
export function isStale(): boolean {
    return !isDraft({}) && !fit.value?.edits.some(isTaken);
}

/** It takes the place of any other edit of the same fit. */
export function take(offer: FittedEdit): void {
    edit("Take a fitted edit", {...fitted, ...offer.files});
}
