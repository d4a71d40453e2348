import type {ComponentChildren, VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {Button} from "./Button";

interface DialogProps {
    title: string;
    onClose: () => void;
    children: ComponentChildren;
    /** The buttons at its foot. */
    actions?: ComponentChildren;
    wide?: boolean;
}

/** It is open for as long as it is drawn, and then gives the focus back. */
export function Dialog({title, onClose, children, actions, wide}: DialogProps): VNode {
    const dialog = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => {
        const element = dialog.current;
        element?.showModal();
        element?.querySelector<HTMLElement>("input, [aria-pressed=true], .is-primary")?.focus();
        return () => element?.close();
    }, []);
    return (
        <dialog class={`dialog${wide ? " is-wide" : ""}`} aria-label={title} ref={dialog} onCancel={onClose}>
            <header>
                <h2>{title}</h2>
                <Button kind="quiet" icon="close" title="Close" onClick={onClose}/>
            </header>
            <div class="dialog-body">{children}</div>
            {actions && <footer>{actions}</footer>}
        </dialog>
    );
}
