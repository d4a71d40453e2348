// The timeline: finding agents, zooming, and selecting a moment.

import * as Data from "./types.js";
import {changesOf} from "./changes.js";
import {button, clamp, count, counted, dotted, duration, fill, hideTip, html, showTip, stopwatch}
    from "./dom.js";
import {Lane, shareLanes} from "./lanes.js";
import {chip} from "./model.js";
import {MomentPanel} from "./moment_panel.js";
import {decisionsOf, momentAt, placeOf, spanAt, switchesOf, whenAt} from "./moments.js";
import {hasTimes, rulerMarks} from "./ruler.js";

/**
 * @typedef {object} TimelineSettings
 * @property {Data.Model} model
 * @property {Data.Trace} trace
 * @property {boolean} [panel] Whether to show the selected moment beneath, and to step through
 *     decisions. It does by default.
 * @property {(moment: Data.Moment) => void} [onSelect] Hears what the reader selects, but does
 *     not hear select().
 * @property {() => void} [onLook] Hears that the reader has changed `view` or the search.
 */

export class TimelineView {
    /** @param {TimelineSettings} settings */
    constructor({model, trace, panel = true, onSelect = () => {}, onLook = () => {}}) {
        this.model = model;
        this.trace = trace;
        this.onSelect = onSelect;
        this.onLook = onLook;
        /** @type {Map<number, Lane>} By the ordinal of its first agent. */
        this.lanesByAgent = new Map();
        /** @type {Lane[]} */
        this.lanes = [];
        /** @type {Data.Pin[]} */
        this.pins = [];
        /** @type {Data.Moment | undefined} */
        this.selected = undefined;
        this.whole = {from: 0, to: 0};
        this.view = this.whole;
        this.search = document.createElement("input");
        this.units = html("small");
        this.axis = html("div.axis");
        this.ruler = html("div.lane.ruler", this.units, this.axis);
        this.nobody = html("p.muted", "No agent matches.");
        this.scroller = html("div.lanes", this.ruler, this.nobody);
        this.legend = html("div.legend");
        this.panel = panel ? new MomentPanel(this) : undefined;
        this.element = this.build();
        this.redraw = () => this.draw();
        this.sizes = new ResizeObserver(this.redraw);
        this.sizes.observe(this.scroller);
        this.scroller.addEventListener("scroll", this.redraw);
        this.darkness = matchMedia("(prefers-color-scheme: dark)");
        this.darkness.addEventListener("change", this.redraw);
        this.update(trace);
    }

    /** Stops watching the page, so that the view can be collected. */
    destroy() {
        this.sizes.disconnect();
        this.darkness.removeEventListener("change", this.redraw);
        hideTip();
    }

    /** @returns {HTMLElement} */
    build() {
        const middle = () => (this.selected && this.shows(this.selected.at)
            ? this.selected.at + 0.5 : (this.view.from + this.view.to) / 2);
        this.search.type = "search";
        this.search.placeholder = "Find an agent";
        this.search.setAttribute("aria-label", "Find an agent by its name, profile or id");
        this.search.addEventListener("input", () => {
            this.filter();
            this.onLook();
        });
        const element = html("div.timeline.stack.view",
            html("div.card",
                html("div.toolbar", this.search,
                    html("div.buttons",
                        button("←", "Earlier", () => this.pan(-0.5)),
                        button("→", "Later", () => this.pan(0.5)),
                        button("−", "Zoom out", () => this.zoom(3, middle())),
                        button("+", "Zoom in", () => this.zoom(1 / 3, middle())),
                        button("All", "Show the whole trace", () => this.zoom(1e18, middle())))),
                this.scroller, this.legend),
            this.panel && this.panel.element);
        element.tabIndex = 0;
        element.addEventListener("keydown", (event) => this.onKey(event));
        return element;
    }

