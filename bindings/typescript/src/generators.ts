/** Actions written as generators, and what they can wait for. */
import { type Call, LentCall, type Reason } from "./call.js";
import type { Engine } from "./engine.js";
import { badAnswer, DeemError, requireNumber, successOf } from "./errors.js";
import { FAILURE, RUNNING, SUCCESS } from "./layout.js";
import type { Pointer } from "./native.js";
import { Table } from "./table.js";

/** Work that takes ticks. Each `yield` waits for the next, and gives its `dt`. */
export type Steps<Result = void> = Generator<void, Result, number>;

/**
 * An action that runs up to its next `yield` in each tick. It fails if it returns false or throws,
 * and otherwise succeeds as it ends. However it is stopped, its `finally` blocks run exactly once.
 * They must not yield. A snapshot cannot hold a generator, so saving throws while one is under way.
 */
export type GeneratorAction<User = void> = (call: GeneratorCall<User>) => Steps<boolean | void>;

/** A generator keeps one call for its whole life, which is good whenever the generator runs. */
export interface GeneratorCall<User = void> extends Call<User> {
  /** Why it is being stopped, for a `finally` block. It is undefined if it ends by itself. */
  readonly stopped: "interrupted" | "illegal" | undefined;
  /** Whether this is its first tick after a suspension. */
  readonly resumed: boolean;
  /** Set this to hear of a suspension, during which the generator waits at its `yield`. */
  onSuspend: (() => void) | undefined;
}

/** Rounding is forgiven, so that a second is 60 ticks of 1/60. */
const SLACK = 1e-6;

/**
 * Waits for a time. It stands still while the action is suspended.
 *
 * @example yield* wait(0.5);
 */
export function* wait(seconds: number): Steps {
  const end = requireNumber("the time to wait", seconds) * (1 - SLACK);
  for (let waited = 0; waited < end;) {
    waited += yield;
  }
}

/**
 * Waits for a promise, and gives its value or throws its error. How many ticks that takes can
 * differ from run to run, so a game that must repeat exactly cannot use it.
 *
 * @example const path = yield* waitFor(findPath(from, to));
 */
export function* waitFor<T>(promise: PromiseLike<T>): Steps<T> {
  let outcome = undefined as PromiseSettledResult<T> | undefined;
  void Promise.allSettled([promise]).then(([settled]) => (outcome = settled));
  while (!outcome) {
    yield;
  }
  if (outcome.status === "rejected") {
    throw outcome.reason;
  }
  return outcome.value;
}

class LastingCall<User> extends LentCall<User> implements GeneratorCall<User> {
  stopped: "interrupted" | "illegal" | undefined = undefined;
  resumed = false;
  onSuspend: (() => void) | undefined = undefined;
}

interface Run<User> {
  readonly name: string;
  readonly call: LastingCall<User>;
  /** It is undefined before the first step and after the last. */
  steps: Steps<boolean | void> | undefined;
}

/** Each `finally` block that yields is left at that point. A loop of them is given up in the end. */
const MOST_RETURNS = 100;

/** @internal The state of a generator's action is its place among the runs, or 0. */
export class Generators<User> {
  private readonly runs = new Table<Run<User>>();

  constructor(private readonly engine: Engine<User>) {}

  /** A forged snapshot can put any number in the state. */
  private find(state: Pointer, agent: number): Run<User> | undefined {
    const run = this.runs.find(this.engine.heap.word(state));
    return run?.call.agent === this.engine.agents.at(agent) ? run : undefined;
  }

  step(
    name: string,
    action: GeneratorAction<User>,
    at: Pointer,
    agent: number,
    id: number,
    dt: number,
    state: Pointer,
  ): number {
    let run = this.find(state, agent);
    if (!run) {
      run = { name, call: new LastingCall(this.engine, at, agent, id, dt), steps: undefined };
      this.engine.heap.words[state >> 2] = this.runs.add(run);
    }
    const { call } = run;
    call.address = at;
    call.dt = dt;
    try {
      const { done, value } = (run.steps ??= requireSteps(name, action(call))).next(dt);
      if (done) {
        run.steps = undefined;
        return successOf(name, value) ? SUCCESS : FAILURE;
      }
      if (value !== undefined) {
        const message = `"${name}" yielded a value; write a bare yield, or yield* to wait for more`;
        throw new DeemError("callback", message);
      }
      return RUNNING;
    } catch (error) {
      this.engine.keep(error);
      return FAILURE;
    } finally {
      call.address = 0;
      call.resumed = false;
    }
  }

  finish(at: Pointer, agent: number, dt: number, state: Pointer, reason: Reason): void {
    const run = this.find(state, agent);
    if (!run) {
      return;
    }
    const { call, steps } = run;
    call.address = at;
    call.dt = dt;
    if (reason === "suspended") {
      call.answer(() => call.onSuspend?.());
      call.resumed = true;
      return;
    }
    this.runs.remove(this.engine.heap.word(state));
    this.engine.heap.words[state >> 2] = 0;
    call.stopped = reason === "interrupted" || reason === "illegal" ? reason : undefined;
    call.answer(() => steps && stop(run.name, steps));
  }
}

function requireSteps<T extends Steps<unknown>>(name: string, steps: T): T {
  if (typeof steps?.return !== "function" || !(Symbol.iterator in steps)) {
    throw badAnswer(`the action "${name}"`, "a generator, as a function* does", steps);
  }
  return steps;
}

function stop(name: string, steps: Steps<boolean | void>): void {
  let returns = 1;
  while (!steps.return().done && returns < MOST_RETURNS) {
    returns++;
  }
  if (returns > 1) {
    throw new DeemError("callback", `"${name}" yielded in a finally block, which cannot wait`);
  }
}
