// Tying the library's faults and warnings to the values that they are about.

import {computed} from "@preact/signals";
import {parse, pathAt} from "../json/parse";
import type {Fault} from "../protocol";
import {files} from "../store/draft";
import {faults, loaded} from "../store/session";
import {isWithin, type Address} from "./documents";

/** A fault counts lines from 1, and columns in code points from 1. */
export function offsetOf(text: string, {line, column}: Pick<Fault, "line" | "column">): number {
    const lines = text.split("\n", Math.max(line, 1));
    const before = [...lines.pop() ?? ""].slice(0, Math.max(column - 1, 0)).join("");
    return lines.reduce((offset, earlier) => offset + earlier.length + 1, before.length);
}

/** The text that the latest load saw, which the draft may have left behind. */
export function loadedText(file: string): string {
    return loaded.value?.draft[file] ?? files.value.get(file)?.disk.text ?? "";
}

const addresses = computed(() => new Map(faults.value.map((fault) => {
    const text = loadedText(fault.file);
    return [fault, {file: fault.file, path: pathAt(parse(text), offsetOf(text, fault))}];
})));

export function addressOf(fault: Fault): Address {
    return addresses.value.get(fault) ?? {file: fault.file, path: []};
}

export function faultsWithin(address: Address | null): Fault[] {
    return address ? faults.value.filter((fault) => isWithin(addressOf(fault), address)) : [];
}

/** The class that marks an element with a fault or a warning in it. */
export function faultClass(address: Address | null): string {
    const within = faultsWithin(address);
    return within.length === 0 ? "" : ` has-${within[0].warning ? "warning" : "fault"}`;
}