    /**
     * Shows other data, such as those of a trace that has grown. The selection stays. A view of
     * the whole trace stays whole, and one of its end follows the end.
     * @param {Data.Trace} trace
     * @param {Data.Model} [model]
     */
    update(trace, model = this.model) {
        const {view, whole, selected} = this;
        this.trace = trace;
        this.model = model;
        const from = trace.timelines.reduce((least, {first}) => Math.min(least, first), trace.end);
        this.whole = {from, to: Math.max(trace.end, from + 1)};
        this.arrangeLanes();
        this.drawLegend();
        const grown = view.to >= whole.to ? this.whole.to - whole.to : 0;
        this.look(view.to - view.from >= whole.to - whole.from ? this.whole
            : {from: view.from + grown, to: view.to + grown});
        const agent = selected && trace.timelines.find(({ordinal, id}) =>
            ordinal === selected.agent.ordinal && id === selected.agent.id);
        this.mark(selected && agent && momentAt(trace, agent, selected.at));
        this.setPins(this.pins);
    }

    /** A lane keeps its element, so that a drag on it outlasts an update. */
    arrangeLanes() {
        const known = this.lanesByAgent;
        this.lanesByAgent = new Map(shareLanes(this.trace.timelines).map((lives) => {
            const lane = known.get(lives[0].ordinal) || this.listen(new Lane());
            known.delete(lives[0].ordinal);
            lane.show(lives);
            return [lives[0].ordinal, lane];
        }));
        known.forEach((lane) => lane.element.remove());
        this.lanes = [...this.lanesByAgent.values()];
        this.lanes.reduce((previous, {element}) => {
            if (previous.nextSibling !== element) {
                previous.after(element);
            }
            return element;
        }, this.ruler);
        this.filter();
    }

    drawLegend() {
        const {timelines, changed} = this.trace;
        const options = new Set(timelines.flatMap(({spans}) => spans.map((span) => span[2])));
        this.units.textContent = hasTimes(this.trace) ? "time" : "tick";
        this.legend.textContent = "";
        fill(this.legend, [
            ...[...options].slice(0, 30).map((name) => chip(name, name || "orders")),
            html("span.chip", html("span.alert", "▾"), "dither"),
            changed > 0 && html("span.chip", html("span.changed", "▴"),
                "this model would choose otherwise"),
        ]);
    }

    /** Hides the lanes that the search does not match. */
    filter() {
        const wanted = this.search.value.trim().toLowerCase();
        this.lanes.forEach((lane) => lane.element.toggleAttribute("hidden", !lane.matches(wanted)));
        this.nobody.hidden = this.lanes.length === 0 ||
            this.lanes.some(({element}) => !element.hidden);
        this.draw();
    }

    /** @param {Data.Pin[]} pins In place of any others. */
    setPins(pins) {
        this.pins = pins;
        this.lanes.forEach((lane) => lane.pins.splice(0));
        for (const {agent, tick, colour} of pins) {
            const place = placeOf(this.trace, agent, tick);
            const lane = place && this.laneOf(place.agent);
            if (place && lane) {
                lane.pins.push({at: place.at, colour});
            }
        }
        this.draw();
    }

    /**
     * @param {Data.Timeline} agent
     * @returns {Lane | undefined}
     */
    laneOf(agent) {
        return this.lanes.find(({lives}) => lives.includes(agent));
    }

