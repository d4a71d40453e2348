/** Blackboards, contexts and parameters. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Contexts, createReasoner, type Reasoner, type Values } from "deem";
import { assertRefused, modelOf } from "./support.js";

const EVERY_TYPE = {
  number: 0.25,
  yes: true,
  negative: -(2n ** 60n) - 1n,
  huge: 2n ** 64n - 1n,
  text: "größer 🐉",
  place: { x: 1, y: -2, z: 0.5 },
  bytes: Uint8Array.of(0, 255, 7),
};

test("a board gives back every type, in the order of adding", async () => {
  const ai = await createReasoner();
  const board = ai.createBoard().assign(EVERY_TYPE);
  assert.deepEqual([...board], Object.entries(EVERY_TYPE));
  assert.deepEqual([...ai.createBoard().assign(board)], Object.entries(EVERY_TYPE));
  board.set("number", undefined);
  assert.deepEqual(
    [board.delete("yes"), board.delete("yes"), board.has("number")],
    [true, false, false],
  );
  board.clear();
  assert.deepEqual(board.keys(), []);
});

test("a fallback stands in for a missing key, and must have the value's type", async () => {
  const board = (await createReasoner())
    .createBoard()
    .assign({ count: 2n ** 40n + 1n, name: "troll" });
  assert.deepEqual([board.get("count", 0), board.get("count", 0n)], [2 ** 40 + 1, 2n ** 40n + 1n]);
  assert.deepEqual([board.get("none"), board.get("none", 3)], [undefined, 3]);
  assertRefused("wrongType", /"name" holds "troll"/, () => board.get("name", 0));
});

test("reads fall back to a parent for as long as that lives", async () => {
  const ai = await createReasoner();
  const [leader, follower] = [ai.createAgent(undefined), ai.createAgent(undefined)];
  follower.board.setParent(leader.board.set("goal", "north"));
  assert.deepEqual([follower.board.get("goal"), follower.board.keys()], ["north", []]);
  assertRefused("argument", /loop/, () => leader.board.setParent(follower.board));
  assertRefused("argument", /createBoard/, () =>
    ai.createBoard().setParent(leader.board),
  );
  leader.destroy();
  assert.equal(follower.board.has("goal"), false);
});

/** What an input is shown of each context that the producer adds, by its id. */
async function contextsFrom(
  produce: (out: Contexts, ai: Reasoner) => void,
): Promise<Map<number, Values>> {
  const seen = new Map<number, Values>();
  const ai = await createReasoner();
  ai.addBlueprint("job", { produceContexts: (_, out) => produce(out, ai) });
  ai.addInput("look", (call) => !!seen.set(call.contextId, call.values()));
  ai.load(
    modelOf({ blueprint: "job", behavior: { wait: 1 }, considerations: [{ input: "look" }] }),
  );
  ai.createAgent("p").query();
  return seen;
}

test("a context carries every type, under an id of up to 53 bits", async () => {
  const rows: [number, Values][] = [
    [2 ** 53 - 1, EVERY_TYPE],
    [1, { a: 1 }],
    [2 ** 40 + 3, { a: 2 }],
    [2 ** 32 - 1, { a: 3 }],
  ];
  assert.deepEqual(
    await contextsFrom((out) => rows.forEach((row) => out.add(...row))),
    new Map(rows),
  );
});

