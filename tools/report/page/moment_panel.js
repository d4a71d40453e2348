// The card beneath the timeline, which shows the selected moment and steps on from it.

import * as Data from "./types.js";
import {drawMoment} from "./decision.js";
import {button, fill, html} from "./dom.js";
import {momentAt} from "./moments.js";

/**
 * @typedef {object} Stepper
 * @property {(way: number, kind: Step) => Data.Moment | undefined} neighbour
 * @property {(moment: Data.Moment | undefined) => void} choose
 * @property {() => void} focus Keeps the keyboard, when what had it is gone.
 *
 * @typedef {"decision" | "switch" | "change"} Step
 */

const STEP_BUTTONS = /** @type {const} */ ([
    ["▴ Change", "The change before (P)", -1, "change"],
    ["« Switch", "The switch before (Shift+Left)", -1, "switch"],
    ["‹", "The decision before (Left)", -1, "decision"],
    ["›", "The next decision (Right)", 1, "decision"],
    ["Switch »", "The next switch (Shift+Right)", 1, "switch"],
    ["Change ▴", "The next change (N)", 1, "change"],
]);

export class MomentPanel {
    /** @param {Stepper} stepper */
    constructor(stepper) {
        this.stepper = stepper;
        this.when = html("span.when");
        this.heading = html("h3");
        this.body = html("div.columns");
        this.buttons = STEP_BUTTONS.map(([text, title, way, kind]) => ({way, kind,
            element: button(text, title, () => stepper.choose(stepper.neighbour(way, kind)))}));
        // The buttons come before all that varies in size, so that they stay under the pointer.
        this.element = html("div.card.decision",
            html("div.toolbar", this.when,
                html("div.buttons", ...this.buttons.map(({element}) => element))),
            this.heading, this.body);
        this.element.hidden = true;
        this.when.setAttribute("aria-live", "polite");
    }

    /**
     * @param {Data.Model} model
     * @param {Data.Trace} trace
     * @param {Data.Moment} moment
     */
    show(model, trace, moment) {
        const drawn = drawMoment(model, trace, moment,
            (other) => this.stepper.choose(momentAt(trace, moment.agent, other.at, other)));
        for (const part of /** @type {const} */ (["when", "heading", "body"])) {
            if (this[part].contains(document.activeElement)) {
                this.stepper.focus();
            }
            this[part].textContent = "";
            fill(this[part], drawn[part]);
        }
        for (const {element, way, kind} of this.buttons) {
            element.hidden = kind === "change" && trace.changed === 0;
            element.setAttribute("aria-disabled", String(!this.stepper.neighbour(way, kind)));
        }
        this.element.hidden = false;
    }
}
