/**
 * Skirmish written by hand, after tests/bench/skirmish_baseline.c. It scores the running candidate
 * first, drops any other as soon as its product falls below the best, and allocates nothing.
 */
import { type Consideration, CONTEXT_INPUTS, type Curve, type Option } from "./skirmish-tables.js";
import { alive, distance, inSight, KINDS, MOST_SEEN, OPTIONS, path } from "./skirmish-world.js";
import { seenId, type Soldier, soldiers, things, threat, TICK, work } from "./skirmish-world.js";

const PERSISTENCE = 0.25;
const FARTHEST = 1.5;

function respond(curve: Curve, x: number): number {
  switch (curve.shape) {
    case "linear":
      return curve.slope * x + curve.shift;
    case "square":
      return curve.slope * x * x + curve.shift;
    case "polynomial":
      return curve.slope * x ** curve.exponent + curve.shift;
    case "logistic":
      return curve.slope / (1 + Math.exp(curve.exponent * (5 - 10 * x))) + curve.shift;
    case "piecewise": {
      const piece = +(x >= curve.x[1]) + +(x >= curve.x[2]);
      return curve.y[piece] + (x - curve.x[piece]) * curve.slopes[piece];
    }
  }
}

class Target {
  id = 0;
  readonly inputs = new Float32Array(CONTEXT_INPUTS.length);

  read(soldier: Soldier, id: number): this {
    this.id = id;
    this.inputs[0] = things.trait0[id];
    this.inputs[1] = things.trait1[id];
    this.inputs[2] = things.trait2[id];
    this.inputs[3] = 1 - distance(soldier, id) / FARTHEST;
    this.inputs[4] = threat(soldier, id);
    return this;
  }
}

/** The living things of each kind that a soldier sees, listed when the first option needs them. */
const lists = Array.from({ length: KINDS }, () => ({
  count: -1,
  targets: Array.from({ length: MOST_SEEN }, () => new Target()),
}));

class Mind {
  /** The candidate that is running, or that succeeded in the last tick. */
  private favored: Option | undefined = undefined;
  private favoredId = 0;
  private running = false;
  private winner: Option | undefined = undefined;
  private winnerId = 0;
  private best = 0;
  private readonly restsUntil = new Float64Array(OPTIONS);
  private readonly state = { updates: 0 };

  constructor(
    private readonly soldier: Soldier,
    private readonly options: Option[],
    private readonly holders: (Mind | undefined)[],
  ) {}

  /** Stops early, with a product that is too high, once that is below the best. */
  private multiply(score: number, considerations: Consideration[], inputs: Float32Array): number {
    for (let i = 0; i < considerations.length && score >= this.best; i++) {
      score *= respond(considerations[i].curve, inputs[considerations[i].input]);
    }
    return score;
  }

  private isOpen(option: Option, now: number): boolean {
    const passes = this.soldier.stats[option.gateStat] >= option.gateLeast;
    return passes && this.restsUntil[option.index] <= now;
  }

  private hasRoom(id: number): boolean {
    return this.holders[id] === undefined || this.holders[id] === this;
  }

  private get favoredWins(): boolean {
    return this.winner === this.favored && this.winnerId === this.favoredId;
  }

  /** Options are tried in order, so a tie only ever goes to a lower id of the same option. */
  private challenge(option: Option, id: number, score: number): void {
    const tied = score === this.best && option === this.winner;
    if (score > this.best || (tied && id < this.winnerId && !this.favoredWins)) {
      this.best = score;
      this.winner = option;
      this.winnerId = id;
    }
  }

  private tryTarget(option: Option, head: number, { id, inputs }: Target): void {
    const score = this.multiply(head, option.ofContext, inputs);
    if (score < this.best || (option.claims && !this.hasRoom(id))) {
      return;
    }
    if (!option.needsSight || inSight(this.soldier, id)) {
      const factor = option.pathCurve ? respond(option.pathCurve, path(this.soldier, id)) : 1;
      this.challenge(option, id, score * factor);
    }
  }

  private sees(kind: number, id: number): boolean {
    for (let i = 0; i < this.soldier.seen[kind]; i++) {
      if (seenId(this.soldier, kind, i) === id) {
        return true;
      }
    }
    return false;
  }

  private tryFavored(option: Option, id: number): void {
    const head = this.multiply(
      option.weight * (1 + PERSISTENCE),
      option.ofStats,
      this.soldier.stats,
    );
    if (option.kind < 0) {
      this.challenge(option, id, head);
    } else if (alive[id] && this.sees(option.kind, id)) {
      this.tryTarget(option, head, lists[0].targets[0].read(this.soldier, id));
    }
  }

  private tryTargets(option: Option, head: number): void {
    const list = lists[option.kind];
    if (list.count < 0) {
      list.count = 0;
      for (let i = 0; i < this.soldier.seen[option.kind]; i++) {
        const id = seenId(this.soldier, option.kind, i);
        if (alive[id]) {
          list.targets[list.count++].read(this.soldier, id);
        }
      }
    }
    for (let i = 0; i < list.count; i++) {
      this.tryTarget(option, head, list.targets[i]);
    }
  }

  decide(now: number): void {
    this.winner = undefined;
    this.winnerId = this.best = 0;
    for (const list of lists) {
      list.count = -1;
    }
    if (this.favored && this.isOpen(this.favored, now)) {
      this.tryFavored(this.favored, this.favoredId);
    }
    for (const option of this.options) {
      if (option.weight > this.best && this.isOpen(option, now)) {
        const head = this.multiply(option.weight, option.ofStats, this.soldier.stats);
        if (option.kind < 0) {
          this.challenge(option, 0, head);
        } else if (head > this.best) {
          this.tryTargets(option, head);
        }
      }
    }
  }

  private end(option: Option, now: number, cools: boolean): void {
    if (option.claims) {
      this.holders[this.favoredId] = undefined;
    }
    if (cools) {
      this.restsUntil[option.index] = now + option.cooldown;
    }
    this.running = false;
  }

  private startWinner(now: number): void {
    if (this.running && this.favored) {
      this.end(this.favored, now, this.winner !== this.favored);
    }
    this.favored = this.winner;
    this.favoredId = this.winnerId;
    this.running = this.winner !== undefined;
    this.state.updates = 0;
    if (this.winner?.claims) {
      this.holders[this.winnerId] = this;
    }
  }

  act(now: number): void {
    if (this.running && this.favored && this.favored.kind >= 0 && !alive[this.favoredId]) {
      this.end(this.favored, now, true);
      this.favored = undefined;
      this.decide(now);
    } else if (this.winner?.claims && !this.hasRoom(this.winnerId)) {
      this.decide(now);
    }
    if (!this.running || !this.favoredWins) {
      this.startWinner(now);
    }
    if (this.favored && work(this.soldier, this.favored.index, this.favoredId, this.state)) {
      this.end(this.favored, now, true);
    }
  }
}

/** Returns a function that ticks every soldier. */
export function createLoop(profiles: Option[][]): () => void {
  const holders = Array.from(alive, (): Mind | undefined => undefined);
  const minds = soldiers.map((each, i) => new Mind(each, profiles[i % profiles.length], holders));
  let now = 0;
  return () => {
    now += TICK;
    minds.forEach((mind) => mind.decide(now));
    minds.forEach((mind) => mind.act(now));
  };
}
