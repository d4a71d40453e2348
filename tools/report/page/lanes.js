// One agent's lane of the timeline. A canvas, since a lane may have thousands of bars.

/** @typedef {{from: number, to: number}} View The ticks that are in sight. */

const LANE = {height: 34, barTop: 7, barHeight: 20};

/** @type {(decision: Decision) => boolean} Whether it is neither an inner one nor a query. */
const isOwn = ({path, query}) => !path && !query;

class Lane {
    /** @param {Timeline} agent */
    constructor(agent) {
        this.agent = agent;
        this.switches = new Set(agent.switches);
        this.decisions = [...agent.switches, ...agent.stays].sort((a, b) => a.order - b.order);
        this.canvas = document.createElement("canvas");
        this.element = html("div.lane",
            html("span", `${agent.ordinal + 1}`, html("small", agent.profile)), this.canvas);
    }

    /**
     * @param {number} tick
     * @returns {Span | undefined}
     */
    spanAt(tick) {
        return this.agent.spans.find(([from, to]) => from <= tick && tick < to);
    }

    /**
     * The nearest decision, preferring those of the bar at that tick, and the last of one tick.
     * Within a tick, the agent's own decision goes before inner ones and queries.
     * @param {number} tick
     * @returns {Decision | undefined}
     */
    decisionNear(tick) {
        const span = this.spanAt(tick);
        const within = this.decisions.filter(({at}) => span && span[0] <= at && at < span[1]);
        /** @type {(decision: Decision) => number} */
        const distance = (decision) =>
            Math.abs(decision.at + 0.5 - tick) + (isOwn(decision) ? 0 : 1e-6);
        const choices = within.length > 0 ? within : this.decisions;
        return choices.reduce((best, next) => (distance(next) <= distance(best) ? next : best),
            choices[0]);
    }

    /**
     * The latest kept decision of one place, up to the tick of `current` and within its bar.
     * @param {number[] | undefined} place A `decide` node, or undefined for the agent itself.
     * @param {Decision} current
     * @returns {Decision | undefined}
     */
    decisionOf(place, current) {
        const [from] = this.spanAt(current.at) || [current.at];
        return this.decisions.filter((each) => from <= each.at && each.at <= current.at &&
            (place ? each.path && isSamePath(each.path, place) : isOwn(each))).pop();
    }

    /**
     * @param {View} view
     * @param {number} width
     * @param {(name: string) => string} theme Gives the value of a CSS property.
     * @param {Decision | undefined} selected
     */
    draw(view, width, theme, selected) {
        this.canvas.width = width * devicePixelRatio;
        this.canvas.height = LANE.height * devicePixelRatio;
        const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
        pen.scale(devicePixelRatio, devicePixelRatio);
        /** @type {(tick: number) => number} */
        const place = (tick) => clamp((tick - view.from) * width / (view.to - view.from), -9,
            width + 9);
        const spans = this.agent.spans.filter(([from, to]) => to >= view.from && from <= view.to);
        pen.fillStyle = theme("--track");
        pen.fillRect(place(this.agent.first), LANE.barTop,
            place(this.agent.last + 1) - place(this.agent.first), LANE.barHeight);
        pen.font = `600 11px ${theme("font-family")}`;
        spans.forEach((span) => drawSpan(pen, span, place(span[0]), place(span[1])));
        pen.fillStyle = theme("--alert");
        spans.filter((span) => span[6] > 0).forEach(([from]) => drawDither(pen, place(from)));
        const inSight = this.decisions.filter(({at}) => at >= view.from - 1 && at <= view.to);
        const below = LANE.barTop + LANE.barHeight + 1;
        pen.fillStyle = theme("--faint");
        inSight.forEach(({at}) => pen.fillRect(place(at + 0.5) - 0.5, below, 1, 3));
        pen.fillStyle = theme("--warning");
        inSight.filter(({now}) => now !== undefined)
            .forEach(({at}) => pen.fillRect(place(at + 0.5) - 1, below, 2, 5));
        if (selected) {
            pen.fillStyle = theme("--card");
            pen.fillRect(place(selected.at + 0.5) - 2, 0, 4, LANE.height);
            pen.fillStyle = theme("--ink");
            pen.fillRect(place(selected.at + 0.5) - 1, 0, 2, LANE.height);
        }
        this.element.classList.toggle("selected", selected !== undefined);
    }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Span} span
 * @param {number} left
 * @param {number} right
 */
function drawSpan(pen, [, , option, label], left, right) {
    const width = right - left;
    pen.fillStyle = colourOf(option);
    pen.fillRect(left, LANE.barTop, width > 5 ? width - 1 : Math.max(width, 0.5), LANE.barHeight);
    const start = Math.max(left, 0) + 5;
    if (width > 24 && start + pen.measureText(label).width + 5 < right) {
        pen.fillStyle = "#0b0d10";
        pen.fillText(label, start, LANE.barTop + 14);
    }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 */
function drawDither(pen, x) {
    pen.beginPath();
    pen.moveTo(x - 3, 1);
    pen.lineTo(x + 3, 1);
    pen.lineTo(x, LANE.barTop - 1);
    pen.fill();
}
