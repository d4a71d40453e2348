import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import type {Locator, Page} from "playwright-core";
import type {DecisionLine} from "../../tools/studio/page/protocol";
import {button, field, link, nameIt, replaced, saved, type} from "./actions";
import {eventually, openStudio, traceOf, type Studio} from "./harness";

const grip = (page: Page, name: string): Locator => page.getByRole("slider", {name, exact: true});

const curveOf = (...address: (string | number)[]): Record<string, string> =>
    ({view: "curves", curve: JSON.stringify(address)});

async function centreOf(part: Locator): Promise<[number, number]> {
    const box = await part.boundingBox();
    assert.ok(box);
    return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Where a number is written along the bottom, or up the side. */
const acrossAt = async (page: Page, input: number): Promise<number> =>
    (await centreOf(page.locator(`.plot-axes [text-anchor=middle]:text-is("${input}")`)))[0];
async function downAt(page: Page, score: number): Promise<number> {
    const [bottom, top] = await Promise.all([0, 4].map(async (line) =>
        (await centreOf(page.locator(".plot-axes line").nth(line)))[1]));
    return bottom + score * (top - bottom);
}

/** It leaves the button down. */
async function pull(page: Page, name: string, to: {x?: number; y?: number}): Promise<void> {
    const [x, y] = await centreOf(grip(page, name).locator("rect, .grip-dot"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(to.x ?? x, to.y ?? y, {steps: 3});
}

function scoresOf(studio: Studio, curve: string, ...xs: number[]): number[] {
    return studio.deem("curve", studio.model, curve, ...xs.map(String)).stdout.trim().split("\n").map(Number);
}

const barsTotal = (page: Page): Promise<number> => page.locator(".plot-bars rect").evaluateAll((bars) =>
    Math.round(bars.reduce((sum, bar) => sum + Number(bar.dataset.count), 0)));

test("a range is dragged in its input's units, over what the input met", async (t) => {
    const studio = await openStudio(t, {game: "arena", place: {view: "curves"}});
    const {page} = studio;
    const original = studio.read("veteran.json");
    await link(page, "dying").click();
    const readings = readFileSync(traceOf("arena"), "utf8").split("\n").filter((line) => line.includes('"flee"'))
        .flatMap((line) => (JSON.parse(line) as Partial<DecisionLine>).candidates ?? [])
        .filter(([option]) => option === "flee").length;
    assert.ok(readings > 100);
    await eventually(async () => assert.equal(await barsTotal(page), readings));

    await pull(page, "Range from", {x: await acrossAt(page, 70)});
    await eventually(async () => assert.equal(await field(page, "Range from").inputValue(), "70"));
    await studio.photograph("curves");
    await page.mouse.up();
    await pull(page, "Range to", {x: await acrossAt(page, 40)});
    await eventually(async () => assert.equal(await field(page, "Range to").inputValue(), "40"));
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await eventually(async () => assert.equal(await field(page, "Range to").inputValue(), "20"));
    assert.equal(await saved(studio, "veteran.json"), replaced(original, ["[50, 20]", "[70, 20]"]));

    // The whole drag was one step, and the one that was called off was none.
    await page.keyboard.press("Control+z");
    assert.equal(await saved(studio, "veteran.json"), original);
    assert.ok(await page.getByRole("button", {name: /^Undo/}).isDisabled());
});

test("a shared curve moves for all, until a consideration takes its own copy", async (t) => {
    const studio = await openStudio(t, {game: "arena", trace: null,
        place: curveOf("veteran.json", "profiles", "veteran", "options", 0, "considerations", 1)});
    const {page} = studio;
    const original = studio.read("veteran.json");
    await page.getByText("Its shape moves in 4 other places too.").waitFor();
    await studio.photograph("shared-curve");
    await grip(page, "Start").press("Shift+ArrowDown");
    await eventually(async () => assert.equal(await field(page, "Y shift").inputValue(), "0.4"));
    await button(page, "Make its own copy").click();
    await type(page, "Slope", "0.3");
    await link(page, "crowd").click();
    await button(page, "deem/bell").click();
    await grip(page, "Range to").press("ArrowRight");
    await eventually(async () => assert.equal(await field(page, "Range to").inputValue(), "3.1"));
    await link(page, "empty").click();
    await button(page, "Share the curve…").click();
    await nameIt(page, "square");
    assert.equal(await saved(studio, "veteran.json"), replaced(original,
        ['"slope": 0.5, "y_shift": 0.5}',
            '"slope": 0.6, "y_shift": 0.4},\n    "square": {"type": "polynomial", "exponent": 2}'],
        ['15], "curve": "sway"', '15], "curve": {"type": "linear", "slope": 0.3, "y_shift": 0.4}'],
        ["[0, 3]}", '[0, 3.1], "curve": "deem/bell"}'], ['"deem/quadratic"', '"square"']));
});

test("each type of curve passes where its handle is dropped, as the command computes it", async (t) => {
    const cases: [curve: object, handle: string, x: number, y: number, kept?: number][] = [
        [{type: "linear"}, "Bend", 0.5, 0.25, 1],
        [{type: "polynomial", slope: -1, exponent: 2, x_shift: 1, y_shift: 1}, "Bend", 0.5, 0.875, 0],
        [{type: "exponential"}, "Bend", 0.5, 0.8, 1],
        [{type: "logistic"}, "End", 1, 0.6, 0],
        [{type: "logit"}, "Start", 0.1, 0.3, 0.9],
        [{type: "normal"}, "Width", 0.65, 0.8, 0.5],
        [{type: "sine"}, "Crest", 0.25, 0.7, 0.75],
        [{type: "smoothstep"}, "Start", 0, 0.4, 1],
        [{type: "step"}, "Below", 0.25, 0.3, 1],
        [{type: "constant", value: 0.5}, "Value", 0.5, 0.9],
        [{type: "piecewise", points: [[0, 0], [0.4, 0.4], [1, 1]]}, "Point 2", 0.4, 0.9, 1],
    ];
    const curves = Object.fromEntries(cases.map(([curve], index) => [`c${index}`, curve]));
    const studio = await openStudio(t, {files: {"model.json": JSON.stringify({curves}, null, 1)},
        place: {view: "curves"}});
    const {page} = studio;
    const before = cases.map(([, , , , kept], index) => scoresOf(studio, `c${index}`, kept ?? 0)[0]);
    for (const [index, [, handle, , y]] of cases.entries()) {
        await link(page, `c${index}`).click();
        await page.getByRole("heading", {name: `c${index}`}).waitFor();
        await grip(page, handle).waitFor();
        await pull(page, handle, {y: await downAt(page, y)});
        await page.mouse.up();
        await eventually(async () =>
            assert.ok(Math.abs(Number(await grip(page, handle).getAttribute("aria-valuenow")) - y) < 0.02,
                `c${index}`));
    }
    await saved(studio);
    for (const [index, [, , x, y, kept]] of cases.entries()) {
        const [moved, other] = scoresOf(studio, `c${index}`, x, kept ?? 0);
        assert.ok(Math.abs(moved - y) < 0.02, `c${index} gives ${moved} for ${y}`);
        assert.ok(kept === undefined || Math.abs(other - before[index]) < 0.01, `c${index} has moved at ${kept}`);
    }
});

test("the points of the village's day are added, moved in hours, and removed", async (t) => {
    const studio = await openStudio(t, {game: "village",
        place: curveOf("village.json", "profiles", "villager", "options", 2, "considerations", 2)});
    const {page} = studio;
    const original = studio.read("village.json");
    await page.getByText(/[\d,]+ readings · 0.* to 23/).waitFor();
    assert.equal(await field(page, "Input of point 1").inputValue(), "6");
    await studio.photograph("points");
    await grip(page, "Point 11").press("Delete");
    await type(page, "Input of point 1", "4.8");
    // A point stops at its neighbour.
    await type(page, "Input of point 2", "20");
    await page.mouse.dblclick(await acrossAt(page, 0), await downAt(page, 0.5));
    await grip(page, "Point 11").waitFor();
    assert.equal(await saved(studio), replaced(original,
        ["      [0.25, 1], [0.33, 1],", "      [0, 0.5],\n      [0.2, 1], [0.37, 1],"], [", [0.9, 0.4]]", "]"]));

    await field(page, "Interpolation").selectOption("hermite");
    await grip(page, "Slope out of point 1").press("Shift+ArrowDown");
    await studio.photograph("hermite");
    await saved(studio);
});
