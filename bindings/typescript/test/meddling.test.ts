/** Any method, from any callback or clean-up, while callbacks throw and the memory grows. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Agent, type Call, createReasoner, DeemError, type Model, type Status } from "deem";

function modelWith(seconds: number): Model {
  const considerations = [{ input: "mood" }, { input: "agent.level", default: 1 }];
  const inner = { sequence: [{ check: "mood" }, "poke", { decide: "q" }] };
  const options = [
    { name: "work", blueprint: "job", considerations, resume: 2, failure_cooldown: 0 },
    { name: "plod", considerations, behavior: { timeout: "plod", seconds } },
    { name: "inner", considerations, behavior: inner },
  ];
  return {
    trees: { job: { sequence: [{ timeout: "work", seconds }] } },
    profiles: { p: { options }, q: { options: [{ name: "work", considerations }] } },
  };
}

class Mishap extends Error {}

async function play(seed: number): Promise<number> {
  const pick = <T>(list: readonly T[]): T =>
    list[(seed = (seed * 48271) % 2147483647) % list.length];
  const agents: Agent[] = [];
  const calls: Call[] = [];
  const snapshots: Uint8Array[] = [];
  const surprises: unknown[] = [];
  let [turns, begun, cleaned] = [0, 0, 0];

  const attempt = (work: () => unknown): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Mishap || error instanceof DeemError)) {
        surprises.push(error);
      }
    }
  };
  const meddle = (call?: Call): undefined => {
    calls.push(...(call ? [call] : []));
    if (turns > 0 && pick([true, false, false])) {
      turns--;
      [0, 1, 2].forEach(() => attempt(pick(deeds)));
      if (pick([true, false, false, false])) {
        throw new Mishap();
      }
    }
    return undefined;
  };
  const hook = (): undefined => meddle();
  const agent = (): Agent => pick(agents.slice(-6));
  const call = (): Call | undefined => pick([calls.at(-1), calls.at(-2)]);

  const namers = { nameAgent: hook, nameContext: hook };
  const ai = await createReasoner({ ...namers, log: hook, endOrder: meddle, endAgent: meddle });
  const hooks = { onDecision: hook, onAct: hook, onEnd: hook, onCheck: hook, onInnerEnd: hook };
  const finders = { findUser: hook, findParent: () => meddle() ?? agent().board };
  const deeds = [
    () => agents.push(ai.createAgent("p")),
    () => agents.push(ai.restoreAgent(pick(snapshots), finders)),
    () => agents.push(...ai.agents),
    () => ai.restore(pick(snapshots), pick([{}, finders])),
    () => snapshots.push(pick([ai, agent()]).save()),
    () => ai.load(modelWith(pick([1, 2, 3]))),
    () => pick([ai, agent()]).hash(),
    () => ai.tick(1),
    () => ai.startTrace({ ...hooks, write: hook, full: pick([true, false]) }),
    () => ai.stopTrace(),
    () => ai.createBoard().set("map", new Uint8Array(2 ** 16)),
    () => agent().destroy(),
    () => agent().discard(),
    () => agent().interrupt(),
    () => agent().order(pick(["work", "plod"]), { parameters: { hurry: true } }),
    () => (agent().profile = pick(["p", "q", undefined])),
    () => agent().explain({ flips: pick([true, false, false]) }),
    () => [agent().activity, agent().paths()],
    () => agent().mark({ want: "plod" }),
    () => agent().board.set(pick(["level", `key ${seed}`]), pick([0.5, "größer", undefined])),
    () => agent().board.setParent(pick([agent().board, ai.createBoard(), undefined])),
    () => [call()?.values(), call()?.outer?.values(), call()?.random()],
    () => call()?.parameters.set(`key ${seed}`, 1),
  ];
  const answer = (call: Call): boolean => meddle(call) ?? pick([true, true, true, false]);

  ai.addBlueprint("job", {
    produceContexts: (call, out) => out.add(1, { a: 1 }).set("b", answer(call)).add(2 ** 52),
    isLegal: answer,
    isInterruptible: answer,
    produceInstance: answer,
    endInstance: meddle,
  });
  ai.addInput("mood", (call) => meddle(call) ?? pick([0.2, 0.5, 0.9])).addInstant("poke", answer);
  const update = (call: Call): Status => meddle(call) ?? "running";
  ai.addAction("plod", { start: meddle, update, finish: meddle });
  ai.addAction("work", function* (call) {
    begun++;
    call.onSuspend = () => meddle(call);
    try {
      while (answer(call)) {
        yield;
      }
    } finally {
      cleaned++;
      meddle(call);
    }
  });
  ai.load(modelWith(2));
  agents.push(ai.createAgent("p"));
  snapshots.push(ai.save());

  for (let tick = 0; tick < 60; tick++) {
    turns = pick([0, 2, 9]);
    attempt(() => agents.push(ai.createAgent("p")));
    attempt(pick(deeds));
    attempt(() => ai.think(1));
    attempt(pick([hook, pick(deeds)]));
    attempt(() => ai.act());
  }
  turns = 0;
  ai.tick(1);
  assert.equal(new Set(ai.agents.map((each) => each.id)).size, ai.agents.length);
  assert(agents.every((each) => each.exists === ai.agents.includes(each)));
  turns = 9;
  attempt(() => ai.destroy());
  assert.deepEqual(surprises, []);
  assert.equal(cleaned, begun);
  return begun;
}

test("meddling at random never loses the reasoner, and every generator is cleaned up once", async () => {
  let begun = 0;
  for (let seed = 1; seed <= 4; seed++) {
    begun += await play(seed);
  }
  assert(begun > 100);
});
