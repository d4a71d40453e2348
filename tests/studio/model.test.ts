import assert from "node:assert/strict";
import {test} from "node:test";
import {add, at, button, choose, field, item, link, nameIt, open, replaced, saved, section, type} from "./actions";
import {eventually, openStudio} from "./harness";

test("a newcomer goes from no file to a model that the command plays", async (t) => {
    const studio = await openStudio(t, {});
    const {page} = studio;
    await page.getByRole("heading", {name: "Make an agent that decides"}).waitFor();
    await studio.photograph("welcome");
    await add(page, "Add a profile", "rabbit");
    await studio.photograph("new-profile");
    await add(page, "Add an option", "graze");
    await studio.photograph("new-option");
    await type(page, "Weight", "0.3");
    await open(page, "rabbit");
    await add(page, "Add an option", "flee");
    await button(page, "Add a gate").click();
    await page.keyboard.type("agent.awake\n");
    await button(page, "Add a consideration").click();
    const reasons = section(page, "Considerations");
    await type(reasons, "Input", "agent.fox_distance");
    await type(reasons, "Range from", "20");
    await type(reasons, "Range to", "0");
    await field(reasons, "Curve").selectOption("deem/quadratic");
    await choose(page, "Give it a behavior", "sequence");
    await choose(page, "Add a node", "do");
    await page.keyboard.type("run\n");
    await choose(page, "Add a node", "wait");
    await studio.photograph("first-option");

    assert.deepEqual(JSON.parse(await saved(studio)), {profiles: {rabbit: {options: [
        {name: "graze", weight: 0.3},
        {name: "flee", require: [{input: "agent.awake"}], behavior: {sequence: ["run", {wait: 1}]},
            considerations: [{input: "agent.fox_distance", range: [20, 0], curve: "deem/quadratic"}]},
    ]}}});
    studio.write("fox.json", JSON.stringify({profile: "rabbit", steps: [
        {agent: {awake: 1, fox_distance: 15}, expect: "graze"}, {agent: {fox_distance: 5}, expect: "flee"}]}));
    assert.equal(studio.deem("run", "model.json", "fox.json").status, 0);
});

test("options and their parts are copied, moved and removed with their comments", async (t) => {
    const studio = await openStudio(t, {game: "arena"});
    const {page} = studio;
    const original = studio.read("veteran.json");
    await page.getByText(/with [\d,]+ decisions/).waitFor();
    await studio.photograph("overview");
    await open(page, "veteran");
    await studio.photograph("profile");
    await button(page, "Actions for launch").press("Alt+ArrowUp");
    await choose(page, "Actions for hold", "Remove");
    await choose(page, "Actions for reload", "Duplicate");
    await page.getByRole("heading", {name: "reload_2"}).waitFor();
    await type(page, "Name", "top up");
    await choose(page, "Actions for the gate on agent.spare", "Remove");
    await open(page, "attack");
    await studio.photograph("option");
    await choose(page, "Actions for weak", "Copy");
    await button(page, "Actions for exposed").dragTo(item(page, "near"));
    await open(page, "launch");
    await choose(page, "Other things to add to launch", "Paste weak");

    await field(item(page, "crowd"), "Input").fill("missi");
    await page.getByRole("option", {name: "agent.missiles in the trace"}).waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");

    const block = (from: string, to: string): string => original.slice(original.indexOf(from), original.indexOf(to));
    const line = (name: string): string => new RegExp(` *\\{"name": "${name}".*\n`).exec(original)?.[0] ?? name;
    const [attack, launch] = [block("// Of the enemies", "// The one"), block("// The one", "// Without")];
    const reload = block('{\n          "name": "reload"', '{\n          "blueprint": "resupply"');
    assert.equal(await saved(studio, "veteran.json"), replaced(original,
        [attack + launch, launch + attack],
        [block("// Lets the enemy", reload), ""],
        [reload, reload + replaced(reload, ['"reload"', '"top up"'], ['[{"input": "agent.spare"}]', "[]"],
            ['"persistence": 1', '"persistence": 1, "behavior": "reload"'])],
        [line("exposed"), ""], [line("near"), line("exposed") + line("near")],
        [line("dug in"), line("dug in").replace("\n", ",\n") + line("weak").replace(",\n", "\n")]));
});

