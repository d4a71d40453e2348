import assert from "node:assert/strict";
import {test} from "node:test";
import type {Locator} from "playwright-core";
import {button, choose, section, type} from "./actions";
import {assertScores, decisionsIn, jsonLines, judgedScores, linesOf, recordedScores, type Judged, type Score}
    from "./decisions";
import {eventually, openStudio, type Studio} from "./harness";

const rankingOf = ({page}: Studio): Locator => section(page, "Ranking");

async function awaitChoice(studio: Studio, text: RegExp): Promise<void> {
    await rankingOf(studio).locator("h3", {hasText: text}).waitFor();
}

/** Saves the what-if, and gives the scores that `deem run` finds in the file's last tick. */
async function saveAndRun(studio: Studio, name: string): Promise<Score[]> {
    const dialog = studio.page.getByRole("dialog");
    await studio.page.getByRole("button", {name: "Save as scenario"}).click();
    await dialog.getByText("It passes.").waitFor();
    await dialog.getByLabel("Name").fill(name);
    await studio.photograph("what-if-saving");
    await studio.page.keyboard.press("Enter");
    await studio.page.getByRole("link", {name: `${name} passes`}).waitFor();
    await dialog.waitFor({state: "detached"});
    const {status, stdout, stderr} = studio.deem("run", studio.model, `scenarios/${name}.json`, "--json");
    assert.equal(status, 0, stderr);
    return judgedScores(jsonLines<Judged>(stdout).at(-1)!);
}

const scoreTexts = (studio: Studio): Promise<string[]> => rankingOf(studio).locator(".score").allTextContents();

test("A slider moves a recorded decision's ranking, which a saved scenario gives again", async (t) => {
    const decisions = decisionsIn(linesOf("arena"));
    const index = decisions.findIndex(({profile, choice, state, candidates}) => profile === "veteran"
        && choice?.[0] === "attack" && state.running?.[0] === "attack" && state.board.health === 100
        && candidates.some(([option, , , verdict]) => option === "heal" && verdict === "zero"));
    const recorded = recordedScores(decisions[index]);
    const studio = await openStudio(t, {game: "arena", place: {view: "what-if", decision: String(index)}});
    const {page} = studio;
    await page.getByRole("button", {name: /^Show \d+ lesser/}).click();
    await eventually(async () => assert.equal((await scoreTexts(studio)).length, recorded.length));
    await assertScores(rankingOf(studio), recorded);

    await page.getByRole("slider", {name: "agent.loaded"}).press("Home");
    await awaitChoice(studio, /^attack.*→reload$/);
    await page.getByRole("slider", {name: "agent.health"}).fill("30");
    await eventually(() => assert.match(page.url(), /health/));
    await page.reload();
    await awaitChoice(studio, /→/);
    assert.equal(await page.getByRole("slider", {name: "agent.health"}).inputValue(), "30");
    await studio.photograph("what-if");
    const [shown] = await scoreTexts(studio);

    const played = await saveAndRun(studio, "hurt and empty");
    assert.equal(Number(shown.split(" → ").at(-1)), Number(played[0][1].toPrecision(4)));
    await eventually(() => assertScores(rankingOf(studio), played));
    await studio.photograph("what-if-scenario");

    await page.getByRole("link", {name: "A recorded decision"}).click();
    await eventually(() => assertScores(rankingOf(studio), recorded));
    const flip = page.getByRole("region", {name: "Flips"}).getByRole("listitem").first();
    const [winner] = (await flip.innerText()).split(" wins if ");
    await flip.getByRole("button", {name: "Try it"}).click();
    await eventually(async () => assert.equal(await rankingOf(studio).locator(".chosen .chip").textContent(), winner));
});

test("A villager's what-if moves a position and a formula's operand, and keeps them in its scenario", async (t) => {
    const decisions = decisionsIn(linesOf("village"));
    const index = decisions.findIndex(({type, choice, state}) =>
        type === "decision" && choice?.[0] === "use" && !state.running);
    const studio = await openStudio(t, {game: "village", place: {view: "what-if", decision: String(index)}});
    await eventually(() => assertScores(rankingOf(studio), recordedScores(decisions[index])));
    await type(studio.page, "Value of agent.position", "1, 2, 0");
    await type(studio.page, "Value of agent.hour", "23.5");
    await awaitChoice(studio, /^use.*→sleep/);
    await studio.photograph("what-if-village");
    const played = await saveAndRun(studio, "bedtime");
    assert.match(played[0][0], /^sleep/);
    assert.match(studio.read("scenarios/bedtime.json"), /"position": \[1, 2, 0\]/);
});

/** Checks that the open decision's scenario chooses as the game did, which is what the dialog first expects. */
async function assertScenarioChooses(studio: Studio, decision: number, label: string): Promise<void> {
    await studio.visit({view: "what-if", decision: String(decision)});
    await studio.page.reload();
    await button(studio.page, "Save as scenario").click();
    const dialog = studio.page.getByRole("dialog");
    assert.match(await dialog.getByRole("status").innerText(), /^It passes/, `decision ${decision}`);
    assert.equal(await dialog.getByLabel("It should choose").inputValue(), label);
}

