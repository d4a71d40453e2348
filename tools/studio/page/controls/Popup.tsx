import type {ComponentChildren, RefObject, VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";

interface PopupProps {
    anchor: RefObject<HTMLElement | null>;
    /** Called on a press outside it and its anchor. */
    onClose: () => void;
    children: ComponentChildren;
}

const MARGIN = 8;

function placeBeside(popup: HTMLElement, anchor: HTMLElement): void {
    const box = anchor.getBoundingClientRect();
    const [above, below] = [box.top - MARGIN, innerHeight - box.bottom - MARGIN];
    const opensUp = popup.scrollHeight > below && above > below;
    popup.style.minWidth = `${Math.max(160, box.width)}px`;
    popup.style.maxHeight = `${Math.min(480, (opensUp ? above : below) - 4)}px`;
    const fitsRight = box.left + popup.offsetWidth + MARGIN <= innerWidth;
    popup.style.left = `${Math.max(MARGIN, fitsRight ? box.left : box.right - popup.offsetWidth)}px`;
    popup.style.top = `${opensUp ? box.top - popup.offsetHeight - 4 : box.bottom + 4}px`;
}

/** A box that floats beside its anchor, above everything else. */
export function Popup({anchor, onClose, children}: PopupProps): VNode {
    const box = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        const [popup, beside] = [box.current, anchor.current];
        if (!popup || !beside) {
            return undefined;
        }
        const follow = (): void => placeBeside(popup, beside);
        const press = (event: Event): void => {
            if (!event.composedPath().some((target) => target === popup || target === beside)) {
                onClose();
            }
        };
        popup.togglePopover(true);
        follow();
        const listening = new AbortController();
        addEventListener("pointerdown", press, {capture: true, signal: listening.signal});
        addEventListener("scroll", follow, {capture: true, signal: listening.signal});
        addEventListener("resize", follow, {signal: listening.signal});
        return () => listening.abort();
    });
    return <div class="popup" popover="manual" ref={box}>{children}</div>;
}