test("a new name reaches every file and formula that used the old one", async (t) => {
    const studio = await openStudio(t, {game: "village", trace: null, place: at("profiles", "villager", "cook")});
    const {page} = studio;
    const [village, jobs] = ["village.json", "jobs.json"].map((path) => studio.read(path));
    await studio.photograph("village-option");
    for (const [kind, from, to] of [["inputs", "own_hour", "clock"], ["profiles", "stove", "chef's choice"],
        ["trees", "go", "travel"], ["curves", "sway", "lean"], ["considerations", "tempting", "lure"]]) {
        await studio.visit(at(kind, from));
        await page.getByRole("heading", {level: 1, name: from}).waitFor();
        await studio.photograph(kind);
        await type(page, "Name", to);
    }
    await type(page, "Name", "near");
    await page.getByText("Another consideration has that name.").waitFor();
    await page.keyboard.press("Escape");

    const renamed = (text: string): string => text.replaceAll("own_hour", "clock").replaceAll('"go"', '"travel"')
        .replaceAll('"sway"', '"lean"').replaceAll('"tempting"', '"lure"');
    assert.equal(await saved(studio), replaced(renamed(village), ["best('stove')", "best('chef''s choice')"]));
    assert.equal(studio.read("jobs.json"), replaced(renamed(jobs),
        ['"decide": "stove"', `"decide": "chef's choice"`], ['"stove": {"options"', `"chef's choice": {"options"`]));
});

const WORKER = {persistence: 0.5, options: [
    {name: "chop", weight: 2, considerations: [{name: "fresh", input: "agent.energy", range: [0, 100]}]},
    {name: "doze", weight: 0.2},
]};

test("what is inherited is shown, and an edit of it overrides only that", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": JSON.stringify({profiles: {worker: WORKER}}, null, 2)}});
    const {page} = studio;
    await add(page, "New profile", "idler");
    await choose(page, "Extend another profile", "worker");
    await item(page, "doze").getByText("from worker").waitFor();
    assert.equal(await field(page, "Persistence").getAttribute("placeholder"), "0.5");
    await type(page, "Weight of doze", "-1");
    await page.getByText("It must be 0 or more.").waitFor();
    await page.keyboard.press("Escape");
    // A drag is one step, even though its first move writes the option into this profile.
    const slider = field(page, "Slide the weight of doze");
    await slider.dragTo(slider, {sourcePosition: {x: 30, y: 8}, targetPosition: {x: 150, y: 8}, steps: 4});
    assert.ok(Number(await field(page, "Weight of doze").inputValue()) > 1.5);
    await page.keyboard.press("Control+z");
    await item(page, "doze").getByText("from worker").waitFor();
    await type(page, "Weight of doze", "0.8");
    await studio.photograph("inherited-profile");
    await open(page, "chop");
    assert.ok(await field(page, "Range to").isDisabled());
    await studio.photograph("inherited-option");
    await button(section(page, "Considerations"), "Override").click();
    await type(page, "Range to", "50");
    const idler = {extends: "worker", options: [{name: "doze", weight: 0.8},
        {name: "chop", considerations: [{name: "fresh", input: "agent.energy", range: [0, 50]}]}]};
    assert.deepEqual(JSON.parse(await saved(studio)), {profiles: {worker: WORKER, idler}});

    await button(page, "Inherit considerations from worker").click();
    assert.deepEqual(JSON.parse(await saved(studio)),
        {profiles: {worker: WORKER, idler: {...idler, options: idler.options.slice(0, 1)}}});
});

