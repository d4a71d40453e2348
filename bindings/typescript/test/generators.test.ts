import assert from "node:assert/strict";
import { test } from "node:test";
import { createReasoner, type GeneratorAction, type Option, wait, waitFor } from "deem";
import { assertRefused, modelOf } from "./support.js";

const ALARM: Option = {
  name: "alarm",
  rank: 1,
  behavior: { wait: 99 },
  require: [{ input: "agent.alarm", default: 0 }],
};

/** An agent that has had one tick of a generator, which goes on until `world.ending` is set. */
async function startWork(option: Option = {}) {
  const heard: string[] = [];
  const world = { legal: true, ending: undefined as (() => boolean) | undefined };
  const ai = await createReasoner();
  ai.addBlueprint("work", { isLegal: () => world.legal });
  ai.addAction("work", function* (call) {
    call.onSuspend = () => heard.push("suspended");
    try {
      while (!world.ending) {
        yield;
        if (call.resumed) {
          heard.push("resumed");
        }
      }
      return world.ending();
    } finally {
      heard.push(`clean-up: ${call.stopped ?? "itself"}`);
    }
  });
  ai.load(modelOf({ blueprint: "work", cooldown: 999, ...option }, ALARM));
  const agent = ai.createAgent("p");
  const before = ai.save();
  ai.tick(1);
  const setAlarm = (alarm: boolean): void => {
    agent.board.set("alarm", alarm);
    ai.tick(1);
  };
  return { ai, agent, before, heard, setAlarm, world };
}

type Work = Awaited<ReturnType<typeof startWork>>;

function testStop(
  how: string,
  stop: (work: Work) => void,
  expected: string[],
  option?: Option,
): void {
  test(`clean-up runs exactly once when ${how}`, async () => {
    const work = await startWork(option);
    assert.equal(work.heard.length, 0);
    stop(work);
    assert.deepEqual(work.heard, expected);
    work.ai.destroy();
    assert.deepEqual(work.heard, expected);
  });
}

const ITSELF = "clean-up: itself";
const INTERRUPTED = "clean-up: interrupted";

testStop(
  "it finishes",
  ({ ai, world }) => {
    world.ending = () => true;
    ai.tick(1);
  },
  [ITSELF],
);

testStop(
  "it throws",
  ({ ai, world }) => {
    world.ending = () => assert.fail("stumbled");
    assert.throws(() => ai.tick(1), /stumbled/);
  },
  [ITSELF],
);

testStop(
  "it becomes illegal",
  ({ ai, world }) => {
    world.legal = false;
    ai.tick(1);
  },
  ["clean-up: illegal"],
);

testStop("a node above it times out", ({ ai }) => ai.tick(5), [INTERRUPTED], {
  behavior: { timeout: "work", seconds: 2 },
});

const STOPS: Record<string, (work: Work) => void> = {
  "its agent is destroyed": ({ agent }) => agent.destroy(),
  "its agent is discarded": ({ agent }) => agent.discard(),
  "its agent's profile changes": ({ agent }) => (agent.profile = undefined),
  "a reload changes its tree": ({ ai }) =>
    ai.load(modelOf({ blueprint: "work", behavior: { not: "work" } })),
  "a snapshot is restored": ({ ai, before }) => ai.restore(before),
  "the reasoner is destroyed": ({ ai }) => ai.destroy(),
};

for (const [how, stop] of Object.entries(STOPS)) {
  testStop(how, stop, [INTERRUPTED]);
  testStop(
    `it is suspended, and ${how}`,
    (work) => {
      work.setAlarm(true);
      stop(work);
    },
    ["suspended", INTERRUPTED],
    { resume: 5 },
  );
}

testStop("the game interrupts it", ({ agent }) => agent.interrupt(), [INTERRUPTED]);
testStop("a better option wins", ({ setAlarm }) => setAlarm(true), [INTERRUPTED]);

testStop(
  "it is suspended for too long",
  ({ ai, setAlarm }) => {
    setAlarm(true);
    ai.tick(9);
  },
  ["suspended", INTERRUPTED],
  { resume: 5 },
);

