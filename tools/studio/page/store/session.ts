// What the server knows: the files on the disk, the trace, and what the library makes of the draft.

import {batch, computed, effect, signal} from "@preact/signals";
import {prepareModel} from "../../../report/page/model.js";
import {call, CallError, connected, latestOnly} from "../client";
import {sameJson} from "../json/parse";
import type {Description, DiskFile, Draft, Loaded, Opening, Path, Status} from "../protocol";
import {draft, files, markSaved, receive} from "./draft";
import {keepWork, recoverWork} from "./keeping";
import {dismiss, messageOf, notify, notifyFailure, type Notice} from "./notices";

const POLL_MS = 250;

/** Set once, before anything is drawn. */
export let opening: Opening;

/** The latest status. It is a new object only when something in it has changed. */
export const status = signal<Status | null>(null);

/** Null if the command was given no trace. */
export const traceStatus = computed(() => status.value?.trace ?? null);

/** The latest load, and the draft that it was of. It lags an edit by one call. */
export const loaded = signal<(Loaded & {draft: Draft}) | null>(null);

/** Of the latest draft that had no faults. */
export const description = signal<Description | null>(null);

export const faults = computed(() => loaded.value?.faults ?? []);
export const isFaulty = computed(() => faults.value.some((fault) => !fault.warning));

/** Changes whenever a file does on the disk. With `draft`, it tells when the model has changed. */
export const diskRevision = computed(() => [...files.value.values()].map((file) => file.disk.version).join());

export const isSaving = signal(false);

function takeIn(disk: DiskFile): void {
    const arrival = receive(disk);
    if (arrival === "taken") {
        notify(`${disk.path} was changed outside the studio, and has been read again.`);
    } else if (arrival === "merged") {
        notify(`${disk.path} was changed outside the studio. That change has been joined with your edits.`);
    }
}

/** Reading and saving take turns, so that a save is never mistaken for a change from outside. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = turn.then(work);
    turn = result.catch(() => undefined);
    return result;
}

async function refresh(): Promise<void> {
    const now = await call("status", {});
    for (const [path, file] of files.peek()) {
        const known = file.conflict ?? file.disk;
        // A file that is made writable keeps its version.
        const isBlocked = known.problem !== null && file.text !== known.text;
        if (Object.hasOwn(now.files, path) && (now.files[path] !== known.version || isBlocked)) {
            const disk = await call("read", {path});
            if (!sameJson(disk, known)) {
                takeIn(disk);
            }
        }
    }
    if (!sameJson(now, status.peek())) {
        status.value = now;
    }
}

async function poll(): Promise<void> {
    // `connected` tells of a failure, and the next round tries again.
    await inTurn(refresh).catch(() => undefined);
    setTimeout(() => void poll(), connected.peek() ? POLL_MS : 4 * POLL_MS);
}

async function load(asked: Draft): Promise<void> {
    try {
        const reply = await call("load", {draft: asked});
        const unread: Path[] = reply.files.filter((path) => !files.peek().has(path));
        const read = await Promise.allSettled(unread.map((path) => call("read", {path})));
        if (reply.description) {
            prepareModel(reply.description);
        }
        batch(() => {
            read.forEach((result) => result.status === "fulfilled" && receive(result.value));
            loaded.value = {...reply, draft: asked};
            description.value = reply.description ?? description.peek();
        });
    } catch (error) {
        if (connected.peek()) {
            notifyFailure(error);
        }
    }
}

let saveFailure: Notice | null = null;

async function write(): Promise<void> {
    const unsaved = [...files.peek().values()].filter((file) => Object.hasOwn(draft.peek(), file.disk.path));
    if (unsaved.length === 0) {
        return;
    }
    const reply = await call("save", {
        files: unsaved.map(({text, disk}) => ({path: disk.path, text, base: disk.version})),
    });
    batch(() => reply.files.forEach(markSaved));
    const names = reply.files.map((file) => file.path).join(", ");
    notify(isFaulty.peek() ? `Saved ${names}, with faults. A running game keeps its last sound model.`
        : `Saved ${names}.`);
}

/** Writes every unsaved file, or none. It tells the designer how that went, and gives whether it did. */
export async function save(): Promise<boolean> {
    if (saveFailure) {
        dismiss(saveFailure);
    }
    isSaving.value = true;
    try {
        await inTurn(async () => {
            await refresh();
            const clash = [...files.peek().values()].find((file) => file.conflict)?.disk.path;
            if (clash !== undefined) {
                throw new CallError(`First choose which version of ${clash} to keep.`, "conflict");
            }
            await write();
        });
        return true;
    } catch (error) {
        saveFailure = notify(`Nothing was saved, and your edits are still here. ${messageOf(error)}`, "error");
        return false;
    } finally {
        isSaving.value = false;
    }
}

export async function openSession(): Promise<void> {
    opening = await call("open", {});
    opening.files.forEach(receive);
    recoverWork(opening);
    opening.files.forEach(takeIn);
    await Promise.all([load(draft.peek()), poll()]);
    keepWork();
    const reload = latestOnly(load);
    effect(() => {
        if (connected.value) {
            reload(draft.value);
        }
    });
}
