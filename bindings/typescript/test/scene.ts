/** The scene of tests/bindings/scene.c, for Node and for a browser. */
import { type Agent, type Call, createReasoner, type Reason, type Reasoner } from "deem";

const AGENTS = 12;
const TICKS = 240;
const PREY = [100, 101, 102, 103];
const BUSHES = [0, 1, 2, 3, 4];
const REASONS: Reason[] = ["failure", "success", "interrupted", "illegal", "suspended"];

let tick = 0;
let hash = 0;

function note(...values: number[]): void {
  for (const value of values) {
    hash = (hash * 65599 + Math.floor(value) + 1) % 2147483647;
  }
}

function ask(question: number, number: number, thing: number): number {
  const seed = ((Math.floor((tick + number) / 4) * 8 + question) * AGENTS + number) * 128 + thing;
  const mixed = (seed * 7919) % 65521;
  return (((mixed * mixed) % 10007) % 17) / 16;
}

function askAbout(question: number, { user, contextId }: Call<number>): number {
  return ask(question, user, contextId);
}

function noteCall(event: number, { user, contextId }: Call<number>, reason?: Reason): void {
  note(event, user, contextId);
  if (reason) {
    note(REASONS.indexOf(reason));
  }
}

function addBlueprints(ai: Reasoner<number>): void {
  ai.addBlueprint("hunt", {
    produceContexts({ user }, out) {
      for (const id of PREY) {
        out.add(id, {
          meat: ask(0, user, id),
          asleep: ask(1, user, id) > 0.5,
          effort: BigInt(id - PREY[0] + 2),
          kind: id % 2 ? "boar" : "deer",
          place: { x: ask(2, user, id), y: 1, z: 0 },
        });
      }
    },
    isLegal: (call) => askAbout(3, call) > 0.125,
    produceInstance(call) {
      noteCall(1, call);
      return askAbout(4, call) > 0.125;
    },
    endInstance: (call, reason) => noteCall(2, call, reason),
  });
  ai.addBlueprint("gather", {
    produceContexts: ({ user }, out) =>
      out.addMany(BUSHES.length, { berries: BUSHES.map((id) => ask(0, user, id)) }),
  });
  ai.addInput("sight", (call) => askAbout(5, call), { costly: true });
  ai.addInput("danger", (call) => askAbout(6, call), { perAgent: true });
  ai.addInput("shade", (call) => askAbout(7, call));
}

function addLeaves(ai: Reasoner<number>): void {
  ai.addAction("work", {
    start(call, _, resumed) {
      noteCall(resumed ? 4 : 3, call);
      if (!resumed) {
        call.parameters.set("done", 0n);
      }
    },
    update(call) {
      const done = call.get("done", 0);
      call.parameters.set("done", BigInt(done + 1));
      note(done);
      return done >= call.get("effort", 0) ? "success" : "running";
    },
    finish: (call, reason) => noteCall(5, call, reason),
  });
  ai.addInstant("coin", (call) => {
    const draw = call.random();
    note(draw * 2 ** 30);
    return draw < 0.5;
  });
}

function addAgent(ai: Reasoner<number>, number: number): Agent<number> {
  const agent = ai.createAgent("forager", number);
  agent.board.assign({
    tired: ask(1, number, 0),
    home: { x: 0, y: ask(2, number, 0), z: 0.5 },
  });
  return agent;
}

/** Returns the hash. */
export async function playScene(model: string): Promise<number> {
  tick = hash = 0;
  const ai = await createReasoner<number>({
    seed: 7,
    endOrder: (call, reason) => noteCall(6, call, reason),
  });
  addBlueprints(ai);
  addLeaves(ai);
  ai.load(model);
  const agents = Array.from({ length: AGENTS }, (_, number) => addAgent(ai, number));
  for (; tick < TICKS; tick++) {
    const number = tick % AGENTS;
    if (tick % 17 === 16) {
      agents[number].destroy();
      agents[number] = addAgent(ai, number);
    }
    if (tick % 7 === 6) {
      agents[number].order("flee", { id: tick, parameters: { effort: 3n } });
    }
    if (tick === TICKS / 2) {
      const snapshot = ai.save();
      ai.tick(1);
      ai.restore(snapshot);
    }
    ai.tick(0.125);
    for (const { contextId, score } of agents[number].query({ limit: 3 })) {
      note(contextId, score * 2 ** 30);
    }
  }
  return hash;
}
