import type {VNode} from "preact";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
    add: "M8 3v10M3 8h10",
    alert: "M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
    back: "M10 3 5 8l5 5",
    changes: "M3.5 1.5h6l3 3v10h-9zM8 5v4M6 7h4M6 11.5h4",
    check: "m3 8.5 3.5 3.5L13 4.5",
    close: "m4 4 8 8M12 4l-8 8",
    curve: "M2 13c7 0 5-10 12-10",
    down: "m3.5 6 4.5 4.5L12.5 6",
    flag: "M4 14V2.5h8.5l-2 3 2 3H4",
    forward: "m6 3 5 5-5 5",
    help: "M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.6 8 9.1 8 10M8 13v.1",
    link: "M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
    live: "M1.5 8h3l2-5 3 10 2-5h3",
    more: "M3.2 8a.4.4 0 1 0 0 .01M8.4 8a.4.4 0 1 0 0 .01M13.6 8a.4.4 0 1 0 0 .01",
    pause: "M5.5 3.5v9M10.5 3.5v9",
    play: "M5 3v10l8-5z",
    redo: "M10 2.5 13.5 6 10 9.5M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
    remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
    reset: "M3 3v3.5h3.5M3.3 6.5a5 5 0 1 1 .2 3.7",
    search: "M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9zM10.5 10.5l3 3",
    settings: "M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 3.2v3.6M6 9.2v3.6",
    undo: "M6 2.5 2.5 6 6 9.5M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
    up: "m3.5 10 4.5-4.5 4.5 4.5",
    wrap: "M5.5 3h-2.5v10h2.5M10.5 3h2.5v10h-2.5M6.5 8h3",
};

export type IconName = keyof typeof PATHS;

export function Icon({name}: {name: IconName}): VNode {
    return <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]}/></svg>;
}
