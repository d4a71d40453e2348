/** The workload of tests/bench/targets.h: four blueprints score the same targets by four curves. */
import { type Call, type Contexts, createReasoner } from "deem";
import { nanosecondsOf, play, readWorkload, type Side, unit } from "./contest.js";

const AGENTS = 1000;
const TARGETS = 16;
const FRAMES = 100;
const BLUEPRINTS = 4;
const INPUTS_EACH = 4 * TARGETS;

/** Each agent has four columns of inputs here, with an entry for each target. */
const inputs = new Float32Array(AGENTS * INPUTS_EACH);

/** A winner is blueprint * TARGETS + target. Only `tick` is timed. */
function playRound(tick: () => void, winnerOf: (agent: number) => number): ReturnType<Side> {
  let nanoseconds = 0;
  let checksum = 0;
  for (let frame = 1; frame <= FRAMES; frame++) {
    for (let i = 0; i < inputs.length; i++) {
      inputs[i] = unit(frame * inputs.length + 1 + i);
    }
    nanoseconds += nanosecondsOf(tick);
    for (let agent = 0; agent < AGENTS; agent++) {
      checksum += winnerOf(agent);
    }
  }
  return { nanoseconds: nanoseconds / (FRAMES * AGENTS), checksum };
}

type WrittenCurve = Record<"slope" | "exponent" | "x_shift" | "y_shift", number> & {
  points: [x: number, y: number][];
};

interface WrittenModel {
  profiles: { fighter: { options: { considerations: { curve: WrittenCurve }[] }[] } };
}

/** One blueprint's curves, with all that can be worked out before any input is known. */
function prepare([line, power, logistic, { points }]: WrittenCurve[]) {
  return {
    lineSlope: line.slope,
    lineShift: line.y_shift,
    powerSlope: power.slope,
    power: power.exponent,
    powerShift: power.y_shift,
    logisticSlope: -10 * logistic.exponent,
    logisticShift: 10 * logistic.exponent * (logistic.x_shift + 0.5),
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    slopes: points.slice(1).map(([x, y], i) => (y - points[i][1]) / (x - points[i][0])),
  };
}

/** Every curve of the workload stays within 0..1, so nothing is clamped. */
function score(curves: ReturnType<typeof prepare>, at: number): number {
  const line = curves.lineSlope * inputs[at] + curves.lineShift;
  const base = inputs[at + TARGETS];
  let raised = base;
  for (let i = 1; i < curves.power; i++) {
    raised *= base;
  }
  const power = curves.powerSlope * raised + curves.powerShift;
  const growth = Math.exp(curves.logisticSlope * inputs[at + 2 * TARGETS] + curves.logisticShift);
  const x = inputs[at + 3 * TARGETS];
  const piece = +(x >= curves.x[1]) + +(x >= curves.x[2]);
  const pieces = curves.y[piece] + (x - curves.x[piece]) * curves.slopes[piece];
  return (line * power * pieces) / (1 + growth);
}

/** It only scores, while deem also starts, stops and updates an action for each agent. */
function byHand(model: string): Side {
  const { options } = (JSON.parse(model) as WrittenModel).profiles.fighter;
  const blueprints = options.map((option) => prepare(option.considerations.map((c) => c.curve)));
  const winners = new Uint32Array(AGENTS);
  const choose = (): void => {
    for (let agent = 0; agent < AGENTS; agent++) {
      let best = 0;
      for (let blueprint = 0; blueprint < BLUEPRINTS; blueprint++) {
        for (let target = 0; target < TARGETS; target++) {
          const candidate = score(blueprints[blueprint], agent * INPUTS_EACH + target);
          if (candidate > best) {
            best = candidate;
            winners[agent] = blueprint * TARGETS + target;
          }
        }
      }
    }
  };
  return () => playRound(choose, (agent) => winners[agent]);
}

type Columns = Record<"a" | "b" | "c" | "d", Float32Array>;
type Producer = (call: Call<Columns>, out: Contexts) => void;

function columnsOf(agent: number): Columns {
  const first = agent * INPUTS_EACH;
  const column = (i: number) => inputs.subarray(first + i * TARGETS, first + (i + 1) * TARGETS);
  return { a: column(0), b: column(1), c: column(2), d: column(3) };
}

const inBulk: Producer = ({ user }, out) => out.addMany(TARGETS, user);

const valueByValue: Producer = ({ user: { a, b, c, d } }, out) => {
  for (let id = 0; id < TARGETS; id++) {
    out.add(id).set("a", a[id]).set("b", b[id]).set("c", c[id]).set("d", d[id]);
  }
};

const asObjects: Producer = ({ user: { a, b, c, d } }, out) => {
  for (let id = 0; id < TARGETS; id++) {
    out.add(id, { a: a[id], b: b[id], c: c[id], d: d[id] });
  }
};

async function withDeem(model: string, producer: Producer): Promise<Side> {
  const ai = await createReasoner<Columns>();
  for (let i = 0; i < BLUEPRINTS; i++) {
    ai.addBlueprint(String(i), { produceContexts: i === 0 ? producer : "0" });
  }
  ai.addAction("idle", { update: () => "running" });
  ai.load(model);
  const agents = Array.from({ length: AGENTS }, (_, i) => ai.createAgent("fighter", columnsOf(i)));
  const winnerOf = (agent: number): number => {
    const { activity } = agents[agent];
    return Number(activity?.blueprint) * TARGETS + Number(activity?.contextId);
  };
  return () => playRound(() => ai.tick(1 / 60), winnerOf);
}

export async function playTargets(): Promise<void> {
  const model = readWorkload("targets.json");
  await play("targets", byHand(model), {
    "targets-bulk": await withDeem(model, inBulk),
    "targets-values": await withDeem(model, valueByValue),
    "targets-objects": await withDeem(model, asObjects),
  });
}