test("any mix of add, addMany and gather gives the same contexts", async () => {
  let seed = 1;
  const below = (limit: number): number => (seed = (seed * 48271) % 2147483647) % limit;
  const column = (key: string): number[] =>
    Array.from({ length: 9000 }, (_, id) => id + key.length / 4);
  const table: Record<string, number[]> = { a: column("a"), bb: column("bb"), ccc: column("ccc") };
  const expected = new Map<number, Values>();
  const seen = await contextsFrom((out) => {
    for (let batch = 0; batch < 60; batch++) {
      const ids = Array.from(
        { length: batch % 7 ? below(60) : 257 + below(300) },
        (_, i) => expected.size + i,
      );
      const keys = Object.keys(table).filter(() => below(4) > 0);
      const byKey = <T>(value: (key: string) => T) =>
        Object.fromEntries(keys.map((key) => [key, value(key)]));
      const rowOf = (id: number): Values => byKey((key) => table[key][id]);
      ids.forEach((id) => expected.set(id, rowOf(id)));
      const ways = [
        () => ids.forEach((id) => out.add(id, rowOf(id))),
        () =>
          out.addMany(
            ids,
            byKey((key) => Float32Array.from(ids, (id) => table[key][id])),
          ),
        () =>
          out.addMany(
            Int32Array.from(ids),
            byKey((key) => ids.map((id) => table[key][id])),
          ),
        () =>
          out.gather(
            ids,
            byKey((key) => table[key]),
          ),
      ];
      ways[below(ways.length)]();
    }
  });
  assert.deepEqual(seen, expected);
});

test("any mix of keys, types and ways to write gives the same contexts, call after call", async () => {
  let seed = 7;
  const pick = <T>(list: T[]): T => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const shapes: ((n: number) => Values)[] = [
    () => ({}),
    (n) => ({ a: n }),
    (n) => ({ a: n, b: n / 2 }),
    (n) => ({ b: n, a: -n }),
    (n) => ({ a: n, b: n % 2 === 0 }),
    (n) => ({ a: n % 3 === 0, b: n, c: "text" }),
    (n) => ({ a: n, b: 2 ** 40 + n }),
  ];
  let expected = new Map<number, Values>();
  const seen = new Map<number, Values>();
  const ai = await createReasoner();
  const produceContexts = (_: unknown, out: Contexts): void => {
    for (let run = pick([1, 1, 2, 9]); run > 0; run--) {
      const shape = pick(shapes);
      for (let left = pick([1, 2, 5, 5, 300]); left > 0; left--) {
        const id = expected.size;
        expected.set(id, shape(id));
        pick([
          () => out.add(id, shape(id)),
          () => out.add(id, { none: undefined, ...shape(id) }),
          () => Object.entries(shape(id)).reduce((to, entry) => to.set(...entry), out.add(id)),
        ])();
      }
      if (pick([true, false, false])) {
        out.addMany([expected.size], { a: [1], b: [2] });
        expected.set(expected.size, { a: 1, b: 2 });
      }
    }
  };
  ai.addBlueprint("one", { produceContexts }).addBlueprint("other", { produceContexts });
  ai.addInput("look", (call) => !!seen.set(call.contextId, call.values()));
  const rest = { behavior: { wait: 1 }, considerations: [{ input: "look" }] };
  ai.load(modelOf({ blueprint: "one", ...rest }, { blueprint: "other", ...rest }));
  const agent = ai.createAgent("p");
  for (let round = 0; round < 30; round++) {
    expected = new Map();
    seen.clear();
    agent.query();
    assert.deepEqual(seen, expected);
  }
});

test("a whole number is exact on a board and in a context, but not in a column", async () => {
  const entity = 2 ** 24 + 1;
  const board = (await createReasoner()).createBoard().assign({ entity, time: -(2 ** 53) + 1 });
  assert.deepEqual([board.get("entity", 0), board.get("time")], [entity, -(2 ** 53) + 1]);
  const seen = await contextsFrom((out) => {
    out.add(0, { entity: 1 }).add(1, { entity });
    out.addMany([2], { entity: [entity] });
  });
  assert.deepEqual([...seen.values()], [{ entity: 1 }, { entity }, { entity: entity - 1 }]);
});

test("a reasoner's hash does not depend on what its producer wrote before", async () => {
  const hashAfter = async (earlier: Values): Promise<bigint> => {
    let values = earlier;
    const ai = await createReasoner();
    ai.addBlueprint("job", { produceContexts: (_, out) => out.add(1, values) });
    ai.load(modelOf({ blueprint: "job", behavior: { wait: 9 } }));
    const agent = ai.createAgent("p");
    agent.query();
    values = { far: 2 ** 25 + 0.5, name: "troll" };
    ai.tick(1);
    return ai.hash();
  };
  assert.equal(await hashAfter({ far: 1 }), await hashAfter({}));
});