    /**
     * @param {Lane} lane
     * @param {number} place
     * @returns {Data.Moment}
     */
    momentIn(lane, place) {
        const agent = lane.agentNear(Math.floor(place));
        return momentAt(this.trace, agent, clamp(Math.floor(place), agent.first, agent.last));
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const {selected} = this;
        /** @type {(way: number) => Data.Moment | undefined} */
        const inNextLane = (way) => {
            const lanes = this.lanes.filter(({element}) => !element.hidden);
            const index = lanes.findIndex(({lives}) => selected && lives.includes(selected.agent));
            const lane = lanes[index < 0 ? 0 : index + way];
            return lane && this.momentIn(lane, selected ? selected.at : 0);
        };
        const kind = event.shiftKey ? "switch" : "decision";
        /** @type {(way: number) => (() => Data.Moment | undefined) | undefined} */
        const along = (way) => (this.panel || event.shiftKey ? () => this.neighbour(way, kind)
            : undefined);
        const move = new Map([
            ["ArrowLeft", along(-1)],
            ["ArrowRight", along(1)],
            ["ArrowUp", () => inNextLane(-1)],
            ["ArrowDown", () => inNextLane(1)],
            ["p", () => this.neighbour(-1, "change")],
            ["n", () => this.neighbour(1, "change")],
        ]).get(event.key);
        const isTyping = event.target === this.search && event.key !== "ArrowDown";
        if (move && !isTyping && !event.altKey && !event.metaKey && !event.ctrlKey) {
            event.preventDefault();
            this.choose(move());
            if (event.target === this.search) {
                this.focus();
            }
        }
    }

    /**
     * @param {Lane} lane
     * @returns {Lane}
     */
    listen(lane) {
        const {canvas} = lane;
        /** @type {(event: MouseEvent) => number} */
        const placeAt = (event) => {
            const box = canvas.getBoundingClientRect();
            return this.view.from +
                (this.view.to - this.view.from) * (event.clientX - box.left) / box.width;
        };
        /** @type {{x: number, place: number, moved: boolean} | undefined} */
        let drag;
        canvas.addEventListener("pointerdown", (event) => {
            drag = {x: event.clientX, place: placeAt(event), moved: false};
            canvas.setPointerCapture(event.pointerId);
        });
        canvas.addEventListener("pointermove", (event) => {
            const place = placeAt(event);
            if (drag && event.buttons && (drag.moved || Math.abs(event.clientX - drag.x) > 4)) {
                drag.moved = true;
                hideTip();
                this.pan((drag.place - place) / (this.view.to - this.view.from));
            } else {
                describeSpan(event, this.trace, spanAt(lane.agentNear(Math.floor(place)), place));
            }
        });
        canvas.addEventListener("click", (event) => {
            if (!drag || !drag.moved) {
                this.choose(this.momentIn(lane, placeAt(event)));
            }
        });
        canvas.addEventListener("dblclick", (event) => this.zoom(1 / 4, placeAt(event)));
        canvas.addEventListener("pointerleave", hideTip);
        canvas.addEventListener("wheel", (event) => {
            if (event.ctrlKey || event.metaKey) {
                event.preventDefault();
                this.zoom(Math.exp(clamp(event.deltaY, -40, 40) / 100), placeAt(event));
            }
        }, {passive: false});
        return lane;
    }

    /**
     * @param {number} at
     * @returns {boolean}
     */
    shows(at) {
        return at >= this.view.from && at + 1 <= this.view.to;
    }

    /** @param {Data.View} wanted */
    look(wanted) {
        const {whole} = this;
        const length = clamp(whole.to - whole.from, 1, Math.max(wanted.to - wanted.from, 8));
        const from = clamp((wanted.from + wanted.to - length) / 2, whole.from, whole.to - length);
        this.view = {from, to: from + length};
        this.draw();
    }

    /**
     * @param {number} factor
     * @param {number} about The place that stays where it is.
     */
    zoom(factor, about) {
        const {from, to} = this.view;
        this.look({from: about + (from - about) * factor, to: about + (to - about) * factor});
        this.onLook();
    }

    /** @param {number} widths */
    pan(widths) {
        const {from, to} = this.view;
        this.look({from: from + widths * (to - from), to: to + widths * (to - from)});
        this.onLook();
    }

