// The timeline: zooming, and choosing the decision that is shown beneath it.

class TimelineView {
    /** @param {Trace} trace */
    constructor(trace) {
        this.trace = trace;
        this.lanes = trace.timelines.map((agent) => new Lane(agent));
        this.whole = {
            from: Math.min(...trace.timelines.map((agent) => agent.first)),
            to: Math.max(...trace.timelines.map((agent) => agent.last + 1)),
        };
        this.view = this.whole;
        /** @type {{lane: Lane, decision: Decision} | undefined} */
        this.selected = undefined;
        this.axis = html("div.axis");
        this.heading = html("h3");
        this.body = html("div.columns");
        this.steppers = /** @type {const} */ ([
            ["« Switch", "The switch before (Shift+Left)", -1, true],
            ["‹", "The decision before (Left)", -1, false],
            ["›", "The next decision (Right)", 1, false],
            ["Switch »", "The next switch (Shift+Right)", 1, true],
        ]).map(([text, title, way, switchesOnly]) => ({
            way, switchesOnly, element: button(text, title, () => this.step(way, switchesOnly))}));
        this.element = this.build();
        this.lanes.forEach((lane) => this.listen(lane));
        new ResizeObserver(() => this.draw()).observe(this.axis);
        matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
        const first = this.lanes.find((lane) => lane.decisions.length > 0);
        if (first) {
            this.select(first, first.decisions[0]);
        }
    }

