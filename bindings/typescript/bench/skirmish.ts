/** deem's side of skirmish, a workload with the shape of a game. */
import { type Call, type Contexts, createReasoner } from "deem";
import { play, readWorkload, type Round } from "./contest.js";
import { createLoop } from "./skirmish-loop.js";
import { readTables } from "./skirmish-tables.js";
import { alive, distance, inSight, KINDS, OPTIONS, path, playRound } from "./skirmish-world.js";
import { PROFILES, seenId, type Soldier, soldiers, STATS, things } from "./skirmish-world.js";
import { MOST_SEEN, threat, TICK, work } from "./skirmish-world.js";

type Producer = (kind: number) => (call: Call<Soldier>, out: Contexts) => void;

const oneByOne: Producer = (kind) => {
  const { trait0, trait1, trait2 } = things;
  return ({ user }, out) => {
    for (let i = 0; i < user.seen[kind]; i++) {
      const id = seenId(user, kind, i);
      out.add(id).set("trait0", trait0[id]).set("trait1", trait1[id]).set("trait2", trait2[id]);
    }
  };
};

const inBulk: Producer = (kind) => {
  const listsByLength = Array.from({ length: MOST_SEEN + 1 }, (_, count) => new Int32Array(count));
  return ({ user }, out) => {
    const ids = listsByLength[user.seen[kind]];
    for (let i = 0; i < ids.length; i++) {
      ids[i] = seenId(user, kind, i);
    }
    out.gather(ids, things);
  };
};

/** Each round has a new reasoner, so that no cooldown or claim is left from the one before. */
async function withDeem(model: string, producer: Producer): Promise<Round> {
  const ai = await createReasoner<Soldier>();
  for (let option = 0; option < OPTIONS; option++) {
    ai.addAction(`option${option}`, {
      state: { updates: 0 },
      update: (call, state) =>
        work(call.user, option, call.contextId, state) ? "success" : "running",
    });
  }
  for (let kind = 0; kind < KINDS; kind++) {
    ai.addBlueprint(`kind${kind}`, {
      produceContexts: producer(kind),
      isLegal: ({ contextId }) => alive[contextId] === 1,
    });
  }
  for (let stat = 0; stat < STATS; stat++) {
    ai.addInput(`stat${stat}`, ({ user }) => user.stats[stat], { perAgent: true });
  }
  ai.addInput("sight", ({ user, contextId }) => inSight(user, contextId), { costly: true });
  ai.addInput("path", ({ user, contextId }) => path(user, contextId), { costly: true });
  if (producer === oneByOne) {
    ai.addInput("dist", ({ user, contextId }) => distance(user, contextId));
    ai.addInput("threat", ({ user, contextId }) => threat(user, contextId));
  }
  ai.load(model);
  soldiers.forEach((soldier, i) => ai.createAgent(`profile${i % PROFILES}`, soldier));
  return playRound(() => ai.tick(TICK));
}

export async function playSkirmish(): Promise<void> {
  const model = readWorkload("skirmish.json");
  const tables = readTables(model);
  await play("skirmish", () => playRound(createLoop(tables)), {
    skirmish: () => withDeem(model, oneByOne),
    "skirmish-formulas": () => withDeem(readWorkload("skirmish-formulas.json"), inBulk),
  });
}
