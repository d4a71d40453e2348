import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createReasoner, DeemError, type Model } from "deem";
import { assertRefused, modelOf, newFolder } from "./support.js";

const flat = (value: number): Model => ({ curves: { flat: { type: "constant", value } } });

test("a broken model lists its faults with their places, and the old one stays", async () => {
  const ai = await createReasoner();
  ai.load(flat(0.5), "curves.json");
  assert.throws(
    () => ai.load('{"curves": {\n  "flat": {"type": "konstant"}}}', "curves.json"),
    (error) => {
      assert(error instanceof DeemError);
      assert.deepEqual(
        error.faults.map(({ file, line }) => [file, line]),
        [["curves.json", 2]],
      );
      return error.code === "model" && /konstant.*constant/.test(error.message);
    },
  );
  assertRefused("argument", /"value".*finite/, () => ai.load(flat(NaN)));
  assert.equal(ai.evaluateCurve("flat", 0), 0.5);
});

test("a file and its includes load again when one is edited", async () => {
  const folder = newFolder();
  mkdirSync(join(folder, "más"));
  writeFileSync(join(folder, "main.json"), '{"include": ["más/curves.json"]}');
  const writeCurves = (text: string): void => writeFileSync(join(folder, "más/curves.json"), text);
  writeCurves(JSON.stringify(flat(0.5)));
  const ai = await createReasoner();
  ai.loadFile(join(folder, "main.json"));
  assert.equal(ai.loadChanges(), false);
  writeCurves('{"curves":');
  assertRefused("model", /curves\.json:1/, () => ai.loadChanges());
  assert.equal(ai.loadChanges(), false);
  writeCurves(JSON.stringify(flat(0.25)));
  assert.equal(ai.loadChanges(), true);
  assert.deepEqual(ai.evaluateCurve("flat", [0, 1]), Float32Array.of(0.25, 0.25));
  assertRefused("model", /absent\.json/, () => ai.loadFile(join(folder, "absent.json")));
});

test("sources that are loaded together may name each other, and hooks supply files and leaves", async () => {
  const asked: string[] = [];
  const ai = await createReasoner({
    readFile: (path) => (path === "packed.json" ? JSON.stringify(flat(0.5)) : undefined),
    resolve(kind, name) {
      asked.push(`${kind} ${name}`);
      ai.addInstant(name, () => true);
    },
  });
  const model = modelOf({
    name: "greet",
    behavior: "wave",
    considerations: [{ input: "time.alive", curve: "flat" }],
  });
  ai.loadAll([{ name: "main", model }, { file: "packed.json" }]);
  assert.deepEqual(asked, ["leaf wave"]);
  assert.equal(ai.createAgent("p").query()[0].score, 0.5);
});

test("a model can be checked, described and told from another", async () => {
  const ai = await createReasoner();
  const emptyHash = ai.modelHash;
  ai.load(
    modelOf(
      { name: "nap", behavior: { wait: 1 } },
      { name: "never", weight: 0.5, behavior: { wait: 1 } },
    ),
  );
  assert.notEqual(ai.modelHash, emptyHash);
  assert(ai.checkModel().some(({ warning, message }) => warning && message.includes('"never"')));
  assert.match(JSON.stringify(ai.describeModel().profiles), /"nap"/);
});
