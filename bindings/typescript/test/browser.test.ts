/** The example page and the package in Chromium. SCREENSHOT names a file for a picture of the page. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium, type Page } from "playwright-core";
import { SCENE } from "./support.js";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

/** Files that are served besides the project's own. */
const extraFiles = new Map<string, string>();

const server = createServer(({ url = "" }, response) => {
  const path = new URL(url, "http://localhost").pathname;
  Promise.resolve(extraFiles.get(path) ?? readFile(join(".", path))).then(
    (body) =>
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body),
    () => response.writeHead(404).end(),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");

const program = process.env.CHROMIUM ?? "chromium";
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", 'command -v "$0"', program], {
    encoding: "utf8",
  }).trim(),
  args: ["--disable-gpu"],
});
const page: Page = await browser.newPage({
  viewport: { width: 1200, height: 720 },
  reducedMotion: "reduce",
});
const pageErrors: Error[] = [];
page.on("pageerror", (error) => pageErrors.push(error)).setDefaultTimeout(120_000);

after(async () => {
  await browser.close();
  server.close();
});

/** A page that is asked for reduced motion stands still, so that a test can step it. */
async function openExample(): Promise<void> {
  const { port } = server.address() as AddressInfo;
  await page.goto(`http://127.0.0.1:${port}/node_modules/deem/example/index.html`);
  await page.waitForSelector("#scores .hero .won");
}

const choiceOf = (name: string) => page.textContent(`#scores .${name} .won`);

test("on the example page the hero fights the goblin, and then the troll", async () => {
  await openExample();
  const choices = new Set([await choiceOf("hero")]);
  for (let second = 0; second < 30 && !choices.has("attack(troll)"); second++) {
    await page.dispatchEvent("#step", "click");
    choices.add(await choiceOf("hero"));
    if (second === 1 && process.env.SCREENSHOT) {
      await page.screenshot({ path: process.env.SCREENSHOT });
    }
  }
  assert.deepEqual([...choices], ["attack(goblin)", "attack(troll)"]);
  const clock = await page.textContent("#clock");
  await page.check("#playing");
  await page.waitForSelector(`#clock:not(:text-is("${clock}"))`);
  assert.deepEqual(pageErrors, []);
});

test("the edit that the page suggests changes the choice, and a fault is shown", async () => {
  await openExample();
  const model = await page.inputValue("#model");
  await page.fill(
    "#model",
    model.replace('"context.distance", "range": [30, 0]', '"context.strength", "range": [0, 15]'),
  );
  assert.equal(await choiceOf("hero"), "attack(troll)");
  await page.fill("#model", model.replace('"persistence"', '"persistance"'));
  assert.match((await page.textContent("#faults")) ?? "", /model\.json:\d+.*persistance/);
  assert.equal(await choiceOf("hero"), "attack(troll)");
});

test("the scene gives C's hash in a browser", async () => {
  await openExample();
  const hash = await page.evaluate(
    async ([path, model]) => ((await import(path)) as typeof import("./scene.js")).playScene(model),
    ["/test/scene.js", readFileSync(`${SCENE}.json`, "utf8")],
  );
  assert.equal(hash, Number(readFileSync(`${SCENE}.hash`, "utf8")));
});

test("a browser loads a model with its includes by address, and says what it cannot find", async () => {
  extraFiles.set("/ai/my%20models/main.json", '{"include": ["../shared curves.json"]}');
  extraFiles.set(
    "/ai/shared%20curves.json",
    '{"curves": {"flat": {"type": "constant", "value": 0.5}}}',
  );
  await openExample();
  const [value, noModel, noModule] = await page.evaluate(async () => {
    const { createReasoner } = await import("deem");
    const ai = await createReasoner();
    await ai.loadUrl("/ai/my models/main.json");
    return [
      ai.evaluateCurve("flat", 0),
      await ai.loadUrl("/ai/absent.json").catch(String),
      await createReasoner({ wasm: "/absent.wasm" }).then(() => "", String),
    ] as const;
  });
  assert.equal(value, 0.5);
  assert.match(noModel ?? "", /DeemError.*absent\.json/);
  assert.match(noModule, /absent\.wasm is not deem's module/);
});
