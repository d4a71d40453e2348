// The list at the left of a view. Tab stops only at its current item, and the arrows reach the rest.

import type {ComponentChildren, VNode} from "preact";
import {Icon} from "./Icon";

function moveFocus(event: KeyboardEvent): void {
    const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("input, a, button")];
    if (down && !event.altKey) {
        event.preventDefault();
        stops[stops.indexOf(event.target as HTMLElement) + down]?.focus();
    }
}

export function Sidebar({label, children}: {label: string; children: ComponentChildren}): VNode {
    return <nav class="sidebar" aria-label={label} onKeyDown={moveFocus}>{children}</nav>;
}

/** Whether any of the names has what was searched for in it. */
export function matches(search: string, ...names: (string | undefined)[]): boolean {
    return names.some((name) => name?.toLowerCase().includes(search.trim().toLowerCase()));
}

export function SearchBox({value, onInput}: {value: string; onInput: (value: string) => void}): VNode {
    const openFirst = (event: KeyboardEvent): void => {
        const sidebar = (event.currentTarget as HTMLElement).closest(".sidebar");
        const items = [...sidebar?.querySelectorAll<HTMLElement>("a.nav-item") ?? []];
        if (event.key === "Enter") {
            (items.find((item) => matches(value, item.textContent)) ?? items.at(0))?.click();
        }
    };
    return (
        <label class="search">
            <Icon name="search"/>
            <input type="search" aria-label="Search" placeholder="Search" value={value} spellcheck={false}
                onInput={(event) => onInput(event.currentTarget.value)} onKeyDown={openFirst}/>
        </label>
    );
}

interface GroupProps {
    title: string;
    action?: ComponentChildren;
    children: ComponentChildren;
}

export function NavGroup({title, action, children}: GroupProps): VNode {
    return (
        <div class="nav-group" role="group" aria-label={title}>
            <header><bdi>{title}</bdi>{action}</header>
            {children}
        </div>
    );
}

interface ItemProps {
    href: string;
    isCurrent: boolean;
    class?: string;
    children: ComponentChildren;
}

const bringIntoSight = (item: HTMLElement | null): void => item?.scrollIntoView({block: "nearest"});

export function NavItem({href, isCurrent, children, ...rest}: ItemProps): VNode {
    return (
        <a class={`nav-item ${rest.class ?? ""}`} href={href} aria-current={isCurrent ? "page" : undefined}
            tabIndex={isCurrent ? 0 : -1} ref={isCurrent ? bringIntoSight : undefined}>{children}</a>
    );
}
