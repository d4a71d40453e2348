import assert from "node:assert/strict";
import { test } from "node:test";
import { createReasoner } from "deem";
import { collectGarbage, modelOf } from "./support.js";

async function heapBytes(): Promise<number> {
  await collectGarbage();
  return process.memoryUsage().heapUsed;
}

test("a million ticks with agents coming and going hold memory flat", async () => {
  let underWay = 0;
  const ai = await createReasoner();
  ai.addBlueprint("work", { produceContexts: (_, out) => out.add(1, { size: 1 }) });
  ai.addAction("work", function* () {
    underWay++;
    try {
      yield;
      yield;
    } finally {
      underWay--;
    }
  });
  ai.load(modelOf({ blueprint: "work", resume: 9, considerations: [{ input: "context.size" }] }));
  const agents = [ai.createAgent("p"), ai.createAgent("p")];
  const play = (ticks: number): void => {
    for (let tick = 0; tick < ticks; tick++) {
      if (tick % 10 === 0) {
        agents.shift()?.destroy();
        agents.push(ai.createAgent("p"));
        agents[1].board.set("name", `agent ${tick}`);
        agents[0].order("work", { parameters: { why: "told to" } });
      }
      ai.tick(0.1);
    }
  };
  play(50_000);
  const [moduleBefore, heapBefore] = [ai.memoryBytes, await heapBytes()];
  play(1_000_000);
  assert.equal(ai.memoryBytes, moduleBefore);
  // A leak of one pointer for each agent would be 800,000 bytes.
  assert((await heapBytes()) - heapBefore < 400_000);
  ai.destroy();
  assert.equal(underWay, 0);
});

test("loads, snapshots, queries and refusals hold the module's memory flat", async () => {
  const ai = await createReasoner();
  const model = modelOf({ name: "idle", behavior: { wait: 1 }, description: "long ".repeat(999) });
  ai.load(model);
  const agent = ai.createAgent("p");
  agent.board.set("bytes", new Uint8Array(5000));
  const play = (): number => {
    for (let round = 0; round < 300; round++) {
      ai.load(model);
      ai.restore(ai.save());
      agent.explain();
      assert.throws(() => agent.order("unknown ".repeat(999)));
    }
    return ai.memoryBytes;
  };
  assert.equal(play(), play());
});

test("a board that the game drops is freed", async () => {
  const ai = await createReasoner();
  for (let round = 0; round < 24; round++) {
    ai.createBoard().set("map", new Uint8Array(2 ** 20));
    await collectGarbage();
  }
  assert(ai.memoryBytes < 12 * 2 ** 20);
});

test("a reasoner that the game drops is collected, with its agents' users", async () => {
  const playAndDrop = async (): Promise<WeakRef<object>> => {
    const ai = await createReasoner<object>();
    return new WeakRef(ai.createAgent(undefined, {}).user);
  };
  const user = await playAndDrop();
  for (let round = 0; round < 50 && user.deref(); round++) {
    await collectGarbage();
  }
  assert.equal(user.deref(), undefined);
});
