/** The world of tests/bench/skirmish.h, which both sides share. */
import { mix, nanosecondsOf, type Round, unit } from "./contest.js";

export const AGENTS = 200;
export const PROFILES = 10;
export const OPTIONS = 25;
export const STATS = 12;
export const KINDS = 3;
export const KIND_SIZE = 256;
export const MOST_SEEN = 30;
export const TICK = 1 / 64;

const TICKS = 640;
const UPDATES = 48;
const SALT = 2 ** 24;

export class Soldier {
  /** The first two are its place, and the third its armor. */
  readonly stats = new Float32Array(STATS);
  /** How many things of each kind it sees. */
  readonly seen = new Uint8Array(KINDS);
  /** A hash of every update so far. */
  sum = 0;

  constructor(readonly number: number) {}
}

export const soldiers = Array.from({ length: AGENTS }, (_, number) => new Soldier(number));

const column = (): Float32Array => new Float32Array(KINDS * KIND_SIZE);
export const things = {
  trait0: column(),
  trait1: column(),
  trait2: column(),
  x: column(),
  y: column(),
};
export const alive = new Uint8Array(KINDS * KIND_SIZE);

let tick = 0;

/** Moves in a straight line to a new random value every second. */
function wave(number: number): number {
  const time = tick + (number % 64);
  const second = 64 * number + (time >> 6);
  const along = time % 64;
  return (((mix(second) >>> 8) * (64 - along) + (mix(second + 1) >>> 8) * along) >> 6) / 2 ** 24;
}

function setWorld(): void {
  for (const { number, stats, seen } of soldiers) {
    for (let i = 0; i < STATS; i++) {
      stats[i] = wave(16 * number + i + 1);
    }
    for (let kind = 0; kind < KINDS; kind++) {
      const second = 64 * (4 * number + kind) + ((tick + (number % 64)) >> 6);
      seen[kind] = mix(3 * SALT + second) % ((kind === 0 ? MOST_SEEN : 10) + 1);
    }
  }
  const columns = Object.values(things);
  for (let id = 0; id < alive.length; id++) {
    for (let i = 0; i < columns.length; i++) {
      columns[i][id] = wave(4096 + 8 * id + i);
    }
    alive[id] = +(mix(2 * SALT + 64 * id + ((tick + (id % 64)) >> 6)) % 8 !== 0);
  }
}

/** The id of one of the things of a kind that the soldier sees. */
export function seenId(soldier: Soldier, kind: number, index: number): number {
  return KIND_SIZE * kind + ((7 * soldier.number + 5 * index) % KIND_SIZE);
}

export function distance({ stats }: Soldier, id: number): number {
  const x = stats[0] - things.x[id];
  const y = stats[1] - things.y[id];
  return Math.sqrt(x * x + y * y);
}

export function threat({ stats }: Soldier, id: number): number {
  return things.trait0[id] * (1 - stats[2]);
}

/** The two costly inputs change twice a second. */
function pair(soldier: Soldier, id: number): number {
  return 1024 * (256 * (tick >> 5) + soldier.number) + id;
}

export function inSight(soldier: Soldier, id: number): boolean {
  return (mix(4 * SALT + pair(soldier, id)) & 1) === 1;
}

export function path(soldier: Soldier, id: number): number {
  return unit(5 * SALT + pair(soldier, id));
}

/** The only action, which says whether it has succeeded. */
export function work(soldier: Soldier, option: number, id: number, state: { updates: number }) {
  soldier.sum = (Math.imul(soldier.sum, 31) + 1024 * option + id + 1) | 0;
  return ++state.updates === UPDATES;
}

/** Only `tickAll` is timed. */
export function playRound(tickAll: () => void): Round {
  let nanoseconds = 0;
  soldiers.forEach((soldier) => (soldier.sum = 0));
  for (tick = 0; tick < TICKS; tick++) {
    setWorld();
    nanoseconds += nanosecondsOf(tickAll);
  }
  const checksum = soldiers.reduce((all, { sum }) => (all + sum) >>> 0, 0);
  return { nanoseconds: nanoseconds / (TICKS * AGENTS), checksum };
}
