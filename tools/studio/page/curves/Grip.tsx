// A handle on the plot, which the pointer or the arrow keys move.

import type {ComponentChildren, VNode} from "preact";
import {useRef} from "preact/hooks";
import {sameJson} from "../json/parse";
import {cancelGesture, done, type Step} from "../store/draft";
import {notifyFailure} from "../store/notices";
import {GRAIN, type Handle, type Move, type Point, type Response} from "./handles";

/** Writes a change. Those with one key replace each other, and make one step. */
export type Write = (label: string, changes: Partial<Response>, gestureKey?: unknown) => void;

interface GripProps {
    handle: Handle;
    /** How many pixels there are from x = 0 to 1, and from y = 0 to 1, with their directions on the screen. */
    pixels: Point;
    valueText: string;
    write: Write;
    onDragging: (isDragging: boolean) => void;
    children: ComponentChildren;
}

/** All that a run of moves needs, as it was when the run began. */
interface Hold {
    handle: Handle;
    move: Promise<Move>;
    write: Write;
    at: Point;
    /** The last step of the history that the run knows of. Any other means that something else was done. */
    step: Step | undefined;
    queue: Promise<void>;
    /** Whether it has gone along x, for a handle that keeps to one axis. */
    isSideways?: boolean;
}

const ARROWS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, 1]], ["ArrowDown", [0, -1]]]);
const SLACK_PIXELS = 3;
const MOST_TRIES = 30;

function hold(handle: Handle, write: Write): Hold {
    const move = Promise.resolve(handle.grab()).catch((error) => {
        notifyFailure(error);
        return () => ({});
    });
    return {handle, move, write, at: {x: handle.x, y: handle.y}, step: done.peek().at(-1), queue: Promise.resolve()};
}

/** Moves wait their turn, since the first may have to wait for the library. */
function inTurn(held: Hold, work: (move: Move) => void): void {
    held.queue = held.queue.then(async () => work(await held.move));
}

function moveTo(held: Hold, move: Move, to: Point, grain: number): void {
    held.at = to;
    held.write(`Move the ${held.handle.isOfRange ? "range" : "curve"}`, move(to, grain), held);
    held.step = done.peek().at(-1);
}

/** Goes one stride, or as many as it takes to change a number. */
function nudge(held: Hold, move: Move, by: Point, grain: number): void {
    const now = move(held.at, grain);
    const tries = Array.from({length: MOST_TRIES}, (_, index) =>
        ({x: held.at.x + (index + 1) * by.x, y: held.at.y + (index + 1) * by.y}));
    const to = tries.find((point) => !sameJson(move(point, grain), now));
    if (to) {
        moveTo(held, move, to, grain);
    }
}

export function Grip({handle, pixels, valueText, write, onDragging, children}: GripProps): VNode {
    const byKeys = useRef<Hold | null>(null);
    const isUnderway = useRef(0);

    const drag = (start: PointerEvent): void => {
        const element = start.currentTarget as SVGElement;
        const held = hold(handle, write);
        const listening = new AbortController();
        const {signal} = listening;
        const finish = (): void => {
            listening.abort();
            void held.queue.then(() => onDragging(false));
        };
        const callOff = (): void => {
            inTurn(held, () => cancelGesture(held));
            finish();
        };
        addEventListener("pointermove", (event) => {
            const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
            if (held.isSideways === undefined && Math.hypot(across, down) < SLACK_PIXELS) {
                return;
            }
            held.isSideways ??= Math.abs(across) > Math.abs(down);
            const axis = handle.moves === "either" ? (held.isSideways ? "x" : "y") : handle.moves;
            const to = {
                x: handle.x + (axis === "y" ? 0 : across / pixels.x),
                y: handle.y + (axis === "x" ? 0 : down / pixels.y),
            };
            inTurn(held, (move) => moveTo(held, move, to, event.altKey ? GRAIN / 10 : GRAIN));
        }, {signal});
        addEventListener("pointerup", finish, {signal});
        addEventListener("pointercancel", callOff, {signal});
        addEventListener("keydown", (event) => event.key === "Escape" && callOff(), {signal});
        element.setPointerCapture(start.pointerId);
        byKeys.current = null;
        onDragging(true);
    };

    const press = (event: KeyboardEvent): void => {
        const [right, up] = ARROWS.get(event.key) ?? [0, 0];
        if ((event.key === "Delete" || event.key === "Backspace") && handle.remove) {
            (event.currentTarget as Element).closest("svg")?.querySelector<SVGElement>(".grip:not(.is-range)")?.focus();
            write("Remove a point", {curve: handle.remove()});
        } else if (right || up) {
            event.preventDefault();
            // Like any slider, a handle with one axis takes all four arrows.
            const isSideways = handle.moves === "x" || (handle.moves !== "y" && right !== 0);
            const last = byKeys.current;
            const goesOn = last && (isUnderway.current > 0 || last.step === done.peek().at(-1))
                && (handle.moves !== "either" || last.isSideways === isSideways);
            const held = byKeys.current = goesOn ? last : {...hold(handle, write), isSideways};
            const size = (right + up) * (event.shiftKey ? 10 : 1) * (event.altKey ? 0.1 : 1);
            const by = isSideways ? {x: size * Math.sign(pixels.x) * (held.handle.stride ?? GRAIN), y: 0}
                : {x: 0, y: size * GRAIN};
            isUnderway.current++;
            inTurn(held, (move) => nudge(held, move, by, event.altKey ? GRAIN / 10 : GRAIN));
            void held.queue.then(() => isUnderway.current--);
        }
    };

    return (
        <g class={`grip moves-${handle.moves}${handle.isOfRange ? " is-range" : ""}`} role="slider" tabindex={0}
            aria-label={handle.label} aria-valuetext={valueText} aria-valuemin={0} aria-valuemax={1}
            aria-valuenow={handle.moves === "x" ? handle.x : handle.y} onKeyDown={press}
            onPointerDown={(event) => event.button === 0 && drag(event)} onBlur={() => (byKeys.current = null)}
            onDblClick={(event) => {
                if (handle.remove) {
                    event.stopPropagation();
                    write("Remove a point", {curve: handle.remove()});
                }
            }}>
            {children}
        </g>
    );
}