test("nodes are added, wrapped, changed, moved and made into a tree", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": '{"trees": {"hunt": {"sequence": ["stalk", "bite"]}}}'},
        place: at("trees", "hunt")});
    const {page} = studio;
    await choose(page, "Wrap bite in another node", "timeout");
    await type(page, "Seconds", "= agent.patience");
    await choose(page, "sequence", "random");
    await type(item(page, "stalk"), "Weight", "3");
    await choose(page, "Actions for stalk", "Move later");
    await button(page, "Settings of stalk").click();
    await button(page.getByRole("group", {name: "Args"}), "Add a value").click();
    await type(page, "Name of name", "speed");
    await type(page, "speed", "2");
    await studio.photograph("tree");
    await choose(page, "Actions for timeout", "Make a named tree…");
    await nameIt(page, "snap");
    await add(page, "New claim", "den");
    await type(page, "Agents at once", "4");
    await add(page, "New input", "patience");
    await type(page, "Formula or input", "= 2 * agent.calm");
    await choose(page, "Actions for patience", "Duplicate");
    await page.getByRole("heading", {name: "patience_2"}).waitFor();
    await choose(page, "Actions for patience_2", "Move earlier");

    const model = JSON.parse(await saved(studio)) as {inputs: object};
    assert.deepEqual(model, {
        trees: {
            hunt: {random: ["snap", {do: "stalk", args: {speed: 2}}], weights: [1, 3]},
            snap: {timeout: "bite", seconds: "= agent.patience"},
        },
        claims: {den: 4}, inputs: {patience_2: "= 2 * agent.calm", patience: "= 2 * agent.calm"},
    });
    assert.deepEqual(Object.keys(model.inputs), ["patience_2", "patience"]);
});

test("a name full of markup stays text in the forms, the curves and the text", async (t) => {
    const name = "<img src=x onerror=alert(1)>&amp;";
    const model = {curves: {[name]: {type: "linear"}},
        profiles: {[name]: {options: [{name, considerations: [{name, input: `agent.${name}`, curve: name}]}]}}};
    const studio = await openStudio(t, {files: {"model.json": JSON.stringify(model)},
        place: at("profiles", name, name)});
    for (const view of ["Model", "Curves", "Text"]) {
        await studio.show(view);
        await eventually(async () => assert.ok((await studio.page.getByRole("main").innerText()).includes(name)));
        assert.equal(await studio.page.locator("img[src=x]").count(), 0);
    }
});

test("the example loads with no warning, and the keyboard alone reaches its options", async (t) => {
    const studio = await openStudio(t, {files: {"model.json": ""}});
    const {page} = studio;
    await button(page, "Start from an example").press("Enter");
    await link(page, "flee").first().waitFor();
    await page.keyboard.type("/fle\n");
    await page.getByRole("heading", {name: "flee"}).waitFor();
    await field(page, "Range from").press("Shift+ArrowUp");
    await page.keyboard.press("Control+s");
    await eventually(() => assert.match(studio.read("model.json"), /"range": \[70, 10\]/));
    assert.equal(studio.deem("check", "--quiet", "model.json").stderr, "");
});

test("values of the wrong kind are faults beside their forms, and break no view", async (t) => {
    const model = {
        curves: {odd: 3, bare: {}, dots: {type: "piecewise", points: [4, ["x"]]}},
        considerations: {loop: {considerations: ["loop", null]}},
        trees: {lost: {sequence: 7}, hollow: {}}, inputs: {void: null}, claims: [],
        profiles: {none: 1, self: {extends: ["self", 2], options: [null, {name: "a", require: {x: 1}, behavior: [],
            weight: {}, considerations: [5, "loop", {input: 1, range: [2, 2], curve: "gone"}]}]}},
    };
    const studio = await openStudio(t, {files: {"model.json": JSON.stringify(model, null, 1)}});
    const {page} = studio;
    for (const [kind, defined] of Object.entries(model)) {
        for (const name of Object.keys(defined)) {
            await studio.visit(at(kind, name));
            await page.getByRole("heading", {level: 1, name}).waitFor();
        }
    }
    await open(page, "a");
    await page.locator(".page-faults .is-fault").first().waitFor();
    await studio.photograph("faults");
    await studio.show("Curves");
    await page.getByText("No curve has the name gone. Pick one below.").waitFor();
});