testStop(
  "it is suspended, resumes and finishes",
  ({ setAlarm, world }) => {
    setAlarm(true);
    world.ending = () => true;
    setAlarm(false);
  },
  ["suspended", "resumed", ITSELF],
  { resume: 5, cooldown: 0 },
);

test("a save that meets a generator says so, and works once that has ended", async () => {
  const { ai, agent } = await startWork();
  assertRefused("busy", /"work".*generator/s, () => ai.save());
  assertRefused("busy", /"work".*generator/s, () => agent.save());
  agent.interrupt();
  ai.restore(ai.save());
});

/** Orders an agent to run the action, and lists how its orders end. */
async function order(action: GeneratorAction) {
  const endings: string[] = [];
  const ai = await createReasoner({ endOrder: (_, reason) => endings.push(reason) });
  ai.addAction("act", action).load({});
  const agent = ai.createAgent(undefined);
  agent.order("act");
  return { ai, agent, endings };
}

test("yield gives each tick's dt, and returning false fails", async () => {
  const steps: number[] = [];
  const { ai, endings } = await order(function* (call) {
    steps.push(call.dt, yield, yield, call.dt);
    return false;
  });
  [1, 2, 3].forEach((dt) => ai.tick(dt));
  assert.deepEqual(steps, [1, 2, 3, 3]);
  assert.deepEqual(endings, ["failure"]);
});

test("a wait of a second ends 60 ticks of 1/60 after its start", async () => {
  const { ai, endings } = await order(() => wait(1));
  for (let tick = 0; tick < 60; tick++) {
    ai.tick(1 / 60);
  }
  assert.equal(endings.length, 0);
  ai.tick(1 / 60);
  assert.deepEqual(endings, ["success"]);
});

test("waitFor gives a promise's value, and throws its error", async () => {
  let path = "";
  const { ai } = await order(function* () {
    path = yield* waitFor(Promise.resolve("north"));
    yield* waitFor(Promise.reject(new Error("no way back")));
  });
  ai.tick(1);
  await new Promise(setImmediate);
  ai.tick(1);
  assert.equal(path, "north");
  await new Promise(setImmediate);
  assert.throws(() => ai.tick(1), /no way back/);
});

test("a generator may destroy its own agent", async () => {
  let cleanUps = 0;
  const { ai, agent } = await order(function* (call) {
    try {
      call.agent.destroy();
      yield;
    } finally {
      cleanUps++;
    }
  });
  ai.tick(1);
  assert.deepEqual([cleanUps, agent.exists], [1, false]);
});

test("a finally block that yields is reported, and the outer one still runs", async () => {
  let cleanUps = 0;
  const { ai, agent } = await order(function* () {
    try {
      try {
        yield;
      } finally {
        yield;
      }
    } finally {
      cleanUps++;
    }
  });
  ai.tick(1);
  assertRefused("callback", /yielded in a finally block/, () => agent.interrupt());
  assert.equal(cleanUps, 1);
});

test("a forgotten star and an async function are reported", async () => {
  const mistakes: [unknown, RegExp][] = [
    [
      function* () {
        yield wait(1);
      },
      /yield\*/,
    ],
    [() => true, /function\*/],
    [() => Promise.resolve(), /cannot be async/],
  ];
  for (const [action, words] of mistakes) {
    const { ai, endings } = await order(action as GeneratorAction);
    assertRefused("callback", words, () => ai.tick(1));
    assert.deepEqual(endings, ["failure"]);
  }
});

test("a generator that is replaced runs on, and the next start takes the new code", async () => {
  const heard: string[] = [];
  const saying = (word: string): GeneratorAction =>
    function* () {
      yield;
      heard.push(word);
    };
  const { ai, agent } = await order(saying("old"));
  ai.tick(1);
  ai.addAction("act", saying("new")).tick(1);
  agent.order("act");
  ai.tick(1);
  ai.tick(1);
  assert.deepEqual(heard, ["old", "new"]);
});
