import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Blackboard,
  type Call,
  type Contexts,
  createReasoner,
  DeemError,
  type Instance,
} from "deem";
import { assertRefused, collectGarbage, modelOf } from "./support.js";

const IDLE = modelOf({ name: "idle", behavior: { wait: 9 } });

test("what was lent to a callback is refused once that has returned", async () => {
  const kept = {} as {
    call: Call;
    out: Contexts;
    instance: Instance;
    parameters: Blackboard;
    row: Call;
  };
  const ai = await createReasoner();
  ai.addBlueprint("job", {
    produceContexts: (_, out) => (kept.out = out).add(7),
    produceInstance: (_, instance) => void (kept.instance = instance),
  });
  ai.addInput("mood", (call) => !!(kept.row = call));
  ai.addInstant("job", (call) => void Object.assign(kept, { call, parameters: call.parameters }));
  ai.load(modelOf({ blueprint: "job", considerations: [{ input: "mood" }] }));
  const agent = ai.createAgent("p");
  ai.tick(1);
  const uses = [
    () => kept.out.add(1),
    () => kept.out.set("x", 1),
    () => kept.out.addMany(3),
    () => kept.instance.parameters.set("x", 1),
    () => kept.instance.setBehavior("job"),
    () => kept.parameters.get("x"),
    ...[kept.call, kept.row].flatMap((call) => [
      () => call.get("x"),
      () => call.values(),
      () => call.random(),
      () => call.option,
      () => call.outer,
    ]),
  ];
  uses.forEach((use) => assertRefused("stale", /kept after/, use));
  assert.deepEqual([kept.call.agent, kept.call.contextId], [agent, 7]);
});

test("a destroyed agent is refused, even once another has its place", async () => {
  const ai = await createReasoner();
  const agent = ai.createAgent(undefined);
  const { board } = agent;
  agent.destroy();
  agent.destroy();
  const next = ai.createAgent(undefined);
  for (const use of [() => board.set("x", 1), () => agent.wake(), () => ai.tick(1, [agent])]) {
    assertRefused("stale", /no longer exists/, use);
  }
  assert.deepEqual([agent.exists, next.exists, next.board.keys()], [false, true, []]);
});

test("a destroyed reasoner is refused, with its agents and boards", async () => {
  const ai = await createReasoner();
  const agent = ai.createAgent(undefined);
  const board = ai.createBoard();
  ai[Symbol.dispose]();
  ai.destroy();
  const uses = [
    () => ai.tick(1),
    () => ai.load({}),
    () => ai.save(),
    () => ai.addInstant("late", () => true),
    () => ai.createAgent(undefined),
    () => agent.query(),
    () => agent.board.get("x"),
    () => board.set("x", 1),
  ];
  uses.forEach((use) => assertRefused("stale", /has been destroyed/, use));
  assert.equal(agent.exists, false);
});

test("no callback may enter the reasoner again", async () => {
  const ai = await createReasoner();
  const snapshot = ai.save();
  const uses = [
    () => ai.tick(1),
    () => ai.act(),
    () => ai.load({}),
    () => ai.save(),
    () => ai.restore(snapshot),
    () => ai.addInstant("late", () => true),
    () => ai.startTrace({}),
    () => ai.destroy(),
  ];
  let calls = 0;
  const enter = (): boolean => {
    uses.forEach((use) => assertRefused("busy", /./, use));
    return ++calls > 0;
  };
  ai.addInput("mood", enter).addInstant("job", enter);
  ai.load(modelOf({ name: "job", considerations: [{ input: "mood" }] }));
  ai.createAgent("p");
  ai.tick(1);
  assert.equal(calls, 2);
});

test("a callback of think may not change its agent", async () => {
  const ai = await createReasoner();
  ai.addInput("mood", (call) => {
    assertRefused("busy", /only read/, () => call.agent.board.set("x", 1));
    assertRefused("busy", /random/, () => call.random());
    assertRefused("busy", /./, () => call.agent.destroy());
    return 1;
  });
  ai.load(modelOf({ name: "idle", behavior: { wait: 9 }, considerations: [{ input: "mood" }] }));
  const agent = ai.createAgent("p");
  ai.tick(1);
  assert.equal(agent.activity?.option, "idle");
});

test("a closure and a parent board live on when the game no longer refers to them", async () => {
  const ai = await createReasoner();
  const seen: unknown[] = [];
  ai.addInstant("look", ({ agent }) => void seen.push(agent.board.get("weather")));
  ai.load(modelOf({ name: "look" }));
  ai.createAgent("p").board.setParent(
    ai.createBoard().setParent(ai.createBoard().set("weather", "rain")),
  );
  await collectGarbage();
  for (let i = 0; i < 9; i++) {
    ai.createBoard().set("weather", "snow");
  }
  ai.tick(1);
  assert.deepEqual(seen, ["rain"]);
});

