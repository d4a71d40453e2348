// What the items of every list share: adding, copying, moving and removing.

import {effect, signal} from "@preact/signals";
import type {VNode} from "preact";
import {Menu, type MenuEntry} from "../controls";
import type {Verbatim, Written} from "../json/layout";
import {done, undo} from "../store/draft";
import {dismiss, notify} from "../store/notices";
import {go} from "../store/place";
import {placeInText} from "./address";
import {
    change, copyOf, inside, itemsAt, jsonAt, keyOf, parentOf, shapeOfAddress, type Address, type Edits,
} from "./documents";
import type {Element} from "./elements";
import {shapeInside} from "./schema";

const copied = signal<{kind: string; name: string; value: Verbatim} | null>(null);
let dragged: Address | null = null;

const indexOf = ({path}: Address): number => Number(path.at(-1));

/** Gives the focus to a part of an item, once that has been drawn. */
export function focusItem(address: Address, part = "input"): void {
    // The edit has already queued the drawing. Waiting for a frame would let keys go to the wrong field.
    queueMicrotask(() => {
        const item = document.querySelector(`[data-address="${CSS.escape(keyOf(address))}"]`);
        const target = item?.querySelector<HTMLElement>(part) ?? item?.querySelector("button");
        target?.focus();
        if (target instanceof HTMLInputElement) {
            target.select();
        }
    });
}

/** A "random" node's weights are a second list, which must stay in step with its children. */
function weightsBeside(list: Address): Address[] {
    const weights = inside(parentOf(list), "weights");
    return list.path.at(-1) === "random" && itemsAt(weights).length > 0 ? [weights] : [];
}

function insertItem(edits: Edits, list: Address, index: number, value: Written): void {
    edits.insert(list, value, index);
    weightsBeside(list).forEach((weights) => edits.insert(weights, 1, index));
}

export function addItem(label: string, list: Address, value: Written, part?: string): void {
    const index = itemsAt(list).length;
    change(label, (edits) => insertItem(edits, list, index, value));
    focusItem(inside(list, index), part);
}

function moveItem(address: Address, name: string, to: number): void {
    const list = parentOf(address);
    if (to >= 0 && to < itemsAt(list).length) {
        change(`Move ${name}`, (edits) =>
            [list, ...weightsBeside(list)].forEach((each) => edits.move(each, indexOf(address), to)));
        focusItem(inside(list, to), ".item-menu button");
    }
}

/** Says what went, with a way to bring it back. */
export function announceRemoval(name: string): void {
    const removal = done.peek().at(-1);
    const notice = notify(`Removed ${name}.`, "info", {label: "Undo", run: undo});
    // After any other step, its button would undo the wrong one.
    const stop = effect(() => {
        if (done.value.at(-1) !== removal) {
            dismiss(notice);
            stop();
        }
    });
}

function removeItem(address: Address, name: string): void {
    const list = parentOf(address);
    change(`Remove ${name}`, (edits) =>
        [list, ...weightsBeside(list)].forEach((each) => edits.set(inside(each, indexOf(address)), undefined)));
    announceRemoval(name);
    focusItem(inside(list, Math.max(0, indexOf(address) - 1)), ".item-menu button");
}

export function copyEntry(kind: string, value: Verbatim, name: string): MenuEntry {
    return {label: "Copy", run: () => {
        copied.value = {kind, name, value};
        notify(`Copied ${name}. Paste it where you would add one.`);
    }};
}

/** What was last copied, if it is of this kind. */
export function copiedOf(kind: string): {name: string; value: Verbatim} | null {
    return copied.value?.kind === kind ? copied.value : null;
}

/** A list that can be added to, even if it is not written yet. */
export interface List {
    /** Of its items, in the schema. */
    kind: string;
    add(label: string, value: Written): void;
}

export function listOf(element: Element, key: string): List {
    return {
        kind: shapeInside(shapeInside(element.shape, key), 0).kinds[0],
        add: (label, value) => {
            if (element.own) {
                addItem(label, inside(element.own, key), value, ".is-input input");
            } else {
                change(label, (edits) => element.write(edits, key, [value]));
            }
        },
    };
}

