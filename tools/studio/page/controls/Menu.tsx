import type {RefObject, VNode} from "preact";
import {useLayoutEffect, useRef, useState} from "preact/hooks";
import {Button, type ButtonProps} from "./Button";
import {Popup} from "./Popup";

export interface MenuItem {
    label: string;
    run: () => void;
    /** A second line, which explains it. */
    hint?: string;
    /** The keys that do the same. */
    keys?: string;
    disabled?: boolean;
    danger?: boolean;
}

/** A string is a heading, and an empty one a line. False is left out. */
export type MenuEntry = MenuItem | string | false;

function moveFocus(event: KeyboardEvent, list: HTMLElement): void {
    const items = [...list.querySelectorAll<HTMLElement>("[role=menuitem]:enabled")];
    const at = items.indexOf(document.activeElement as HTMLElement);
    const fromNext = [...items.slice(at + 1), ...items];
    const target = new Map([
        ["ArrowDown", fromNext[0]], ["ArrowUp", items.at(at - 1)], ["Home", items[0]], ["End", items.at(-1)],
    ]).get(event.key) ?? fromNext.find((item) => event.key.length === 1 && event.key !== " "
        && item.textContent.toLowerCase().startsWith(event.key));
    if (target) {
        event.preventDefault();
        target.focus();
    }
}

interface ListProps {
    entries: MenuEntry[];
    anchor: RefObject<HTMLElement | null>;
    onClose: () => void;
}

function MenuList({entries, anchor, onClose}: ListProps): VNode {
    const list = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => list.current?.querySelector<HTMLElement>("[role=menuitem]:enabled")?.focus(), []);
    const leave = (): void => {
        anchor.current?.focus();
        onClose();
    };
    const press = (event: KeyboardEvent): void => {
        event.stopPropagation();
        if (event.key === "Escape" || event.key === "Tab") {
            event.preventDefault();
            leave();
        } else {
            moveFocus(event, event.currentTarget as HTMLElement);
        }
    };
    const draw = (entry: MenuItem | string): VNode => {
        if (typeof entry === "string") {
            return entry ? <div class="menu-heading" role="presentation">{entry}</div> : <hr/>;
        }
        return (
            <button type="button" role="menuitem" class={entry.danger ? "is-danger" : ""} disabled={entry.disabled}
                aria-label={entry.label} onClick={() => {
                    leave();
                    entry.run();
                }}>
                <bdi>{entry.label}</bdi>
                {entry.keys && <kbd>{entry.keys}</kbd>}
                {entry.hint && <small>{entry.hint}</small>}
            </button>
        );
    };
    return (
        <Popup anchor={anchor} onClose={onClose}>
            <div class="menu" role="menu" ref={list} onKeyDown={press}>
                {entries.filter((entry) => entry !== false).map(draw)}
            </div>
        </Popup>
    );
}

/** A button that opens a list of actions, which is made only then. */
export function Menu({entries, ...button}: Omit<ButtonProps, "onClick"> & {entries: () => MenuEntry[]}): VNode {
    const [open, setOpen] = useState(false);
    const anchor = useRef<HTMLButtonElement>(null);
    return (
        <>
            <Button {...button} element={anchor} expanded={open} onClick={() => setOpen(!open)}/>
            {open && <MenuList entries={entries()} anchor={anchor} onClose={() => setOpen(false)}/>}
        </>
    );
}
