import assert from "node:assert/strict";
import { test } from "node:test";
import { createReasoner, type Model } from "deem";
import { modelOf } from "./support.js";

const MODEL: Model = {
  profiles: {
    inner: { options: [{ name: "touch" }] },
    p: {
      options: [
        {
          blueprint: "job",
          considerations: [{ input: "plain" }, { input: "costly" }, { input: "perAgent" }],
          behavior: {
            sequence: ["touch", { check: "checked" }, { decide: "inner" }, "work", "steps"],
          },
        },
      ],
    },
  },
};

/** A game with every kind of callback, of which the one named `faulty` throws the first time. */
async function createGame(faulty: string) {
  const counts = new Map<string, number>();
  const pass = <T>(kind: string, answer?: T) =>
    function gameCallback(): T {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      if (kind === faulty && counts.get(kind) === 1) {
        throw new RangeError(`${kind} broke`);
      }
      return answer as T;
    };
  const ai = await createReasoner({
    log: () => undefined,
    nameContext: pass("nameContext", "thing"),
    nameAgent: pass("nameAgent", "someone"),
    endOrder: pass("endOrder"),
    endAgent: pass("endAgent"),
  });
  ai.addBlueprint("job", {
    produceContexts: (_, out) => out.add(pass("produceContexts", 1)()),
    isLegal: pass("isLegal", true),
    isInterruptible: pass("isInterruptible", true),
    produceInstance: pass("produceInstance", true),
    endInstance: pass("endInstance"),
  });
  ai.addInput("plain", pass("input", 1)).addInput("checked", pass("checked input", 1));
  ai.addInput("costly", pass("costly input", 1), { costly: true });
  ai.addInput("perAgent", pass("agent's input", 1), { perAgent: true });
  ai.addInstant("touch", pass("instant", true));
  ai.addAction("work", {
    start: pass("start"),
    update: pass("update", "success" as const),
    finish: pass("finish"),
  });
  ai.addAction("steps", function* () {
    pass("generator")();
    yield;
    pass("last step")();
  });
  ai.addInstant("leave", ({ agent }) => agent.destroy());
  ai.load(MODEL);
  ai.startTrace({
    write: () => undefined,
    filter: pass("filter", true),
    ...Object.fromEntries(TRACE_HOOKS.map((hook) => [hook, pass(hook)])),
  });
  return { ai, count: (kind: string) => counts.get(kind) ?? 0 };
}

const TRACE_HOOKS = [
  "onDecision",
  "onAct",
  "onEnd",
  "onCheck",
  "onInnerDecision",
  "onInnerStart",
  "onInnerEnd",
];

const KINDS = [
  ...["produceContexts", "isLegal", "isInterruptible", "produceInstance", "endInstance"],
  ...["input", "costly input", "agent's input", "checked input"],
  ...["instant", "start", "update", "finish", "generator", "last step"],
  ...["endOrder", "endAgent", "nameContext", "nameAgent", "filter", ...TRACE_HOOKS],
];

function thrownBy(work: () => unknown): unknown[] {
  try {
    work();
    return [];
  } catch (error) {
    return [error];
  }
}

for (const kind of KINDS) {
  test(`an exception in ${kind} is thrown from the tick with its stack, and the game goes on`, async () => {
    const { ai, count } = await createGame(kind);
    ai.createAgent("p");
    const errors = [1, 2, 3].flatMap(() => thrownBy(() => ai.tick(3)));
    ai.createAgent(undefined).order("leave");
    errors.push(...thrownBy(() => ai.tick(3)));
    assert.equal(errors.length, 1);
    assert(errors[0] instanceof RangeError);
    assert.match(errors[0].stack ?? "", new RegExp(`${kind} broke\n +at .*gameCallback`));
    const finished = count("last step");
    [1, 2, 3].forEach(() => ai.tick(3));
    assert(count("last step") > finished);
    ai.destroy();
    assert.equal(count("start"), count("finish"));
  });
}

test("an exception in a hook of a load or a restore is thrown from that, and nothing changes", async () => {
  const fail = () => assert.fail("the hook broke");
  const ai = await createReasoner({ readFile: fail, resolve: fail });
  ai.load(modelOf({ name: "idle", behavior: { wait: 9 } }));
  const agent = ai.createAgent("p");
  agent.board.setParent(ai.createBoard().set("shared", 1));
  const snapshot = ai.save();
  ai.tick(1);
  const before = [ai.modelHash, ai.hash()];
  assert.throws(() => ai.loadFile("packed.json"), /the hook broke/);
  assert.throws(() => ai.load(modelOf({ name: "unknown", behavior: "unknown" })), /the hook broke/);
  assert.throws(() => ai.restore(snapshot, { findUser: fail }), /the hook broke/);
  assert.throws(() => ai.restore(snapshot, { findParent: fail }), /the hook broke/);
  assert.deepEqual([ai.modelHash, ai.hash()], before);
  assert.equal(agent.board.get("shared"), 1);
});

test("an exception in the log or in a trace's writer is thrown too", async () => {
  const ai = await createReasoner({ log: () => assert.fail("the log broke") });
  ai.load(modelOf({ name: "idle", behavior: { wait: 9 }, considerations: [{ input: "agent.x" }] }));
  const agent = ai.createAgent("p");
  assert.throws(() => ai.tick(1), /the log broke/);
  assert.throws(
    () => ai.startTrace({ write: () => assert.fail("the writer broke") }),
    /writer broke/,
  );
  assert.throws(() => ai.stopTrace(), /writer broke/);
  agent.board.set("x", 1);
  ai.tick(1);
  assert.equal(agent.activity?.option, "idle");
});

/** Three agents, of which those with an error as their user throw it as they decide. */
async function createThrowers() {
  const logged: string[] = [];
  const ai = await createReasoner<Error | undefined>({ log: (message) => logged.push(message) });
  ai.addInput("mood", ({ user }) => (user ? assert.fail(user) : 1));
  ai.load(modelOf({ name: "idle", behavior: { wait: 9 }, considerations: [{ input: "mood" }] }));
  const agents = [new Error("first"), undefined, new Error("second")].map((user) =>
    ai.createAgent("p", user),
  );
  return { ai, agents, logged };
}

test("the other agents have their tick, the first exception is thrown, and the log counts all", async () => {
  const { ai, agents, logged } = await createThrowers();
  assert.deepEqual(
    thrownBy(() => ai.tick(1)),
    [agents[0].user],
  );
  assert.deepEqual(
    agents.map((agent) => agent.activity?.option),
    [undefined, "idle", undefined],
  );
  assert.match(logged.join(), /\d exceptions, of which only the first/);
});

test("an exception of think waits for act, and one of a query does not", async () => {
  const { ai, agents } = await createThrowers();
  ai.think(1);
  assert.throws(() => ai.act(), /first/);
  assert.throws(() => agents[2].query(), /second/);
  assert.equal(agents[1].query().length, 1);
});

test("a callback that runs out of stack leaves the reasoner usable", async () => {
  const recurse = (): boolean => !recurse();
  const ai = await createReasoner();
  ai.addInstant("deep", recurse).load(modelOf({ name: "deep" }));
  ai.createAgent("p");
  assert.throws(() => ai.tick(9), RangeError);
  let ran = false;
  ai.addInstant("deep", () => (ran = true)).tick(9);
  assert(ran);
});
