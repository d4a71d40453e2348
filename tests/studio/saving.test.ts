// Nothing is lost: not by a save, a reload, a change from outside, a failed write or a server that has gone.

import assert from "node:assert/strict";
import {chmodSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {test, type TestContext} from "node:test";
import {at, button, choose, field, replaced, saved, type} from "./actions";
import {eventually, openStudio, SOURCE, type Studio} from "./harness";
import {Random} from "./random";

const FILE = "veteran.json";
const ORIGINAL = readFileSync(join(SOURCE, "examples/arena/models", FILE), "utf8");
const EDITED = replaced(ORIGINAL, ['"weight": 1.6', '"weight": 3']);
const PLACE = at("profiles", "veteran");

async function openAndEdit(t: TestContext): Promise<Studio> {
    const studio = await openStudio(t, {game: "arena", trace: null, place: PLACE});
    await type(studio.page, "Weight of launch", "3");
    return studio;
}

const shows = (studio: Studio, label: string, value: string): Promise<void> =>
    eventually(async () => assert.equal(await field(studio.page, label).inputValue(), value));

test("random edits in the forms keep a file's comments and encoding, and undone give back its bytes", async (t) => {
    const bytes = Buffer.from(`\uFEFF${ORIGINAL.replaceAll("\n", "\r\n")}`, "utf16le");
    const studio = await openStudio(t, {game: "arena", trace: null, files: {[FILE]: bytes}, place: PLACE});
    const {page} = studio;
    const random = new Random(1);
    const steps = 12;
    for (let step = 0; step < steps; step++) {
        const option = random.pick(["launch", "cover", "hold", "reload", "heal"]);
        await random.pick([
            () => type(page, `Weight of ${option}`, `${step + 2}`),
            () => type(page, `Rank of ${option}`, `${step + 1}`),
            () => choose(page, `Actions for ${option}`, "Move later"),
        ])();
    }
    await studio.save();
    const text = readFileSync(join(studio.folder, FILE), "utf16le");
    const otherLines = (whole: string): string[] =>
        whole.split("\r\n").filter((line) => !/"(weight|rank|persistence|cooldown)"/.test(line)).sort();
    assert.notEqual(text, bytes.toString("utf16le"));
    assert.deepEqual(otherLines(text), otherLines(bytes.toString("utf16le")));

    for (let step = 0; step < steps; step++) {
        await page.keyboard.press("Control+z");
    }
    await studio.save();
    assert.deepEqual(readFileSync(join(studio.folder, FILE)), bytes);
});

test("unsaved work and its history outlast a reload, and a new run of the server", async (t) => {
    const studio = await openAndEdit(t);
    const {page} = studio;
    await field(page, "Rank of heal").fill("2");
    await page.reload();
    await shows(studio, "Rank of heal", "2");
    const kept = page.waitForResponse((reply) => reply.url().endsWith("/keep")
        && !reply.request().postData()?.includes('"undone\\":[]'));
    await page.keyboard.press("Control+z");
    await kept;
    await studio.stopServer();
    await studio.startServer();
    page.once("dialog", (dialog) => void dialog.accept());
    await studio.visit(PLACE);
    await shows(studio, "Weight of launch", "3");
    assert.equal(studio.read(FILE), ORIGINAL);
    assert.equal(await saved(studio, FILE), EDITED);
});

test("two tabs on one model share a draft", async (t) => {
    const studio = await openAndEdit(t);
    const other = await studio.page.context().newPage();
    t.after(() => other.close());
    await other.goto(studio.page.url());
    await eventually(async () => assert.equal(await field(other, "Weight of launch").inputValue(), "3"));
    await type(other, "Interval", "0.5");
    await shows(studio, "Interval", "0.5");
    assert.equal(await saved(studio, FILE), replaced(EDITED, ['"interval": 0.3', '"interval": 0.5']));
    await button(other, "Saved").waitFor();
});

test("edits made after the server has gone go with the designer to the next one", async (t) => {
    const studio = await openStudio(t, {game: "arena", trace: null, place: PLACE});
    const {page} = studio;
    await studio.stopServer();
    await page.getByText("The studio's server has gone.").waitFor();
    await type(page, "Weight of launch", "3");
    await button(page, "Save").click();
    await page.getByText("Nothing was saved, and your edits are still here.").waitFor();
    await studio.photograph("server-gone");
    await studio.startServer();
    page.once("dialog", (dialog) => void dialog.accept());
    await type(page, "The studio's new address", studio.address);
    await page.getByText("Your unsaved edits are back.").waitFor();
    assert.equal(await saved(studio, FILE), EDITED);
});

test("a change from outside is joined with the draft, and one that clashes is never overwritten unasked", async (t) => {
    const studio = await openAndEdit(t);
    const {page} = studio;
    const outside = replaced(ORIGINAL, ['"interval": 0.3', '"interval": 0.5']);
    studio.write(FILE, outside);
    await shows(studio, "Interval", "0.5");
    await shows(studio, "Weight of launch", "3");

    const clashing = replaced(outside, ['"weight": 1.6', '"weight": 9']);
    studio.write(FILE, clashing);
    await button(page, "Save").click();
    await page.getByText(`First choose which version of ${FILE} to keep.`).waitFor();
    assert.equal(studio.read(FILE), clashing);
    await button(page, "Compare").click();
    assert.deepEqual(await page.locator("dialog mark").allInnerTexts(), ["9", "3"]);
    await studio.photograph("conflict");
    await page.keyboard.press("Escape");
    await button(page, "Take theirs").click();
    await shows(studio, "Weight of launch", "9");
    await page.keyboard.press("Control+z");
    await shows(studio, "Weight of launch", "3");

    studio.write(FILE, replaced(outside, ['"weight": 1.6', '"weight": 8']));
    await button(page, "Keep mine").click();
    assert.equal(await saved(studio, FILE), replaced(outside, ['"weight": 1.6', '"weight": 3']));
});

test("a read-only file or a full disk is named, and the edit can be saved later", async (t) => {
    const studio = await openAndEdit(t);
    const {page} = studio;
    chmodSync(join(studio.folder, FILE), 0o444);
    await button(page, "Save").click();
    await page.getByText(/Nothing was saved.*veteran\.json.*read-only/).waitFor();
    await page.reload();
    await page.getByText("This cannot be saved yet.").waitFor();
    await studio.photograph("read-only");
    chmodSync(join(studio.folder, FILE), 0o644);
    await page.getByText("This cannot be saved yet.").waitFor({state: "detached"});
    assert.equal(await saved(studio, FILE), EDITED);

    await studio.stopServer();
    await studio.startServer(["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh"]);
    await studio.visit(PLACE);
    await type(page, "Weight of launch", "4");
    await button(page, "Save").click();
    await page.getByText(/Nothing was saved.*veteran\.json/).waitFor();
    await shows(studio, "Weight of launch", "4");
    assert.equal(studio.read(FILE), EDITED);
});
