import type {ComponentChildren, Ref, VNode} from "preact";
import {Icon, type IconName} from "./Icon";

export interface ButtonProps {
    onClick: (event: MouseEvent) => void;
    children?: ComponentChildren;
    icon?: IconName;
    /** The tip. It also names a button that shows only an icon. */
    title?: string;
    kind?: "primary" | "plain" | "quiet";
    /** It keeps the focus, so that stepping to the end of a list by keyboard does not lose it. */
    disabled?: boolean;
    pressed?: boolean;
    /** For a button that opens a menu. */
    expanded?: boolean;
    element?: Ref<HTMLButtonElement>;
}

const classOf = (kind: string, text: ComponentChildren): string => `button is-${kind}${text ? "" : " is-icon"}`;

export function Button({onClick, children, icon, title, kind = "plain", disabled, ...rest}: ButtonProps): VNode {
    return (
        <button type="button" class={classOf(kind, children)} title={title} ref={rest.element}
            aria-label={children ? undefined : title} aria-disabled={disabled} aria-pressed={rest.pressed}
            aria-expanded={rest.expanded} aria-haspopup={rest.expanded === undefined ? undefined : "menu"}
            onClick={(event) => disabled || onClick(event)}>
            {icon && <Icon name={icon}/>}
            {children}
        </button>
    );
}

/** A link that looks like a button. */
export function LinkButton({href, children, icon, title, kind = "plain"}:
    Pick<ButtonProps, "children" | "icon" | "title" | "kind"> & {href: string}): VNode {
    return (
        <a class={classOf(kind, children)} href={href} title={title} aria-label={children ? undefined : title}>
            {icon && <Icon name={icon}/>}
            {children}
        </a>
    );
}
