import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createReasoner, type Model } from "deem";
import { assertRefused, modelOf, newFolder } from "./support.js";

/** With the range [30, 0] the goblin wins, and with [0, 30] the troll. */
function hunting(...range: [number, number]): Model {
  const considerations = [{ input: "context.distance", range }, { input: "courage" }];
  return modelOf({ blueprint: "attack", behavior: { wait: 99 }, considerations });
}

async function createHunt() {
  const ai = await createReasoner<string>({
    nameContext: (_, id) => ["troll", "goblin"][id],
    nameAgent: ({ user }) => user,
  });
  ai.addBlueprint("attack", { produceContexts: (_, out) => out.addMany(2, { distance: [24, 3] }) });
  ai.addInput("courage", () => 0.5).load(hunting(30, 0));
  return { ai, hero: ai.createAgent("p", "Ada") };
}

test("a trace replays in the deem command, which sees what an edit would change", async () => {
  const folder = newFolder();
  const { ai } = await createHunt();
  ai.startTrace({ path: join(folder, "play.jsonl"), full: true });
  [1, 2, 3].forEach(() => ai.tick(1));
  ai.destroy();
  const replay = (model: Model): string => {
    writeFileSync(join(folder, "model.json"), JSON.stringify(model));
    const words = ["replay", "model.json", "play.jsonl"];
    const { stdout, stderr } = spawnSync(process.env.DEEM ?? "deem", words, {
      cwd: folder,
      encoding: "utf8",
    });
    return stdout + stderr;
  };
  assert.match(replay(hunting(30, 0)), /No change in 3 decisions/);
  assert.match(replay(hunting(0, 30)), /3 of 3 decisions.*attack\(goblin\).*attack\(troll\)/s);
});

test("a trace has agents' names and marks, and replays in the package", async () => {
  let text = "";
  const { ai, hero } = await createHunt();
  ai.startTrace({ write: (line) => (text += line), full: true });
  ai.tick(1);
  hero.mark({ want: "attack(troll)" });
  ai.stopTrace();
  assert.match(text, /"Ada".*"want":"attack\(troll\)"/s);
  ai.load(hunting(0, 30));
  const replays = [...ai.replay(text)].map(({ agentId, was, now, changed }) => [
    agentId,
    was,
    now,
    changed,
  ]);
  assert.deepEqual(replays, [[hero.id, "attack(goblin)", "attack(troll)", true]]);
  assertRefused("data", /./, () => [...ai.replay("no trace")]);
});

test("hooks hear the agents that the filter lets through, to their end", async () => {
  const heard: string[] = [];
  const { ai, hero } = await createHunt();
  ai.createAgent("p", "Bob");
  ai.startTrace({
    filter: (agent) => agent === hero,
    onDecision: ({ user }, { winner }) => heard.push(`${user} ${winner?.label}`),
    onAct: ({ user }, { option }, status) => heard.push(`${user} ${option} ${status}`),
    onEnd: ({ user }, { contextId }, reason) => heard.push(`${user} ${contextId} ${reason}`),
  });
  ai.tick(1);
  ai.destroy();
  assert.deepEqual(heard, ["Ada attack(goblin)", "Ada attack running", "Ada 1 interrupted"]);
});

test("a sample records few of the decisions that change nothing", async () => {
  const lines: string[] = [];
  const { ai } = await createHunt();
  ai.startTrace({ write: (line) => lines.push(line), full: true, oneIn: 20 });
  for (let tick = 0; tick < 200; tick++) {
    ai.tick(0.1);
  }
  ai.stopTrace();
  const { length } = [...ai.replay(lines)];
  assert(length > 1 && length < 40, `${length} decisions`);
});

test("a file that is no trace is never overwritten, and an earlier trace is", async () => {
  const path = join(newFolder(), "play.jsonl");
  const { ai } = await createHunt();
  writeFileSync(path, "a day's work");
  assertRefused("argument", /not a trace/, () => ai.startTrace({ path }));
  assert.equal(readFileSync(path, "utf8"), "a day's work");
  writeFileSync(path, "");
  ai.startTrace({ path });
  ai.tick(1);
  ai.startTrace({ path, full: true });
  ai.tick(1);
  ai.stopTrace();
  assert.deepEqual(
    [...ai.replay(readFileSync(path, "utf8"))].map(({ now }) => now),
    ["attack(goblin)"],
  );
});