test("a context may have very many keys", async () => {
  const row = Object.fromEntries(Array.from({ length: 70 }, (_, i) => [`key${i}`, i]));
  const columns = Object.fromEntries(Object.entries(row).map(([key, value]) => [key, [value]]));
  const seen = await contextsFrom((out) => {
    out.addMany(1, columns);
    out.add(1, row);
  });
  assert.deepEqual(
    seen,
    new Map([
      [0, row],
      [1, row],
    ]),
  );
});

test("a column that is too short, and a bad id, are named", async () => {
  await assert.rejects(
    contextsFrom((out) => out.addMany(3, { size: [1, 2] })),
    /entry 2 of the column "size"/,
  );
  await assert.rejects(
    contextsFrom((out) => out.addMany(3, { size: new Float32Array(2) })),
    /entry 2 of/,
  );
  await assert.rejects(
    contextsFrom((out) => out.gather([5], { size: [1, 2] })),
    /entry 5 of/,
  );
  await assert.rejects(
    contextsFrom((out) => out.add(-1)),
    /id must be a whole number/,
  );
  await assert.rejects(
    contextsFrom((out) => out.addMany(2 ** 50)),
    /count of contexts must be at most/,
  );
  await assert.rejects(
    contextsFrom((out) => out.set("size", 1)),
    /last add/,
  );
});

test("no context is lost when the memory grows in the middle of a producer", async () => {
  const seen = await contextsFrom((out, ai) => {
    const grow = (): number =>
      ai
        .createBoard()
        .set("map", new Uint8Array(2 ** 22))
        .keys().length;
    out.add(0, { a: 1, b: 1 });
    out.add(1, {
      get a() {
        return grow();
      },
      b: 2,
    });
    out.add(2, { a: grow(), b: 3 });
    out.add(3).set("a", grow()).set("b", 4);
    out.addMany([4], {
      get a() {
        return Float32Array.of(grow());
      },
      b: [5],
    });
  });
  assert.deepEqual(
    [...seen.values()],
    [1, 2, 3, 4, 5].map((b) => ({ a: 1, b })),
  );
});

test("a blueprint that names another shares one call of its producer", async () => {
  let calls = 0;
  const ai = await createReasoner();
  ai.addBlueprint("attack", { produceContexts: (_, out) => out.add(++calls) });
  ai.addBlueprint("taunt", { produceContexts: "attack" });
  assertRefused("missing", /"flee"/, () => ai.addBlueprint("hide", { produceContexts: "flee" }));
  ai.load(
    modelOf(...["attack", "taunt"].map((blueprint) => ({ blueprint, behavior: { wait: 1 } }))),
  );
  assert.deepEqual(
    ai
      .createAgent("p")
      .query()
      .map(({ contextId }) => contextId),
    [1, 1],
  );
});

test("a leaf reads its args, the context, what the instance was given, and the outer call", async () => {
  const seen: unknown[] = [];
  const ai = await createReasoner();
  ai.addBlueprint("cook", {
    produceContexts: (_, out) => out.add(4, { dish: "soup" }),
    produceInstance(_, instance) {
      instance.parameters.set("salt", 2);
      instance.setBehavior("meal");
    },
  });
  ai.addInstant(
    "look",
    (call) => void seen.push(call.option, call.values(), call.outer?.contextId),
  );
  ai.load({
    trees: { meal: { sequence: [{ do: "look", args: { heat: 0.5 } }, { decide: "hands" }] } },
    profiles: {
      p: { options: [{ blueprint: "cook", behavior: { wait: 9 } }] },
      hands: { options: [{ name: "stir", behavior: "look" }] },
    },
  });
  ai.createAgent("p");
  ai.tick(1);
  const parameters = { dish: "soup", salt: 2 };
  assert.deepEqual(seen, ["cook", { ...parameters, heat: 0.5 }, undefined, "stir", parameters, 4]);
});
