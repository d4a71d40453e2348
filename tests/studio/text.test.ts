import assert from "node:assert/strict";
import {test} from "node:test";
import {at, field, link, replaced, saved, section, type} from "./actions";
import {eventually, openStudio} from "./harness";

const MODEL = `{
  "profiles": {"🦊": {"options": [{"name": "nap", "wieght": 2}]}}
}
`;

test("a fault is marked where the command places it, and goes when it is mended", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": MODEL}, place: {view: "text"}});
    const {page} = studio;
    const message = /^model\.json:2:\d+: .(.*)/.exec(studio.deem("check", "model.json").stderr)?.[1];
    assert.ok(message);
    await page.getByText(message).waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"wieght"');
    await studio.photograph("text-fault");

    await link(page, "model.json:2").click();
    await page.locator(".cm-focused").waitFor();
    for (let letters = '"wieght": '.length; letters > 0; letters--) {
        await page.keyboard.press("Delete");
    }
    await page.keyboard.type(" ");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("weig");
    await page.getByRole("option", {name: "weight"}).click();
    await page.keyboard.press("Delete");
    await page.getByText("The model loads, with no warnings.").waitFor();
    await page.locator(".cm-lintRange-error").waitFor({state: "detached"});
    assert.equal(await saved(studio), replaced(MODEL, ["wieght", "weight"]));
});

test("the forms and the text share one draft and one history, even through a broken text", async (t) => {
    const studio = await openStudio(t, {game: "arena", trace: null, place: at("profiles", "veteran", "launch")});
    const {page} = studio;
    const original = studio.read("veteran.json");
    await type(page, "Weight", "2.5");
    await link(page, "veteran.json").click();
    await page.getByText('"weight": 2.5').waitFor();
    await studio.photograph("text");
    // The file's own names are offered even while it is not JSON.
    await page.keyboard.insertText('{"considerations": [{"input": "x", "curve": "');
    await section(page, "Faults and warnings").getByRole("listitem").waitFor();
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", {name: /^deem\/bell/}).waitFor();
    await page.getByRole("option", {name: /^nudge/}).waitFor();
    await studio.show("Model");
    await page.getByRole("heading", {name: "veteran.json cannot be read as a model"}).waitFor();
    await studio.photograph("unreadable");
    await page.keyboard.press("Control+z");
    await eventually(async () => assert.equal(await field(page, "Weight").inputValue(), "2.5"));

    await link(page, "veteran.json").click();
    await page.locator(".cm-focused").waitFor();
    await page.keyboard.press("Control+z");
    await page.getByText('"weight": 1.6').waitFor();
    await page.keyboard.press("Control+y");
    assert.equal(await saved(studio, "veteran.json"), replaced(original, ["1.6", "2.5"]));
});

test("a file that is included but not there yet can be written, and is made by the save", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": '{"include": ["more.json"]}'}, place: {view: "text"}});
    await link(studio.page, "more.json").click();
    await studio.page.getByRole("textbox", {name: "more.json"}).pressSequentially('{"claims": {"den": 2}}');
    assert.equal(await saved(studio, "more.json"), '{"claims": {"den": 2}}');
});
