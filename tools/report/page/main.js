// Puts the sections together. One with nothing to show is left out.

import * as Data from "./types.js";
import {address, noteInAddress, notePlace, restorePlace} from "./address.js";
import {changesSection} from "./changes.js";
import {curvesSection} from "./curves.js";
import {duration, html} from "./dom.js";
import {prepareModel} from "./model.js";
import {findDither} from "./moments.js";
import {ditherSection, optionsSection} from "./options.js";
import {fileName, overview} from "./overview.js";
import {TimelineView} from "./timeline.js";
import {treesSection} from "./trees.js";

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} title
 * @param {string} lead
 * @param {Data.Child[]} content
 */
function addSection(title, lead, content) {
    if (content.length === 0) {
        return;
    }
    const section = html("section", html("h2", title), html("p.muted", lead), ...content);
    section.id = title.toLowerCase();
    const link = html("a", title);
    link.setAttribute("href", `#section=${section.id}`);
    link.addEventListener("click", (event) => {
        event.preventDefault();
        noteInAddress({section: section.id});
        section.tabIndex = -1;
        section.focus({preventScroll: true});
        section.scrollIntoView();
    });
    byId("links").append(link);
    byId("report").append(section);
}

/**
 * @param {Data.Model} model
 * @param {Data.Trace} trace
 */
function addTraceSections(model, trace) {
    /** @type {TimelineView} */
    const timeline = new TimelineView({model, trace,
        onSelect: () => notePlace(timeline), onLook: () => notePlace(timeline)});
    /** @type {(moment: Data.Moment, view?: Data.View) => void} */
    const show = (moment, view = timeline.view) => {
        timeline.look(view);
        timeline.choose(moment);
        byId("timeline").scrollIntoView();
        timeline.focus();
    };
    addSection("Dithering", "An agent drops what it is doing for something else, and drops that " +
        `to go back within ${duration(trace.dither_seconds)}. The usual cure is persistence.`,
    ditherSection(trace, (profile, dither) => {
        const found = findDither(trace, profile, dither);
        return found && (() => show(found.moment, found.view));
    }));
    addSection("Changes", "What this model would choose instead, with each score as it was and " +
        "as it would be.", changesSection(trace, show));
    addSection("Timeline", "Click a bar to open that moment; the arrow keys step on. " +
        "Double-click or Ctrl-scroll to zoom, and drag to move.", [timeline.element]);
    restorePlace(timeline);
}

/** @param {Data.PageData} page */
function drawReport(page) {
    const {trace} = page;
    const model = prepareModel(page.model);
    document.title = `${fileName(page.model_path)} · deem report`;
    byId("report").append(overview(page));
    addSection("Options", trace ? "Where the time went, and how the instances ended."
        : "What each profile can choose from.", optionsSection(model, trace));
    if (trace && trace.timelines.length > 0) {
        addTraceSections(model, trace);
    }
    addSection("Curves", "The score that each input earns" + (trace ? ", over a histogram of the " +
        "values that it took. Bars beside the range count what was clamped." : "."),
    curvesSection(model, trace));
    addSection("Trees", "What the options do once chosen.", treesSection(model));
    byId("report").append(html("footer.muted", `Made by deem ${page.version}`));
    const section = document.getElementById(address.get("section") || "");
    if (section) {
        section.scrollIntoView();
    }
}

drawReport(JSON.parse(byId("data").textContent || ""));
