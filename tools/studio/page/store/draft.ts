// The text of each of the model's files as the designer has it, and the one history of all edits.

import {batch, computed, signal} from "@preact/signals";
import {merge, sharedEnds} from "../json/lines";
import type {DiskFile, Draft, Path} from "../protocol";
import {place, type Place} from "./place";

export interface DraftFile {
    text: string;
    /** What the text was edited from. */
    disk: DiskFile;
    /** A newer version on the disk, whose changes clash with the draft's. */
    conflict?: DiskFile;
}

export interface Splice {
    path: Path;
    at: number;
    removed: string;
    inserted: string;
}

export interface Step {
    /** What was done, as in "Drag the range of near". */
    label: string;
    splices: Splice[];
    /** Where the designer was just before. */
    place: Place;
}

const MOST_STEPS = 1000;

export const files = signal<ReadonlyMap<Path, DraftFile>>(new Map());
export const done = signal<readonly Step[]>([]);
export const undone = signal<readonly Step[]>([]);

/** The texts that differ from the disk, which is what requests carry. */
export const draft = computed<Draft>(() => Object.fromEntries([...files.value]
    .filter(([, file]) => file.text !== (file.conflict ?? file.disk).text).map(([path, file]) => [path, file.text])));

export const isUnsaved = computed(() => Object.keys(draft.value).length > 0);

/** The run of edits that is making one step, with the history from before it began. */
let gesture: {key: unknown; texts: Map<Path, string>; done: readonly Step[]; undone: readonly Step[]} | null = null;

export function textOf(path: Path): string {
    return files.value.get(path)?.text ?? "";
}

function update(path: Path, changes: Partial<DraftFile>): void {
    const file = files.peek().get(path) ?? {text: "", disk: {path, text: "", version: null, problem: null}};
    files.value = new Map(files.peek()).set(path, {...file, ...changes});
}

export function spliceBetween(path: Path, before: string, after: string): Splice {
    const [at, tail] = sharedEnds(before, after);
    return {path, at, removed: before.slice(at, before.length - tail), inserted: after.slice(at, after.length - tail)};
}

/**
 * Gives files new texts, as one step that can be undone. Edits in a row with the same `gestureKey`,
 * such as those of one drag, make a single step.
 */
export function edit(label: string, texts: Draft, gestureKey?: unknown): void {
    const changed = Object.entries(texts).filter(([path, text]) => text !== textOf(path));
    if (changed.length === 0) {
        return;
    }
    if (!gesture || gestureKey === undefined || gesture.key !== gestureKey) {
        gesture = {key: gestureKey, texts: new Map(), done: done.peek(), undone: undone.peek()};
    }
    const start = gesture;
    batch(() => {
        for (const [path, text] of changed) {
            start.texts.set(path, start.texts.get(path) ?? textOf(path));
            update(path, {text});
        }
        const splices = [...start.texts].filter(([path, text]) => text !== textOf(path))
            .map(([path, text]) => spliceBetween(path, text, textOf(path)));
        const step = {label, splices, place: place.peek()};
        done.value = splices.length > 0 ? [...start.done, step].slice(-MOST_STEPS) : start.done;
        undone.value = splices.length > 0 ? [] : start.undone;
    });
}

/** The files that the edits being made under this key have changed, as they were before. */
export function textsBefore(key: unknown): Map<Path, string> {
    return new Map(key !== undefined && gesture?.key === key ? gesture.texts : []);
}

/** Makes the next edit a step of its own, whatever its key. */
function endGesture(): void {
    gesture = null;
}

/** Takes back the edits made under this key, and leaves no step for them. */
export function cancelGesture(key: unknown): void {
    edit("", Object.fromEntries(textsBefore(key)), key);
    endGesture();
}

function travel(from: typeof done, to: typeof done): Step | undefined {
    const step = from.peek().at(-1);
    endGesture();
    if (step) {
        batch(() => {
            for (const {path, at, removed, inserted} of step.splices) {
                const [out, back] = from === done ? [inserted, removed] : [removed, inserted];
                update(path, {text: textOf(path).slice(0, at) + back + textOf(path).slice(at + out.length)});
            }
            from.value = from.peek().slice(0, -1);
            to.value = [...to.peek(), step];
        });
    }
    return step;
}

export const undo = (): Step | undefined => travel(done, undone);
export const redo = (): Step | undefined => travel(undone, done);

export type Arrival = "same" | "taken" | "merged" | "conflict";

/** Takes in a file as the disk now has it. A change that it brings is a step, and so can be undone. */
export function receive(disk: DiskFile): Arrival {
    const file = files.peek().get(disk.path);
    if (!file || file.disk.text === disk.text || file.text === disk.text || disk.version === null) {
        // The text of a file that was deleted stays, as unsaved work.
        update(disk.path, {text: file?.text ?? disk.text, disk, conflict: undefined});
        return "same";
    }
    const isClean = file.text === file.disk.text;
    const text = isClean ? disk.text : merge(file.disk.text, file.text, disk.text);
    if (text === null) {
        update(disk.path, {conflict: disk});
        return "conflict";
    }
    batch(() => {
        edit(`Take in the change to ${disk.path}`, {[disk.path]: text});
        update(disk.path, {disk, conflict: undefined});
    });
    return isClean ? "taken" : "merged";
}

/** Notes what a save wrote. The draft may have moved on since it was sent. */
export function markSaved(disk: DiskFile): void {
    endGesture();
    update(disk.path, {disk, conflict: undefined});
}

/** Ends a conflict. Keeping "mine" lets the next save write over the other version. */
export function settle(path: Path, keep: "mine" | "theirs"): void {
    const disk = files.peek().get(path)?.conflict;
    if (disk) {
        batch(() => {
            edit(`Take ${path} from the disk`, keep === "theirs" ? {[path]: disk.text} : {});
            update(path, {disk, conflict: undefined});
        });
    }
}

/** Everything above, as JSON can hold it. */
export interface Work {
    files: DraftFile[];
    done: readonly Step[];
    undone: readonly Step[];
}

/** Only the files that are unsaved or that the history touches. */
export function currentWork(): Work {
    const touched = new Set([...done.value, ...undone.value].flatMap((step) => step.splices.map(({path}) => path)));
    return {
        files: [...files.value.values()].filter((file) => touched.has(file.disk.path) || file.text !== file.disk.text),
        done: done.value,
        undone: undone.value,
    };
}

export function restoreWork(work: Work): void {
    endGesture();
    batch(() => {
        const untouched = [...files.peek().values()].map(({disk}) => ({text: disk.text, disk}));
        files.value = new Map([...untouched, ...work.files].map((file) => [file.disk.path, file]));
        done.value = work.done;
        undone.value = work.undone;
    });
}