test("an agent or a board of another reasoner is refused", async () => {
  const [ai, other] = [await createReasoner(), await createReasoner()];
  const agent = ai.createAgent(undefined);
  assertRefused("argument", /of this reasoner/, () => ai.tick(1, [other.createAgent(undefined)]));
  assertRefused("argument", /same reasoner/, () =>
    agent.board.setParent(other.createBoard()),
  );
});

test("a misspelt callback or option, and a callback of another shape, are named", async () => {
  const ai = await createReasoner();
  assertRefused("argument", /"islegal".*isLegal/, () =>
    ai.addBlueprint("a", { islegal: () => true } as object),
  );
  assertRefused("argument", /"costy".*costly/, () =>
    ai.addInput("a", () => 1, { costy: true } as object),
  );
  assertRefused("argument", /"file".*path/, () => ai.startTrace({ file: "play.jsonl" } as object));
  assertRefused("argument", /"params".*parameters/, () =>
    ai.createAgent(undefined).order("a", { params: {} } as object),
  );
  await assert.rejects(createReasoner({ sead: 1 } as object), /"sead".*seed/);
  ai.addInstant("job", () => true);
  assertRefused("nameTaken", /instant.*generator/, () => ai.addAction("job", function* () {}));
});

test("a callback's answer of the wrong type is named", async () => {
  const ai = await createReasoner({ log: () => undefined });
  const wrong = (): never => "yes" as never;
  ai.addBlueprint("legal", { isLegal: wrong }).addInput("input", wrong);
  ai.addInstant("instant", wrong).addAction("update", { update: wrong });
  const options = [
    { name: "legal", blueprint: "legal", behavior: { wait: 1 } },
    { name: "input", considerations: [{ input: "input" }], behavior: { wait: 1 } },
    { name: "instant" },
    { name: "update" },
  ];
  ai.load(IDLE);
  ai.createAgent("p");
  for (const option of options) {
    ai.load(modelOf(option));
    assertRefused("callback", new RegExp(`"${option.name}" must return.*"yes"`), () => ai.tick(1));
  }
});

test("an async callback is reported, and its later failure does not end the process", async () => {
  const ai = await createReasoner();
  const produce = async (_: Call, out: Contexts) => out.add(await Promise.resolve(1));
  ai.addBlueprint("job", { produceContexts: (call, out): unknown => produce(call, out) });
  ai.load(modelOf({ blueprint: "job", behavior: { wait: 1 } }));
  assertRefused("callback", /cannot be async/, () => ai.createAgent("p").query());
  // The test runner fails a test in which a rejection goes unhandled.
  await new Promise(setImmediate);
});

test("a number that an action's state did not begin with is named, and not lost", async () => {
  const ai = await createReasoner();
  ai.addAction<Record<string, number>>("job", {
    state: { steps: 0 },
    update(_, state) {
      state.stepz = 1;
      return "running";
    },
  });
  ai.createAgent(undefined).order("job");
  assertRefused("callback", /"stepz" is not in the state/, () => ai.tick(1));
});

const ODD_VALUES = [
  ...[undefined, null, NaN, -1, 0.5, 1e300, 2n ** 70n, true, "", "a\0b", "p", Symbol("odd")],
  ...[{}, [], [null], { length: 3 }, () => 1, new Uint8Array(9)],
];

/** Calls each method with every pair of odd values. Anything but a DeemError fails the test. */
function callWithOddValues<T extends object>(owner: T, methods: (keyof T & string)[]): void {
  for (const method of methods) {
    for (const values of ODD_VALUES.flatMap((first) =>
      ODD_VALUES.map((second) => [first, second]),
    )) {
      try {
        Reflect.apply(owner[method] as () => unknown, owner, values);
      } catch (error) {
        assert(
          error instanceof DeemError,
          `${method}(${values.map(String).join(", ")}): ${String(error)}`,
        );
      }
    }
  }
}

test("arguments of any wrong type give a DeemError, and leave the reasoner usable", async () => {
  const ai = await createReasoner({ log: () => undefined });
  ai.addBlueprint("odd", {
    produceContexts(call, out) {
      callWithOddValues(call, ["get"]);
      callWithOddValues(out, ["add", "set", "addMany", "gather"]);
    },
  });
  ai.load(modelOf({ blueprint: "odd", behavior: { wait: 1 } }));
  const agent = ai.createAgent("p");
  assert(agent.query().length > 0);
  ai.load(IDLE);
  callWithOddValues(agent.board, ["get", "set", "has", "delete", "assign", "setParent"]);
  callWithOddValues(agent, ["order", "setSeed", "query", "explain", "mark"]);
  callWithOddValues(ai, [
    "load",
    "loadFile",
    "loadAll",
    "evaluateCurve",
    "createAgent",
    "tick",
    "setBudget",
  ]);
  callWithOddValues(ai, ["restore", "restoreAgent", "startTrace"]);
  ai.stopTrace();
  callWithOddValues(ai, ["addBlueprint", "addInput", "addInstant", "addAction"]);
  ai.setBudget(Infinity);
  ai.load(IDLE);
  ai.tick(1);
  assert.equal(agent.activity?.option, "idle");
});
