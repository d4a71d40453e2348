// The lanes of the timeline. Each is a canvas, since it may have thousands of bars.

import * as Data from "./types.js";
import {clamp, dotted, html} from "./dom.js";
import {colourOf} from "./model.js";
import {agentName, decisionsOf} from "./moments.js";

const LANE = {height: 34, barTop: 7, barHeight: 20};

/**
 * Agents of one name share a lane if they lived one after another, as a soldier's lives do. Those
 * that decide come first.
 * @param {Data.Timeline[]} timelines
 * @returns {Data.Timeline[][]}
 */
export function shareLanes(timelines) {
    /** @type {Data.Timeline[][]} */
    const lanes = [];
    for (const agent of [...timelines].sort((a, b) => a.ordinal - b.ordinal)) {
        const free = agent.name && lanes.find((lives) => lives[0].name === agent.name &&
            lives[lives.length - 1].last <= agent.first);
        if (free) {
            free.push(agent);
        } else {
            lanes.push([agent]);
        }
    }
    /** @type {(lives: Data.Timeline[]) => number} */
    const decides = (lives) => Number(lives.some((agent) => agent.decides));
    const {compare} = new Intl.Collator("en", {numeric: true});
    return lanes.sort((a, b) =>
        decides(b) - decides(a) || compare(agentName(a[0]), agentName(b[0])));
}

export class Lane {
    constructor() {
        /** @type {Data.Timeline[]} */
        this.lives = [];
        /** @type {{at: number, colour: string}[]} */
        this.pins = [];
        this.label = html("span");
        this.canvas = document.createElement("canvas");
        this.element = html("div.lane", this.label, this.canvas);
    }

    /** @param {Data.Timeline[]} lives */
    show(lives) {
        const latest = lives[lives.length - 1];
        this.lives = lives;
        this.label.textContent = agentName(latest);
        this.label.title = dotted([agentName(latest), latest.profile]);
        this.label.append(html("small", latest.profile));
    }

    /**
     * @param {string} wanted In lower case.
     * @returns {boolean}
     */
    matches(wanted) {
        return this.lives.some((agent) => agent.id === wanted ||
            `${agentName(agent)} ${agent.profile}`.toLowerCase().includes(wanted));
    }

    /**
     * @param {number} at
     * @returns {Data.Timeline} The agent that lived then, or else nearest to then.
     */
    agentNear(at) {
        /** @type {(agent: Data.Timeline) => number} */
        const distance = ({first, last}) => Math.abs(at - clamp(at, first, last));
        return this.lives.reduce((best, next) => (distance(next) <= distance(best) ? next : best));
    }

    /**
     * @param {Data.View} view
     * @param {number} width
     * @param {(name: string) => string} theme Gives the value of a CSS property.
     * @param {number | undefined} selected A place.
     */
    draw(view, width, theme, selected) {
        this.canvas.width = width * devicePixelRatio;
        this.canvas.height = LANE.height * devicePixelRatio;
        const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.font = `600 11px ${theme("font-family")}`;
        /** @type {(at: number) => number} */
        const place = (at) => clamp((at - view.from) * width / (view.to - view.from), -9,
            width + 9);
        this.lives.filter(({first, last}) => last >= view.from - 1 && first <= view.to)
            .forEach((agent) => drawLife(pen, agent, view, place, theme));
        for (const {at, colour} of this.pins) {
            pen.fillStyle = theme(colour);
            drawPin(pen, place(at + 0.5));
        }
        if (selected !== undefined) {
            pen.fillStyle = theme("--card");
            pen.fillRect(place(selected + 0.5) - 2, 0, 4, LANE.height);
            pen.fillStyle = theme("--ink");
            pen.fillRect(place(selected + 0.5) - 1, 0, 2, LANE.height);
        }
    }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Data.Timeline} agent
 * @param {Data.View} view
 * @param {(at: number) => number} place
 * @param {(name: string) => string} theme
 */
function drawLife(pen, agent, view, place, theme) {
    const spans = agent.spans.filter(([from, to]) => to >= view.from && from <= view.to);
    pen.fillStyle = theme("--track");
    pen.fillRect(place(agent.first), LANE.barTop, place(agent.last + 1) - place(agent.first),
        LANE.barHeight);
    spans.forEach((span) => drawSpan(pen, span, place(span[0]), place(span[1])));
    pen.fillStyle = theme("--alert");
    spans.filter((span) => span[6] > 0).forEach(([from]) => drawDither(pen, place(from)));
    const inSight = decisionsOf(agent).filter(({at}) => at >= view.from - 1 && at <= view.to);
    pen.fillStyle = theme("--faint");
    inSight.forEach(({at}) =>
        pen.fillRect(place(at + 0.5) - 0.5, LANE.barTop + LANE.barHeight + 1, 1, 3));
    pen.fillStyle = theme("--warning");
    inSight.filter(({now}) => now !== undefined).forEach(({at}) => drawPin(pen, place(at + 0.5)));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Data.Span} span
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

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 */
function drawPin(pen, x) {
    pen.beginPath();
    pen.moveTo(x - 4, LANE.height);
    pen.lineTo(x + 4, LANE.height);
    pen.lineTo(x, LANE.barTop + LANE.barHeight - 1);
    pen.fill();
}
