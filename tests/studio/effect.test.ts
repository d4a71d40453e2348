import assert from "node:assert/strict";
import {mkdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {choose} from "./actions";
import {assertScores, decisionsIn, edited, grouped, jsonLines, judgedScores, linesOf, nameIn, recordedScores, replay,
    type Judged} from "./decisions";
import {eventually, openStudio, traceOf, type Game, type Studio} from "./harness";

const RESTLESS = edited("arena", "veteran.json", '"weight": 0.05', '"weight": 0.9');

const optionOf = (label: string | null): string => label?.replace(/\(.*/, "") ?? "nothing";

function headline(game: Game, changes: Judged[]): string {
    return `${grouped(changes.length)} of ${grouped(decisionsIn(linesOf(game)).length)} decisions change`;
}

async function assertOpen({page}: Studio, game: Game, change: Judged): Promise<void> {
    const card = page.getByRole("region", {name: /decision$/i});
    const recorded = decisionsIn(linesOf(game)).find(({tick, agent, choice}) =>
        tick === change.tick && agent === change.agent && (choice?.[2] ?? null) === change.was)!;
    await eventually(async () => {
        assert.match(await card.locator(".when").innerText(),
            new RegExp(`^${nameIn(linesOf(game), change.agent)} .*tick ${grouped(change.tick)} `));
        assert.equal(await card.locator("h3").textContent(), `${change.was}→${change.now}`);
        await assertScores(card, judgedScores(change), recordedScores(recorded));
    });
}

test("The bar shows what deem replay counts while a range is still being dragged", async (t) => {
    const dying = ["veteran.json", "profiles", "veteran", "options", 7, "considerations", 0];
    const studio = await openStudio(t, {game: "arena", place: {view: "curves", curve: JSON.stringify(dying)}});
    const {page} = studio;
    const bar = page.getByRole("complementary", {name: "Effect of the edits"});
    await bar.getByText(`None of ${grouped(decisionsIn(linesOf("arena")).length)}`).waitFor();
    // The plot's scale settles once it has the inputs that were met.
    await page.getByText("5 to 100").waitFor();
    const grip = await page.getByRole("slider", {name: "Range from"}).locator("rect, .grip-dot").boundingBox();
    await page.mouse.move(grip!.x + grip!.width / 2, grip!.y + grip!.height / 2);
    await page.mouse.down();
    await page.mouse.move(grip!.x + 160, grip!.y, {steps: 4});

    // The same edit is made in a copy, since the studio would take in a change to its own files.
    studio.write("copy/arena.json", studio.read("arena.json").replace(/"(?=(rules|trees|plain)\.json)/g, '"../'));
    const changes = await eventually(async () => {
        const from = await page.getByRole("textbox", {name: "Range from"}).inputValue();
        studio.write("copy/veteran.json", studio.read("veteran.json").replace("[50, 20]", `[${from}, 20]`));
        const shown = await bar.and(page.locator("[aria-busy=false]")).locator(".has-changes").innerText();
        const replayed = jsonLines<Judged>(studio.deem("replay", "copy/arena.json", traceOf("arena"), "--json").stdout);
        assert.equal(shown, headline("arena", replayed));
        return replayed.filter(({was, now}) => optionOf(was) === "heal" && optionOf(now) === "flee");
    });
    await studio.photograph("effect-bar");
    await page.mouse.up();

    await bar.getByRole("link", {name: `${changes.length} heal becomes flee`}).click();
    await page.getByText(`Change 1 of ${changes.length}`, {exact: true}).waitFor();
    await choose(page, "Mark", changes[0].was!);
    await page.getByRole("button", {name: "Open Teach"}).click();
    await page.getByRole("group", {name: "Marks"})
        .getByRole("link", {name: `tick ${changes[0].tick} · not met`}).waitFor();
});

test("Effect lists the changes that deem replay does, with their old and new scores", async (t) => {
    const studio = await openStudio(t, {game: "arena", files: RESTLESS, place: {view: "effect"}});
    const {page} = studio;
    const changes = replay(studio, "--all");
    assert.ok(changes.length > 100, "The list must have a second page.");
    await page.getByRole("heading", {name: headline("arena", changes)}).waitFor();
    await assertOpen(studio, "arena", changes[0]);
    await page.keyboard.press("n");
    await assertOpen(studio, "arena", changes[1]);
    await studio.photograph("effect");

    await page.getByRole("button", {name: "Later"}).click();
    await assertOpen(studio, "arena", changes[100]);
    await page.getByRole("button", {name: "The change before"}).click();
    await assertOpen(studio, "arena", changes[99]);
    await page.reload();
    await assertOpen(studio, "arena", changes[99]);

    const ofKind = changes.filter(({was, now}) => optionOf(was) === "attack" && optionOf(now) === "patrol");
    await page.getByRole("link", {name: `${ofKind.length} attack becomes patrol`}).click();
    await page.getByText(`Change 1 of ${ofKind.length}`, {exact: true}).waitFor();
    await assertOpen(studio, "arena", ofKind[0]);
});

test("Effect shows a sample of what is slow to judge, says so, and then shows the whole", async (t) => {
    // These never win, but make the whole take far longer than the server spends on one answer.
    const idlers = Array.from({length: 1000}, (_, index) =>
        `{"name": "idle ${index}", "weight": 0, "behavior": {"wait": 1}},`);
    const studio = await openStudio(t, {game: "arena", place: {view: "effect"}});
    const {page} = studio;
    await page.getByRole("heading", {name: /^None of [\d,]+ decisions/}).waitFor();

    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => (release = resolve));
    let sample: {judged: number; total: number; sampled: boolean} | undefined;
    await page.route("**/api/effect", async (route) => {
        await (sample && released);
        const response = await route.fetch();
        sample ??= await response.json() as typeof sample;
        await route.fulfill({response});
    });
    studio.write("veteran.json", RESTLESS["veteran.json"].replace(/"options": \[/, `$&${idlers.join("")}`));
    const heading = await page.getByRole("heading", {name: /sampled decision/}).innerText();
    assert.ok(sample?.sampled && sample.judged < sample.total);
    assert.match(heading, new RegExp(` of ${grouped(sample.judged)} sampled`));
    await page.getByText(new RegExp(`^Judging all ${grouped(sample.total)}: \\d+%$`)).waitFor();
    await studio.photograph("effect-sample");

    release();
    await page.getByRole("heading", {name: headline("arena", replay(studio))}).waitFor();
    await page.unrouteAll({behavior: "wait"});
});

test("Effect follows an edit to an inner decision of the village, a fault, and the edit's undoing", async (t) => {
    const studio = await openStudio(t, {game: "village", place: {view: "effect"}});
    const {page} = studio;
    await page.getByRole("heading", {name: "The model chooses as the game did"}).waitFor();
    await studio.photograph("effect-none");
    const shipped = studio.read("jobs.json");
    studio.write("jobs.json", shipped.replace('"keep quiet", "weight": 0.2', '"keep quiet", "weight": 0.6'));
    const changes = replay(studio, "--all");
    assert.ok(changes.length > 0 && changes.every(({inner}) => inner));
    await page.getByRole("heading", {name: headline("village", changes)}).waitFor();
    await assertOpen(studio, "village", changes[0]);

    studio.write("jobs.json", shipped.replace('"claims"', '"clams"'));
    await page.getByText("The model has faults.").waitFor();
    await page.getByRole("heading", {name: headline("village", changes)}).waitFor();
    studio.write("jobs.json", shipped);
    await page.getByRole("heading", {name: /^None of/}).waitFor();
});

test("The views say what they lack, use what a damaged trace has, and tell of a mark that is not kept", async (t) => {
    const studio = await openStudio(t, {game: "arena", trace: "play.jsonl", place: {view: "effect"}});
    const {page} = studio;
    await page.getByRole("heading", {name: "Waiting for the first decision"}).waitFor();
    const opening = readFileSync(traceOf("arena"), "utf8").split("\n", 200).join("\n");
    const decisions = decisionsIn(linesOf("arena").slice(0, 200)).length;

    studio.write("play.jsonl", `${opening}\n{"type": "decision", damaged\n{"type": "stop", "tick": 99}\n`);
    await page.getByRole("heading", {name: `None of ${decisions} decisions changes`}).waitFor();
    assert.match(await page.getByRole("main").getByRole("status").innerText(), /201/);

    mkdirSync(join(studio.folder, "play.marks.jsonl"));
    await studio.show("Teach");
    await page.getByRole("button", {name: "not patrol"}).click();
    await page.locator(".toast.is-error", {hasText: "play.marks.jsonl"}).waitFor();
    await studio.show("Effect");

    studio.write("play.jsonl", `${opening.replace('"full":true', '"full":false').replace(/,"state":.*/g, "}")}\n`);
    await page.getByRole("heading", {name: "This needs a full trace"}).waitFor();
    await studio.show("Live");
    await page.getByText("Only a full trace has the board.").waitFor();
    await page.locator(".candidate.chosen").waitFor();
});