export function pasteEntry(list: List): MenuEntry {
    const item = copiedOf(list.kind);
    return item !== null && {label: `Paste ${item.name}`, run: () => list.add(`Paste ${item.name}`, item.value)};
}

export const textEntry = (address: Address): MenuEntry =>
    ({label: "Show in Text", run: () => go(placeInText(address))});

interface ItemMenuProps {
    address: Address;
    name: string;
    /** Entries of the item's own, which come first. */
    entries?: () => MenuEntry[];
    /** In place of the plain way to duplicate and copy it. */
    copying?: () => MenuEntry[];
    /** In place of the plain way to remove it. */
    removal?: () => MenuEntry[];
}

/** The ⋯ button of an item. The item can be dragged by it, or moved with Alt and the arrows. */
export function ItemMenu({address, name, entries, copying, removal}: ItemMenuProps): VNode {
    const [list, index] = [parentOf(address), indexOf(address)];
    const isListed = Array.isArray(jsonAt(list));
    const duplicate = (): void => {
        change(`Duplicate ${name}`, (edits) => insertItem(edits, list, index + 1, copyOf(address)));
        focusItem(inside(list, index + 1));
    };
    const all = (): MenuEntry[] => {
        const count = itemsAt(list).length;
        const own = entries?.().filter(Boolean) ?? [];
        return [
            ...own, own.length > 0 && "",
            ...copying?.() ?? [isListed && {label: "Duplicate", run: duplicate},
                copyEntry(shapeOfAddress(address).kinds[0], copyOf(address), name)],
            ...isListed ? [
                {label: "Move earlier", keys: "Alt+↑", disabled: index === 0,
                    run: () => moveItem(address, name, index - 1)},
                {label: "Move later", keys: "Alt+↓", disabled: index === count - 1,
                    run: () => moveItem(address, name, index + 1)},
            ] : [],
            textEntry(address),
            (isListed || removal !== undefined) && "",
            ...removal?.() ?? [isListed && {label: "Remove", danger: true, run: () => removeItem(address, name),
                disabled: count <= (shapeOfAddress(list).minItems ?? 0)}],
        ];
    };
    const press = (event: KeyboardEvent): void => {
        const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
        if (event.altKey && down && isListed) {
            event.preventDefault();
            moveItem(address, name, index + down);
        }
    };
    const lift = (event: DragEvent): void => {
        dragged = address;
        const item = (event.currentTarget as HTMLElement).closest("[data-address]");
        const box = item?.getBoundingClientRect();
        event.dataTransfer?.setData("application/x-deem-item", name);
        if (item && box) {
            event.dataTransfer?.setDragImage(item, event.clientX - box.left, event.clientY - box.top);
        }
    };
    return (
        <span class="item-menu" draggable={isListed} onKeyDown={press} onDragStart={lift}
            onDragEnd={() => (dragged = null)}>
            <Menu kind="quiet" icon="more" title={`Actions for ${name}`} entries={all}/>
        </span>
    );
}

type ItemAttributes = {"data-address": string}
    & Record<"onDragOver" | "onDragLeave" | "onDrop", (event: DragEvent) => void>;

/** The attributes of the element that shows an item, which let it be found and dropped on. */
export function itemAttributes(address: Address): ItemAttributes {
    const mark = (event: DragEvent, isOver: boolean): Address | null => {
        const sibling = dragged && keyOf(parentOf(dragged)) === keyOf(parentOf(address)) ? dragged : null;
        (event.currentTarget as HTMLElement).toggleAttribute("data-drop", isOver && sibling !== null);
        if (sibling) {
            event.preventDefault();
        }
        return sibling;
    };
    return {
        "data-address": keyOf(address),
        "onDragOver": (event) => mark(event, true),
        "onDragLeave": (event) => mark(event, false),
        "onDrop": (event) => {
            const sibling = mark(event, false);
            if (sibling) {
                moveItem(sibling, event.dataTransfer?.getData("application/x-deem-item") ?? "", indexOf(address));
            }
        },
    };
}