    /** @returns {HTMLElement} */
    build() {
        const options = new Set(this.lanes.flatMap(({agent}) => agent.spans.map((at) => at[2])));
        const middle = () => (this.selected && this.shows(this.selected.decision.at)
            ? this.selected.decision.at + 0.5 : (this.view.from + this.view.to) / 2);
        const element = html("div.stack",
            html("div.card",
                html("div.toolbar",
                    html("div.legend",
                        ...[...options].slice(0, 30).map((name) => chip(name, name || "orders")),
                        html("span.chip", html("span.alert", "▾"), "dither"),
                        this.trace.changed > 0 && html("span.chip", html("span.changed", "▮"),
                            "this model would choose otherwise")),
                    html("div.buttons",
                        button("←", "Earlier", () => this.pan(-0.5)),
                        button("→", "Later", () => this.pan(0.5)),
                        button("−", "Zoom out", () => this.zoom(3, middle())),
                        button("+", "Zoom in", () => this.zoom(1 / 3, middle())),
                        button("All", "Show the whole trace", () => this.look(this.whole)))),
                html("div.lanes", html("div.lane.ruler", html("small", "agent \\ tick"), this.axis),
                    ...this.lanes.map((lane) => lane.element))),
            this.lanes.some((lane) => lane.decisions.length > 0) && html("div.card.decision",
                html("div.toolbar", this.heading,
                    html("div.buttons", ...this.steppers.map((stepper) => stepper.element))),
                this.body));
        element.tabIndex = 0;
        element.addEventListener("keydown", (event) => this.onKey(event));
        return element;
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const way = ["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1;
        if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey || !this.selected) {
            return;
        }
        event.preventDefault();
        if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
            this.step(way, event.shiftKey);
            return;
        }
        const lanes = this.lanes.filter((lane) => lane.decisions.length > 0);
        const lane = lanes[lanes.indexOf(this.selected.lane) + way];
        if (lane) {
            this.select(lane, lane.decisionNear(this.selected.decision.at + 0.5));
            lane.element.scrollIntoView({block: "nearest"});
        }
    }

    /** @param {Lane} lane */
    listen(lane) {
        const {canvas} = lane;
        /** @type {(event: MouseEvent) => number} */
        const tickAt = (event) => {
            const box = canvas.getBoundingClientRect();
            return this.view.from +
                (this.view.to - this.view.from) * (event.clientX - box.left) / box.width;
        };
        /** @type {{x: number, tick: number, moved: boolean} | undefined} */
        let drag;
        canvas.addEventListener("pointerdown", (event) => {
            drag = {x: event.clientX, tick: tickAt(event), moved: false};
            canvas.setPointerCapture(event.pointerId);
        });
        canvas.addEventListener("pointermove", (event) => {
            if (drag && event.buttons && (drag.moved || Math.abs(event.clientX - drag.x) > 4)) {
                drag.moved = true;
                hideTip();
                this.pan((drag.tick - tickAt(event)) / (this.view.to - this.view.from));
            } else {
                describeSpan(event, lane.spanAt(tickAt(event)));
            }
        });
        canvas.addEventListener("click", (event) => {
            if (!drag || !drag.moved) {
                this.select(lane, lane.decisionNear(tickAt(event)));
            }
        });
        canvas.addEventListener("dblclick", (event) => this.zoom(1 / 4, tickAt(event)));
        canvas.addEventListener("pointerleave", hideTip);
        canvas.addEventListener("wheel", (event) => {
            if (event.ctrlKey || event.metaKey) {
                event.preventDefault();
                this.zoom(Math.exp(clamp(event.deltaY, -40, 40) / 100), tickAt(event));
            }
        }, {passive: false});
    }

    /**
     * @param {number} tick
     * @returns {boolean}
     */
    shows(tick) {
        return tick >= this.view.from && tick + 1 <= this.view.to;
    }

    /** @param {View} wanted */
    look(wanted) {
        const length = clamp(this.whole.to - this.whole.from, 1,
            Math.max(wanted.to - wanted.from, 8));
        const from = clamp((wanted.from + wanted.to - length) / 2, this.whole.from,
            this.whole.to - length);
        this.view = {from, to: from + length};
        this.draw();
    }

    /**
     * @param {number} factor
     * @param {number} about The tick that stays where it is.
     */
    zoom(factor, about) {
        const {from, to} = this.view;
        this.look({from: about + (from - about) * factor, to: about + (to - about) * factor});
    }

    /** @param {number} widths */
    pan(widths) {
        const {from, to} = this.view;
        this.look({from: from + widths * (to - from), to: to + widths * (to - from)});
    }

    /**
     * @param {number} way
     * @param {boolean} switchesOnly
     * @returns {Decision | undefined}
     */
    neighbour(way, switchesOnly) {
        if (!this.selected) {
            return undefined;
        }
        const {lane, decision: {order}} = this.selected;
        const beyond = lane.decisions.filter((each) => (each.order - order) * way > 0 &&
            (!switchesOnly || lane.switches.has(each)));
        return beyond[way > 0 ? 0 : beyond.length - 1];
    }

    /**
     * @param {number} way
     * @param {boolean} switchesOnly
     */
    step(way, switchesOnly) {
        if (this.selected) {
            this.select(this.selected.lane, this.neighbour(way, switchesOnly));
        }
    }

    /**
     * @param {Lane} lane
     * @param {Decision | undefined} decision
     */
    select(lane, decision) {
        if (!decision) {
            return;
        }
        this.selected = {lane, decision};
        const {heading, body} = drawDecision(this.trace, lane, decision, (other) => {
            this.select(lane, other);
            this.element.focus({preventScroll: true});
        });
        this.heading.textContent = this.body.textContent = "";
        fill(this.heading, heading);
        fill(this.body, body);
        for (const {element, way, switchesOnly} of this.steppers) {
            element.setAttribute("aria-disabled", String(!this.neighbour(way, switchesOnly)));
        }
        const {from, to} = this.view;
        this.pan(this.shows(decision.at) ? 0 : (decision.at - from) / (to - from) - 0.5);
    }

    /**
     * @param {string} profile
     * @param {Dither} dither
     * @returns {(() => void) | undefined} What shows such a dither, if one was kept.
     */
    findDither(profile, {first, second}) {
        for (const lane of this.lanes.filter(({agent}) => agent.profile === profile)) {
            const {spans} = lane.agent;
            const own = lane.agent.switches.filter(isOwn);
            const decided = new Map(own.map((each) => [each.at, each]));
            const index = spans.findIndex(([from, , option, , , , dithers], at) => {
                const before = at > 0 && spans[at - 1][1] === from ? spans[at - 1][2] : null;
                return dithers > 0 && decided.has(from) &&
                    (option === first ? before === second : option === second && before === first);
            });
            if (index >= 0) {
                const [at] = spans[index];
                const reach = 3 * (at - spans[Math.max(0, index - 1)][0]) + 10;
                return () => {
                    this.look({from: at - reach, to: at + reach});
                    this.select(lane, decided.get(at));
                    lane.element.scrollIntoView({block: "nearest"});
                    byId("timeline").scrollIntoView();
                    this.element.focus({preventScroll: true});
                };
            }
        }
        return undefined;
    }

    draw() {
        const width = this.axis.clientWidth;
        const style = getComputedStyle(document.body);
        const {selected} = this;
        for (const lane of width > 0 ? this.lanes : []) {
            lane.draw(this.view, width, (name) => style.getPropertyValue(name),
                selected && selected.lane === lane ? selected.decision : undefined);
        }
        this.axis.textContent = "";
        fill(this.axis, axisMarks(this.view, width));
    }
}

/**
 * @param {View} view
 * @param {number} width
 * @returns {HTMLElement[]}
 */
function axisMarks({from, to}, width) {
    const least = Math.max(1, (to - from) * 80 / Math.max(width, 1));
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((times) => times * power >= least) || 10);
    const last = to - 0.5 - (to - from) * 7 * count(Math.ceil(to)).length / Math.max(width, 1);
    const marks = [];
    for (let tick = Math.ceil(from / step) * step; tick < last; tick += step) {
        const mark = html("span", count(tick));
        mark.style.left = `${100 * (tick + 0.5 - from) / (to - from)}%`;
        marks.push(mark);
    }
    return marks;
}

/**
 * @param {MouseEvent} event
 * @param {Span | undefined} span
 */
function describeSpan(event, span) {
    if (!span) {
        hideTip();
        return;
    }
    const [from, to, option, label, seconds, instances, dithers] = span;
    showTip(event, chip(option, label), html("small", dotted([
        to - from > 1 ? `ticks ${count(from)} to ${count(to - 1)}` : `tick ${count(from)}`,
        duration(seconds),
        instances > 1 && `the longest of ${instances} instances`,
        dithers > 0 && counted(dithers, "dither")])));
}
