// Making elements and wording numbers. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} parent
 * @param {Child[]} children
 * @returns {E}
 */
function fill(parent, children) {
    for (const child of children) {
        if (child) {
            parent.append(child);
        }
    }
    return parent;
}

/**
 * @param {string} selector A tag and its classes, as in "td.number".
 * @param {...Child} children
 * @returns {HTMLElement}
 */
function html(selector, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    element.classList.add(...classes);
    return fill(element, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
function svg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
    }
    return fill(element, children);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(text, title, action) {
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
 * @param {(item: T) => Child} draw
 * @param {number} [batch]
 * @returns {HTMLElement} The button for the next batch.
 */
function inBatches(container, items, draw, batch = 60) {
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
 * @param {number} fraction
 * @param {string} colour
 * @returns {HTMLElement}
 */
function bar(fraction, colour) {
    const filled = html("span");
    filled.style.width = `${100 * clamp(fraction || 0, 0, 1)}%`;
    filled.style.background = colour;
    return html("span.bar", filled);
}

/**
 * @param {MouseEvent} event
 * @param {...Child} children
 */
function showTip(event, ...children) {
    const tip = byId("tip");
    tip.textContent = "";
    fill(tip, children).hidden = false;
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    tip.style.left = `${Math.max(8, Math.min(event.clientX + 12, room))}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
}

function hideTip() {
    byId("tip").hidden = true;
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {<T>(items: T[], measure: (item: T) => number) => number} */
const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);

/** @type {(value: number) => string} */
const count = (value) => value.toLocaleString("en-US");

/** @type {(value: number, noun: string) => string} */
const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @type {(parts: (string | false | null | undefined)[]) => string} */
const dotted = (parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {Raw | undefined} value
 * @param {number} [digits]
 * @returns {string}
 */
function figure(value, digits = 4) {
    if (typeof value === "number") {
        return String(Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e9
            ? Math.round(value) : Number(value.toPrecision(digits)));
    }
    const words = new Map([["inf", "∞"], ["-inf", "-∞"], ["nan", "–"], ["skipped", "not asked"]]);
    return value === null ? "missing" : words.get(String(value)) || "–";
}

/** @type {(value: number | string, word?: (value: number) => string) => string} */
const numberOrFormula = (value, word = figure) => (typeof value === "string" ? value : word(value));

/**
 * Never rounds a part to none or to all.
 * @param {number} part
 * @param {number} whole
 * @returns {string}
 */
function percent(part, whole) {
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
function duration(seconds) {
    if (seconds < 120) {
        return `${figure(seconds, 3)} s`;
    }
    return seconds < 7200 ? `${figure(seconds / 60, 3)} min` : `${figure(seconds / 3600, 3)} h`;
}