test("A villager's scenario chooses as the game did with shared contexts, and if best() found nothing", async (t) => {
    const decisions = decisionsIn(linesOf("village"));
    // Its crops are those of "tend" too.
    const cooking = decisions.findIndex(({choice, state, candidates}) => choice?.[0] === "cook"
        && state.running?.[0] === "cook" && candidates.some(([option, , , verdict, score]) =>
        option === "cook" && verdict === "lower_score" && score > 0.2));
    const noStove = decisions.findIndex((line) => line.choice?.[0] === "idle"
        && JSON.stringify(line.state).includes(`"best('stove')":0}`)
        && line.candidates.some(([option, , , , score]) => option === "cook" && score > 0.2));
    const studio = await openStudio(t, {game: "village"});
    for (const index of [cooking, noStove]) {
        await assertScenarioChooses(studio, index, decisions[index].choice![2]);
    }
});

test("A scenario leaves out a blueprint that was resting, though it has no contexts", async (t) => {
    const options = [
        {blueprint: "howl", cooldown: 60, behavior: "cry"}, {name: "rest", weight: 0.1, behavior: {wait: 9}},
    ];
    const studio = await openStudio(t, {trace: "trace.jsonl", files: {
        "model.json": JSON.stringify({profiles: {wolf: {options}}}),
        "night.json": JSON.stringify({profile: "wolf", scripts: {cry: "S"}, steps: [{ticks: 3}]}),
    }});
    assert.equal(studio.deem("run", "model.json", "night.json", "--record", "trace.jsonl").status, 0);
    await assertScenarioChooses(studio, 2, "rest");
});

const MARKUP = "<img src=x onerror=alert(1)>";

const WOLF = JSON.stringify({profiles: {wolf: {options: [
    {blueprint: "hunt", considerations: [
        {input: "agent.hunger", range: [0, 100]}, {input: "context.distance", range: [40, 0]}]},
    {name: MARKUP, weight: 0.3, behavior: {wait: 1}},
]}}});

test("With no trace, a what-if starts from the model, and scenarios pass and fail as it changes", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": WOLF}, place: {view: "what-if"}});
    const {page} = studio;
    await eventually(() => assertScores(rankingOf(studio), [[MARKUP, 0.3], ["hunt(A)", 0.25]]));
    await choose(page, "Add a context", "hunt");
    await type(studio.page, "Value of context.distance of hunt(B)", "4");
    await awaitChoice(studio, /→hunt\(B\)$/);
    await studio.photograph("what-if-scratch");
    assert.deepEqual((await saveAndRun(studio, "near prey")).map(([label]) => label), ["hunt(B)", MARKUP, "hunt(A)"]);
    assert.equal(await page.locator("main img").count(), 0);

    studio.write("model.json", WOLF.replace("0.3", "0.5"));
    await page.getByRole("link", {name: "near prey fails: 0 of 1 met"}).waitFor();
    assert.equal(studio.deem("run", "model.json", "scenarios/near prey.json").status, 1);
    await studio.show("Teach");
    await page.getByRole("heading", {name: "No playtest is open"}).waitFor();
    await type(page, "Move only", "hunt");
    await button(page, "Fit").click();
    const best = page.getByRole("article", {name: "Best edit"});
    await button(best, "Take this edit").click();
    assert.match(await best.locator(".offer-changes").innerText(), /^hunt/);
    await studio.photograph("teach-no-trace");
    await studio.show("What if");
    await page.getByRole("link", {name: "near prey passes"}).waitFor();
});

const HUNGRY = `// A wolf that has not eaten.
{"profile": "wolf", "steps": [
    {"agent": {"hunger": 90 /* starving */}, "contexts": {"hunt": {"hare": {"distance": 10}}},
     "expect": "hunt(hare)"},
]}
`;

test("Saving a scenario changes only the value that moved, and never replaces another unasked", async (t) => {
    const files = {"model.json": WOLF, "scenarios/hungry.json": HUNGRY, "scenarios/other.json": HUNGRY};
    const studio = await openStudio(t, {files, place: {view: "what-if", from: "scenarios/hungry.json"}});
    const {page} = studio;
    await type(studio.page, "Value of agent.hunger", "70");
    await page.getByRole("button", {name: "Save as scenario"}).click();
    await page.getByLabel("Name").fill("other");
    await page.getByRole("button", {name: "Save scenario"}).click();
    await page.getByText("There is already a scenarios/other.json.").waitFor();
    await page.getByLabel("Name").fill("hungry");
    await page.getByRole("button", {name: "Replace scenario"}).click();
    await eventually(() => assert.equal(studio.read("scenarios/hungry.json"), HUNGRY.replace("90", "70")));
    assert.equal(studio.read("scenarios/other.json"), HUNGRY);
});