    /**
     * The next moment of a kind, either way from the selected one. A change may be any agent's.
     * In a lane with no decisions, a step goes to where its tree moves on.
     * @param {number} way 1 or -1.
     * @param {"decision" | "switch" | "change"} kind
     * @returns {Data.Moment | undefined}
     */
    neighbour(way, kind) {
        const {selected, trace} = this;
        const lane = selected && this.laneOf(selected.agent);
        if (!selected || !lane) {
            return undefined;
        }
        /** @type {{agent: Data.Timeline, at: number, decision?: Data.Decision}[]} */
        const stops = kind === "change"
            ? changesOf(trace).map((change) => ({...change, at: change.decision.at}))
            : lane.lives.flatMap((agent) => (decisionsOf(agent).length > 0
                ? (kind === "switch" ? switchesOf(agent) : decisionsOf(agent))
                    .map((decision) => ({agent, at: decision.at, decision}))
                : (kind === "switch" ? agent.spans : agent.trees).map(([at]) => ({agent, at}))));
        const beyond = stops.filter(({at, decision}) => way * (at - selected.at ||
            (decision && selected.decision ? decision.order - selected.decision.order : 0)) > 0);
        const stop = beyond[way > 0 ? 0 : beyond.length - 1];
        return stop && momentAt(trace, stop.agent, stop.at, stop.decision);
    }

    /** @param {Data.Moment | undefined} moment */
    mark(moment) {
        this.selected = moment;
        this.lanes.forEach(({element, lives}) =>
            element.classList.toggle("selected", !!moment && lives.includes(moment.agent)));
        if (this.panel && moment) {
            this.panel.show(this.model, this.trace, moment);
        }
    }

    /**
     * Selects a moment, and brings it into sight.
     * @param {Data.Moment | undefined} moment From momentAt(), for the trace that is shown.
     */
    select(moment) {
        const lane = moment && this.laneOf(moment.agent);
        this.mark(moment);
        if (lane && lane.element.hidden) {
            this.search.value = "";
            this.filter();
        }
        if (lane) {
            const {offsetTop, offsetHeight} = lane.element;
            this.scroller.scrollTop = clamp(this.scroller.scrollTop,
                offsetTop + offsetHeight - this.scroller.clientHeight,
                offsetTop - this.ruler.offsetHeight);
        }
        const half = (this.view.to - this.view.from) / 2;
        this.look(!moment || this.shows(moment.at) ? this.view
            : {from: moment.at - half, to: moment.at + half});
    }

    /** @param {Data.Moment | undefined} moment What the reader has selected. */
    choose(moment) {
        if (moment) {
            this.select(moment);
            this.onSelect(moment);
        }
    }

    focus() {
        this.element.focus({preventScroll: true});
    }

    /** Draws the lanes that are scrolled into sight, and frees the pixels of the rest. */
    draw() {
        const width = this.axis.clientWidth;
        const style = getComputedStyle(this.element);
        const {scrollTop, clientHeight} = this.scroller;
        const inSight = this.lanes.map(({element}) => width > 0 && !element.hidden &&
            Math.abs(element.offsetTop - scrollTop - clientHeight / 2) < clientHeight + 100);
        const {selected} = this;
        this.lanes.forEach((lane, index) => {
            if (inSight[index]) {
                lane.draw(this.view, width, (name) => style.getPropertyValue(name),
                    selected && lane.lives.includes(selected.agent) ? selected.at : undefined);
            } else {
                lane.canvas.width = 0;
            }
        });
        this.axis.textContent = "";
        fill(this.axis, rulerMarks(this.trace, this.view, width));
    }
}

/**
 * @param {MouseEvent} event
 * @param {Data.Trace} trace
 * @param {Data.Span | undefined} span
 */
function describeSpan(event, trace, span) {
    if (!span) {
        hideTip();
        return;
    }
    const [from, , option, label, seconds, instances, dithers] = span;
    const {tick, time} = whenAt(trace, from);
    const start = time === null ? `tick ${count(tick)}` : stopwatch(time);
    showTip(event, chip(option, label), html("small", dotted([
        `${duration(seconds)} from ${start}`,
        instances > 1 && `the longest of ${instances} instances`,
        dithers > 0 && counted(dithers, "dither")])));
}
