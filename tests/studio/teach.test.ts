import assert from "node:assert/strict";
import {test} from "node:test";
import {decisionsIn, grouped, jsonLines, linesOf, nameIn} from "./decisions";
import {eventually, openStudio, type Studio} from "./harness";

interface Edit {
    changes: {subject: string; to: number | number[]}[];
    met: number;
    changed: number;
    others: number;
}

async function marksFile({page}: Studio): Promise<string> {
    return page.getByText("They are kept in").locator("bdi").innerText();
}

function marksIn(studio: Studio, path: string): Record<string, unknown>[] {
    return jsonLines<Record<string, unknown>>(studio.read(path)).filter((line) => !("deem_marks" in line));
}

test("Marks go to a file, Fit offers what deem fit does, and a taken edit saves as deem fit writes it", async (t) => {
    const decisions = decisionsIn(linesOf("arena"));
    const wrong = decisions.filter(({choice, candidates, tick, agent}, index) => choice?.[0] === "attack"
        && candidates.some(([option, , , verdict]) => option === "flee" && verdict === "lower_score")
        && decisions.findLastIndex((other) => other.tick === tick && other.agent === agent) === index).slice(0, 2);
    const studio = await openStudio(t, {game: "arena", place: {view: "teach"}});
    const {page} = studio;
    await page.getByRole("group", {name: "It should have been"}).waitFor();
    await studio.photograph("teach-empty");
    for (const [before, decision] of wrong.entries()) {
        await studio.visit({view: "teach", decision: String(decisions.indexOf(decision))});
        await page.locator(".when", {hasText: `tick ${decision.tick} `}).waitFor();
        await page.getByRole("button", {name: "flee", exact: true}).click();
        await page.getByText(`0 of ${before + 1} met`).waitFor();
    }
    const path = await marksFile(studio);
    assert.deepEqual(marksIn(studio, path), wrong.map(({tick, agent}) => ({tick, agent, want: "flee"})));

    await page.getByRole("button", {name: "Fit", exact: true}).click();
    await page.getByRole("heading", {name: "Fitted edits"}).waitFor();
    const shipped = studio.read("veteran.json");
    const offers = page.getByRole("article");
    const texts = await offers.allTextContents();
    assert.ok(texts.length > 1, "There must be edits to compare.");
    await offers.nth(1).getByRole("button", {name: "Take this edit"}).click();
    await offers.nth(0).getByRole("button", {name: "Take this edit"}).click();
    await page.getByText("2 of 2 met").waitFor();
    await studio.photograph("teach");
    await studio.save();
    const saved = studio.read("veteran.json");

    studio.write("veteran.json", shipped);
    const edits = jsonLines<Edit>(
        studio.deem("fit", studio.model, studio.trace!, "--marks", path, "--json", "--write").stdout);
    assert.notEqual(saved, shipped);
    assert.equal(saved, studio.read("veteran.json"));
    assert.equal(texts.length, edits.length);
    edits.forEach(({changes, met, changed, others}, index) => [
        `Meets ${met} of 2 marks`, `${grouped(changed)} of ${grouped(others)} other decisions`,
        ...changes.flatMap(({subject, to}) => [subject, `→ ${JSON.stringify(to).replaceAll(",", ", ")}`]),
    ].forEach((part) => assert.ok(texts[index].includes(part), `${texts[index]} lacks ${part}`)));

    studio.write("veteran.json", `// Edited since.\n${saved}`);
    await page.getByText("The model has changed since this fit.").waitFor();
    assert.ok(await offers.nth(1).getByRole("button", {name: "Take this edit"}).isDisabled());
});

test("The timeline opens a villager's decision, an inner one can be marked, and a removal undone", async (t) => {
    const lines = linesOf("village");
    const index = decisionsIn(lines).findIndex(({profile, candidates}) =>
        profile === "stove" && candidates[1][3] === "lower_score");
    const {tick, agent, candidates} = decisionsIn(lines)[index];
    const want = candidates[1][2];
    const studio = await openStudio(t, {game: "village", place: {view: "teach", decision: String(index)}});
    const {page} = studio;
    await page.locator("summary", {hasText: want}).click();
    await page.getByTitle(`Mark that ${want} should have been chosen`).click();
    const path = await marksFile(studio);
    const mark = {tick, agent, inner: "stove", want};
    assert.deepEqual(marksIn(studio, path), [mark]);

    await page.getByRole("button", {name: "Remove the mark"}).click();
    await eventually(() => assert.deepEqual(marksIn(studio, path), []));
    await page.getByRole("status").getByRole("button", {name: "Undo"}).click();
    await eventually(() => assert.deepEqual(marksIn(studio, path), [mark]));

    const other = nameIn(lines, lines.find((line) => line.type === "decision" && line.agent !== agent)!.agent);
    await page.locator(".lane", {hasText: other}).locator("canvas").click();
    await page.getByRole("region", {name: "Decision", exact: true}).locator(".when", {hasText: other}).waitFor();
    await page.getByRole("group", {name: "Marks"}).getByRole("link").click();
    await page.getByRole("region", {name: "Inner decision"}).getByRole("button", {name: want, pressed: true}).waitFor();
});
