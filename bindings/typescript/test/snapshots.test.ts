import assert from "node:assert/strict";
import { test } from "node:test";
import { type Arrival, createReasoner } from "deem";
import { assertRefused, modelOf } from "./support.js";

/** Agents that count in their action's state, and list each step in `steps`. */
async function createCounters(...users: string[]) {
  const steps: string[] = [];
  const ai = await createReasoner<string>();
  ai.addAction("count", {
    state: { next: 10 },
    update({ user }, state) {
      steps.push(`${user} ${state.next++}`);
      return "running";
    },
    finish: ({ user, agent }, reason) =>
      steps.push(`${user} ${reason} ${agent.board.get("name", "")}`),
  });
  ai.load(modelOf({ name: "count" }));
  const agents = users.map((user) => ai.createAgent("p", user));
  agents.forEach((agent) => agent.board.set("name", agent.user));
  ai.tick(1);
  steps.length = 0;
  return { ai, agents, steps };
}

const findUser = ({ board }: Arrival): string => board.get("name", "");

test("a rollback brings back the same agents with their actions' state, and drops later ones", async () => {
  const {
    ai,
    agents: [a, b],
    steps,
  } = await createCounters("a", "b");
  const [snapshot, hash] = [ai.save(), ai.hash()];
  b.destroy();
  const c = ai.createAgent("p", "c");
  ai.tick(1);
  ai.restore(snapshot);
  assert.deepEqual([ai.hash(), b.exists, c.exists], [hash, true, false]);
  assert(ai.agents[0] === a && ai.agents[1] === b);
  steps.length = 0;
  ai.tick(1);
  assert.deepEqual(steps, ["a 11", "b 11"]);
});

test("a saved game finds its users and parent boards through hooks", async () => {
  const first = await createCounters("a");
  first.agents[0].board.setParent(first.ai.createBoard());
  const snapshot = first.ai.save();
  const { ai, steps } = await createCounters();
  assertRefused("argument", /`findUser` hook/, () => ai.restore(snapshot));
  assertRefused("argument", /`findParent` hook/, () => ai.restore(snapshot, { findUser }));
  assert.equal(ai.agents.length, 0);
  ai.restore(snapshot, { findUser, findParent: () => ai.createBoard().set("weather", "rain") });
  ai.tick(1);
  assert.deepEqual([steps, ai.agents[0].board.get("weather")], [["a 11"], "rain"]);
});

test("an agent moves to another reasoner, and keeps its hash", async () => {
  const [from, to] = [await createCounters("a"), await createCounters("b")];
  const [agent] = from.agents;
  const [snapshot, hash] = [agent.save(), agent.hash()];
  agent.discard();
  assert.equal(to.ai.restoreAgent(snapshot, { findUser }).hash(), hash);
  to.ai.tick(1);
  assert.deepEqual([from.steps, agent.exists, to.steps], [[], false, ["b 11", "a 11"]]);
});

test("an instance whose tree has changed since the save ends as it is restored", async () => {
  const { ai, agents, steps } = await createCounters("a");
  const snapshot = agents[0].save();
  agents[0].discard();
  ai.load(modelOf({ name: "count", behavior: { not: "count" } }));
  ai.restoreAgent(snapshot);
  assert.deepEqual(steps, ["a interrupted a"]);
});

test("a large snapshot is whole, and a damaged one changes nothing", async () => {
  const {
    ai,
    agents: [agent],
  } = await createCounters("a");
  const map = Uint8Array.from({ length: 300_000 }, (_, i) => i % 251);
  agent.board.set("map", map);
  const snapshot = ai.save();
  agent.board.delete("map");
  assertRefused("data", /./, () => ai.restore(snapshot.subarray(0, 999), { findUser }));
  assert.equal(agent.board.has("map"), false);
  ai.restore(snapshot.slice(), { findUser });
  assert.deepEqual(agent.board.get("map"), map);
});
