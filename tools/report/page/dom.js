// Making elements and wording numbers. Strings only ever become text nodes, never markup.

import * as Data from "./types.js";

/**
 * @template {Element} E
 * @param {E} parent
 * @param {Data.Child[]} children
 * @returns {E}
 */
export function fill(parent, children) {
    for (const child of children) {
        if (child) {
            parent.append(child);
        }
    }
    return parent;
}

/**
 * @param {string} selector A tag and its classes, as in "td.number".
 * @param {...Data.Child} children
 * @returns {HTMLElement}
 */
export function html(selector, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    element.classList.add(...classes);
    return fill(element, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Data.Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
    }
    return fill(element, children);
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
export function button(text, title, action) {
    const element = fill(document.createElement("button"), [text]);
    element.title = title;
    element.addEventListener("click", action);
    return element;
}

/**
 * Draws a long list a batch at a time, so that no model is too big to open.
 * @template T
 * @param {HTMLElement} container
 * @param {T[]} items
 * @param {(item: T) => Data.Child} draw
 * @param {number} [batch]
 * @returns {HTMLElement} The button for the next batch.
 */
export function inBatches(container, items, draw, batch = 60) {
    let shown = 0;
    const more = button("", "", showMore);
    more.className = "more";
    function showMore() {
        fill(container, items.slice(shown, shown + batch).map(draw));
        shown += batch;
        more.textContent = `Show more (${count(items.length - shown)} left)`;
        more.hidden = shown >= items.length;
    }
    showMore();
    return more;
}

/**
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => Data.Child} draw
 * @returns {Data.Child}
 */
export function gallery(title, items, draw) {
    const cards = html("div.gallery");
    return items.length > 0 &&
        html("div", title && html("h3", title), cards, inBatches(cards, items, draw));
}

/**
 * @param {number} fraction
 * @param {string} colour
 * @returns {HTMLElement}
 */
export function bar(fraction, colour) {
    const filled = html("span");
    filled.style.width = `${100 * clamp(fraction || 0, 0, 1)}%`;
    filled.style.background = colour;
    return html("span.bar", filled);
}

const tip = html("div.tip");

/**
 * @param {MouseEvent} event
 * @param {...Data.Child} children
 */
export function showTip(event, ...children) {
    tip.textContent = "";
    document.body.append(fill(tip, children));
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    tip.style.left = `${Math.max(8, Math.min(event.clientX + 12, room))}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
}

export function hideTip() {
    tip.remove();
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {<T>(items: T[], measure: (item: T) => number) => number} */
export const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);

const GROUPED = new Intl.NumberFormat("en-US");

/** @type {(value: number) => string} */
export const count = (value) => GROUPED.format(value);

/** @type {(value: number, noun: string, plural?: string) => string} */
export const nounFor = (value, noun, plural = `${noun}s`) => (value === 1 ? noun : plural);

/** @type {(value: number, noun: string, plural?: string) => string} */
export const counted = (value, noun, plural) => `${count(value)} ${nounFor(value, noun, plural)}`;

/** @type {(parts: (string | false | null | undefined)[]) => string} */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {Data.Raw | undefined} value
 * @param {number} [digits]
 * @returns {string}
 */
export function figure(value, digits = 4) {
    if (typeof value === "number") {
        return String(Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e9
            ? Math.round(value) : Number(value.toPrecision(digits)));
    }
    const words = new Map([["inf", "∞"], ["-inf", "-∞"], ["nan", "–"], ["skipped", "not asked"]]);
    return value === null ? "missing" : words.get(String(value)) || "–";
}

/**
 * The fewest digits, from `least` up, with which the values that differ also look different.
 * @param {number[]} values
 * @param {number} [least]
 * @returns {number}
 */
export function digitsToTell(values, least = 4) {
    const different = new Set(values.map(Math.fround));
    let digits = least;
    while (digits < 9 &&
        new Set([...different].map((value) => figure(value, digits))).size < different.size) {
        digits++;
    }
    return digits;
}

/**
 * A number of the model, with all the digits that its float has.
 * @param {number} value
 * @returns {string}
 */
export function exactFigure(value) {
    let digits = 1;
    while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value)) {
        digits++;
    }
    return figure(value, digits);
}

/**
 * A value, with digits enough to show on which side of each bound it lies.
 * @param {Data.Raw | undefined} value
 * @param {(number | undefined)[]} bounds
 * @returns {string}
 */
export function figureBeside(value, bounds) {
    /** @type {(number: number, bound: number) => number} */
    const side = (number, bound) => Math.sign(Math.fround(number) - Math.fround(bound));
    let digits = 4;
    while (typeof value === "number" && digits < 9 && bounds.some((bound) =>
        bound !== undefined && side(Number(figure(value, digits)), bound) !== side(value, bound))) {
        digits++;
    }
    return figure(value, digits);
}

/** @type {(value: number | string, word?: (value: number) => string) => string} */
export const numberOrFormula = (value, word = figure) =>
    (typeof value === "string" ? value : word(value));

/**
 * Never rounds a part to none or to all.
 * @param {number} part
 * @param {number} whole
 * @returns {string}
 */
export function percent(part, whole) {
    const share = whole > 0 ? 100 * part / whole : 0;
    if (share > 0 && share < 0.1) {
        return "<0.1%";
    }
    return share > 99.9 && share < 100 - 1e-6 ? ">99.9%" : `${Number(share.toFixed(1))}%`;
}

/**
 * @param {number} seconds
 * @returns {string}
 */
export function duration(seconds) {
    if (seconds < 120) {
        return `${figure(seconds, 3)} s`;
    }
    return seconds < 7200 ? `${figure(seconds / 60, 3)} min` : `${figure(seconds / 3600, 3)} h`;
}

/**
 * A time of the match, as on a stopwatch: 0:09.4, or 1:02:30.
 * @param {number} seconds
 * @param {number} [decimals] At most.
 * @returns {string}
 */
export function stopwatch(seconds, decimals = 2) {
    const [whole, fraction = ""] = seconds.toFixed(decimals).split(".");
    const [hours, minutes] = [Math.floor(Number(whole) / 3600), Math.floor(Number(whole) / 60)];
    /** @type {(value: number) => string} */
    const sixtieths = (value) => `:${String(value % 60).padStart(2, "0")}`;
    return (hours > 0 ? hours + sixtieths(minutes) : minutes) + sixtieths(Number(whole)) +
        `.${fraction}`.replace(/\.?0*$/, "");
}

/** @type {(kind: string, title: string, text: string) => HTMLElement} */
export const notice = (kind, title, text) => html(`p.notice.${kind}`, html("b", title), " ", text);
