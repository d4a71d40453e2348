/** Times sides in turn, so that a change in the machine's speed falls on all of them alike. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

const ROUNDS = 7;

export interface Round {
  /** For one tick of one agent. */
  nanoseconds: number;
  checksum: number;
}

export type Side = () => Round | Promise<Round>;

/** A model or a checksum that tests/bindings/write_models.c has written. */
export function readWorkload(name: string): string {
  return readFileSync(join(process.argv[2], name), "utf8");
}

/** The processor time of the whole process, so that the collector's threads count too. */
export function nanosecondsOf(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return 1000 * (user + system);
}

/** The source of every workload's numbers, as in tests/bench/bench.h. */
export function mix(x: number): number {
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

export function unit(index: number): number {
  return (mix(index) >>> 8) / 2 ** 24;
}

function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** After a round to warm up, prints how many times as fast as the baseline each other side is. */
export async function play(
  workload: string,
  baseline: Side,
  rivals: Record<string, Side>,
): Promise<void> {
  const expected = Number(readWorkload(`${workload}.checksum`));
  const sides = Object.entries({ "the loop": baseline, ...rivals });
  const times = sides.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, [name, side]] of sides.entries()) {
      const { nanoseconds, checksum } = await side();
      if (checksum !== expected) {
        throw new Error(`${workload}: ${name} gave the checksum ${checksum}, not ${expected}`);
      }
      times[i].push(nanoseconds);
    }
  }
  const [loop, ...others] = times.map((rounds) => rounds.slice(1));
  Object.keys(rivals).forEach((name, i) => {
    const ratio = median(others[i].map((time, round) => loop[round] / time));
    const costs = `loop ${median(loop).toFixed(0)} ns, deem ${median(others[i]).toFixed(0)} ns`;
    console.log(`${name} ${ratio.toFixed(2)}  ${costs} per agent, checksum ${expected}`);
  });
}
