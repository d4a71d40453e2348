/** Agents, orders, schedules, queries and explanations. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { createReasoner } from "deem";
import { assertRefused, modelOf } from "./support.js";

/** Each tick of an agent lists its user in `acted`. */
async function createCrowd(...users: string[]) {
  const acted: string[] = [];
  const ai = await createReasoner<string>({ endAgent: ({ user }) => acted.push(`${user} ends`) });
  ai.addInstant("speak", ({ user }) => void acted.push(user)).load(modelOf({ name: "speak" }));
  return { ai, acted, agents: users.map((user) => ai.createAgent("p", user)) };
}

test("a tick is for every agent, or for those that are listed in that order", async () => {
  const {
    ai,
    acted,
    agents: [a, b, c],
  } = await createCrowd("a", "b", "c");
  ai.tick(1, new Set([c, a]));
  ai.think(1, [b]);
  ai.act();
  b.destroy();
  ai.tick(1);
  assert.deepEqual(acted, ["c", "a", "b", "b ends", "a", "c"]);
  assert.deepEqual(
    ai.agents.map(({ user }) => user),
    ["a", "c"],
  );
});

test("under a budget the woken go first", async () => {
  const { ai, acted, agents } = await createCrowd("a", "b", "c");
  ai.setBudget(1);
  agents[2].wake();
  ai.tick(1);
  assert.deepEqual(acted, ["c"]);
});

test("an unknown profile or behavior is named, and leaves no agent behind", async () => {
  const { ai, agents } = await createCrowd("a");
  assertRefused("missing", /"wizard"/, () => ai.createAgent("wizard", "b"));
  assertRefused("missing", /"dance"/, () => agents[0].order("dance"));
  assert.equal(ai.agents.length, 1);
});

test("an agent says what it runs, and rests until its cooldowns are cleared", async () => {
  const ai = await createReasoner();
  ai.load(
    modelOf({ name: "nap", cooldown: 99, behavior: { sequence: [{ wait: 9, name: "doze" }] } }),
  );
  const agent = ai.createAgent("p");
  ai.tick(1);
  ai.tick(2);
  const nap = {
    option: "nap",
    blueprint: undefined,
    behavior: undefined,
    ordered: false,
    contextId: 0,
    seconds: 2,
  };
  assert.deepEqual(
    [agent.profile, agent.activity, agent.paths()],
    ["p", nap, [["sequence", "doze"]]],
  );
  agent.interrupt();
  assert.equal(agent.explain().candidates[0].verdict, "cooldown");
  agent.clearCooldowns();
  assert.equal(agent.explain().winner?.option, "nap");
});

test("a seed repeats an agent's draws", async () => {
  const draws: number[] = [];
  const ai = await createReasoner();
  ai.addInstant("draw", (call) => void draws.push(call.random())).load(modelOf({ name: "draw" }));
  [5, 5n, 6].forEach((seed) => ai.createAgent("p").setSeed(seed));
  ai.tick(1);
  assert.equal(draws[0], draws[1]);
  assert.notEqual(draws[0], draws[2]);
});

test("an input that gives undefined takes the model's default, and a NaN rules its option out", async () => {
  const ai = await createReasoner<number | undefined>({ log: () => undefined });
  ai.addInput("mood", ({ user }) => user);
  ai.load(
    modelOf({
      name: "idle",
      behavior: { wait: 1 },
      considerations: [{ input: "mood", default: 0.25 }],
    }),
  );
  const scores = [0.5, undefined, NaN].map(
    (mood) => ai.createAgent("p", mood).query().at(0)?.score,
  );
  assert.deepEqual(scores, [0.5, 0.25, undefined]);
});

test("an explanation has each candidate's readings, and what would flip the choice", async () => {
  const ai = await createReasoner({ nameContext: (_, id) => ["troll", "goblin"][id] });
  ai.addBlueprint("attack", { produceContexts: (_, out) => out.addMany(2, { distance: [24, 8] }) });
  const near = {
    name: "near",
    input: "context.distance",
    range: [32, 0],
    curve: "deem/quadratic",
  } as const;
  ai.load(
    modelOf({ blueprint: "attack", behavior: { wait: 1 }, weight: 2, considerations: [near] }),
  );
  const {
    candidates: [goblin, troll],
    winner,
    flips: [flip],
    text,
  } = ai.createAgent("p").explain({ flips: true });
  assert.equal(winner, goblin);
  assert.deepEqual(
    [troll.label, troll.verdict, troll.weight, troll.score],
    ["attack(troll)", "lowerScore", 2, 0.125],
  );
  const { kind, name, input, raw, x, y } = troll.readings[0];
  assert.deepEqual(
    [kind, name, input, raw, x, y],
    ["consideration", "near", "context.distance", 24, 0.25, 0.0625],
  );
  assert.deepEqual([flip.candidate, flip.rising, Math.round(flip.value)], [troll, false, 8]);
  assert(text.includes(flip.text));
});
