import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import {appendFileSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {at, type} from "./actions";
import {assertScores, decisionsIn, grouped, jsonLines, linesOf, nameIn, recordedScores, type Line} from "./decisions";
import {eventually, GAMES, openStudio, traceOf, type Studio} from "./harness";

/** Checks the scores and the board that are shown against an agent's last decision among these lines. */
async function assertShown({page}: Studio, lines: Line[], id: string): Promise<void> {
    const decision = lines.findLast(({type, agent}) => type === "decision" && agent === id)!;
    const card = page.getByRole("region", {name: "Decision", exact: true});
    await eventually(async () => {
        assert.match(await card.locator(".when").innerText(),
            new RegExp(`^${nameIn(lines, id)} .*tick ${grouped(decision.tick)} `));
        await assertScores(card, recordedScores(decision));
        const hunger = await page.locator(".board div", {hasText: "hunger"}).locator("dd").innerText();
        assert.equal(Number(hunger), Number(decision.state.board.hunger.toPrecision(4)));
    });
}

test("Live follows a trace that grows, and can pause and step back", async (t) => {
    const lines = linesOf("village");
    const cooking = lines.find(({type, leaf}) => type === "leaf_start" && leaf === "cook")!;
    const upTo = (tick: number): Line[] => lines.slice(0, lines.findIndex((line) => line.tick > tick));
    const texts = readFileSync(traceOf("village"), "utf8").split("\n");
    const [early, late, later] = [0, 40, 80].map((ticks) =>
        `${texts.slice(0, upTo(cooking.tick + ticks).length).join("\n")}\n`);
    // The game is part of the way through its next line.
    const cut = early.length + 20;
    const studio = await openStudio(t,
        {game: "village", trace: "day.jsonl", files: {"day.jsonl": late.slice(0, cut)}, place: {view: "live"}});
    const {page} = studio;
    const name = nameIn(lines, cooking.agent);
    const runningLeaves = page.getByRole("region", {name: "Running tree"}).locator(".line:has(.badge) .leaf");
    await page.getByRole("searchbox", {name: "Search"}).fill(name);
    await page.getByRole("navigation", {name: "Agents"}).getByRole("link").click();
    await assertShown(studio, upTo(cooking.tick), cooking.agent);
    assert.deepEqual(await runningLeaves.allTextContents(), ["cook"]);
    await page.getByRole("region", {name: "Inner decision"}).getByText("inner decision of stove").waitFor();
    await page.getByRole("searchbox", {name: "Search"}).clear();
    await studio.photograph("live-village");

    await page.getByRole("button", {name: "Pause"}).click();
    appendFileSync(join(studio.folder, "day.jsonl"), late.slice(cut));
    await page.getByText(`None of ${decisionsIn(upTo(cooking.tick + 40)).length} decisions`).waitFor();
    await assertShown(studio, upTo(cooking.tick), cooking.agent);
    await page.keyboard.press("ArrowLeft");
    const before = upTo(cooking.tick - 1).findLast(({agent}) => agent === cooking.agent)!;
    await page.locator(".live-clock", {hasText: new RegExp(`tick ${before.tick}$`)}).waitFor();
    await eventually(async () => assert.equal((await runningLeaves.allTextContents())[0], "walk"));

    await page.getByRole("button", {name: "Follow the game"}).click();
    await assertShown(studio, upTo(cooking.tick + 40), cooking.agent);

    // A breakdown that was opened stays open, with the focus, as the scores move.
    const idle = page.locator(".candidate", {has: page.locator(".chip", {hasText: /^idle$/})});
    await idle.locator("summary").press("Enter");
    appendFileSync(join(studio.folder, "day.jsonl"), later.slice(late.length));
    await assertShown(studio, upTo(cooking.tick + 80), cooking.agent);
    assert.equal(await idle.locator(":scope[open] > summary:focus").count(), 1);
});

test("A running arena picks up a save, and then chooses by it", async (t) => {
    const studio = await openStudio(t, {game: "arena", trace: "play.jsonl", place: {view: "live"}});
    const {page} = studio;
    await page.getByRole("heading", {name: "Waiting for the first decision"}).waitFor();
    const game = spawn(GAMES.arena.program, [studio.model, "--record", "play.jsonl", "--live", "--endless"],
        {cwd: studio.folder, stdio: "ignore"});
    t.after(async () => game.kill() && await once(game, "exit"));
    await page.getByText("The game runs this model").waitFor();
    await page.locator(".candidate.chosen").waitFor();
    // By now the squads have met, so some decision before the save is for something other than patrolling.
    await eventually(() => assert.match(studio.read("play.jsonl"), /"profile":"veteran","choice":\["(?!patrol)/));

    await studio.visit(at("profiles", "veteran", "patrol"));
    await type(page, "Weight", "900");
    await studio.show("Live");
    await page.getByText("Save to send your edits to the game").waitFor();
    await studio.photograph("live");
    await studio.save();
    await page.getByText("The game runs this model").waitFor();

    await eventually(() => {
        const lines = jsonLines<Line>(studio.read("play.jsonl"));
        const loaded = lines.findIndex(({type}) => type === "load");
        const isByTheEdit = ({choice, candidates}: Line): boolean => choice?.[0] === "patrol" && candidates[0][4] > 10;
        assert.ok(!decisionsIn(lines.slice(0, loaded)).some(isByTheEdit));
        assert.ok(loaded > 0 && decisionsIn(lines.slice(loaded)).some(isByTheEdit));
    });
    await page.getByRole("complementary", {name: "Effect of the edits"})
        .filter({hasText: /^None of .*Since the game reloaded/}).waitFor();
    await studio.show("Effect");
    await page.getByLabel("Decisions to count").selectOption("The whole trace");
    await page.locator(".headline.has-changes").waitFor();
});
