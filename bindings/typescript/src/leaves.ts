/** The leaves of trees: instant ones, actions written as callbacks, and generators. */
import { type Call, LentCall, type Reason, reasonOf } from "./call.js";
import type { Engine } from "./engine.js";
import {
  badAnswer,
  DeemError,
  requireFunction,
  requireKeys,
  requireNumber,
  show,
  successOf,
} from "./errors.js";
import { type GeneratorAction, Generators } from "./generators.js";
import { FAILURE, RUNNING, SUCCESS } from "./layout.js";
import type { Pointer } from "./native.js";
import { bound, Registry, shapeOf } from "./registry.js";

export type Status = "running" | "success" | "failure";

/** A condition or a one-shot effect. It fails if it returns false or throws. */
export type Instant<User = void> = (call: Call<User>) => boolean | void;

/** The numbers that an action keeps from tick to tick, by name. */
export type ActionState = Record<string, number>;

/**
 * An action written as callbacks. Unlike a generator, it can be saved in a snapshot. Every start
 * gets exactly one finish, whatever stops it. It fails if `start` or `update` throws.
 */
export interface Action<User = void, State extends ActionState = ActionState> {
  /**
   * What the state begins as. Each place where the action runs has its own, which a snapshot keeps.
   * The callbacks may change its numbers, but the object is lent only for the callback.
   */
  state?: State;
  /** `resumed` says that it goes on after a suspension, with the state that it had. */
  start?: (call: Call<User>, state: State, resumed: boolean) => void;
  /** Called once a tick, first in the tick of the start. */
  update: (call: Call<User>, state: State) => Status;
  finish?: (call: Call<User>, reason: Reason, state: State) => void;
}

interface ActionEntry<User> extends Action<User> {
  readonly name: string;
  readonly state: ActionState;
  readonly fields: string[];
}

interface Named<F> {
  readonly name: string;
  readonly run: F;
}

type Leaf<User> = ActionEntry<User> | Named<Instant<User>> | Named<GeneratorAction<User>>;

const FIELD_BYTES = Float64Array.BYTES_PER_ELEMENT;

/** @internal */
export class Leaves<User> {
  private readonly registry: Registry<Leaf<User>>;
  private readonly generators: Generators<User>;
  /** The start that has just run threw, so the update that follows it at once must fail. */
  private startFailed = false;

  constructor(private readonly engine: Engine<User>) {
    this.registry = new Registry(engine, "leaf");
    this.generators = new Generators(engine);
  }

  addInstant(name: string, run: Instant<User>): void {
    requireFunction(`the instant leaf ${show(name)}`, run);
    this.registry.add(name, { name, run }, "as an instant leaf", (ai, text, index) =>
      this.engine.c.glue_add_instant(ai, text, index),
    );
  }

  addGenerator(name: string, run: GeneratorAction<User>): void {
    this.registry.add(name, { name, run }, "as a generator", (ai, text, index) =>
      this.engine.c.glue_add_generator(ai, text, index),
    );
  }

  addAction(name: string, action: Action<User>): void {
    const what = `the action ${show(name)}`;
    requireKeys(what, action, ["state", "start", "update", "finish"]);
    const update = requireFunction(`update of ${what}`, action.update).bind(action);
    const start = bound(`start of ${what}`, action.start, action);
    const finish = bound(`finish of ${what}`, action.finish, action);
    const state = { ...action.state };
    const fields = Object.keys(state);
    fields.forEach((field) => requireNumber(`"${field}" in the state of ${what}`, state[field]));
    const size = FIELD_BYTES * fields.length;
    this.registry.add(
      name,
      { name, state, fields, start, update, finish },
      `${shapeOf({ start, update, finish })} and the state {${fields.join(", ")}}`,
      (ai, text, index) =>
        this.engine.c.glue_add_action(ai, text, index, size, !!start || size > 0, !!finish),
    );
  }

  private loadState({ state, fields }: ActionEntry<User>, from: Pointer): ActionState {
    const { doubles } = this.engine.heap;
    const loaded = { ...state };
    for (let i = 0; i < fields.length; i++) {
      loaded[fields[i]] = doubles[(from >> 3) + i];
    }
    return loaded;
  }

  private storeState({ name, fields }: ActionEntry<User>, state: ActionState, to: Pointer): void {
    let count = 0;
    for (const field in state) {
      if (count++ === fields.length) {
        throw new DeemError("callback", `"${field}" is not in the state that "${name}" began with`);
      }
    }
    for (let i = 0; i < fields.length; i++) {
      const value = state[fields[i]];
      if (typeof value !== "number") {
        requireNumber(`"${fields[i]}" in the state of the action "${name}"`, value);
      }
      this.engine.heap.doubles[(to >> 3) + i] = value;
    }
  }

  private actionAt(index: number): ActionEntry<User> {
    return this.registry.entries[index] as ActionEntry<User>;
  }

  readonly imports = {
    run_instant: (index: number, at: Pointer, agent: number, id: number, dt: number): boolean => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      const { name, run } = this.registry.entries[index] as Named<Instant<User>>;
      return call.answer(() => successOf(name, run(call))) ?? false;
    },

    start_action: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      bytes: Pointer,
      resumed: number,
    ): void => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      const action = this.actionAt(index);
      const state = resumed ? this.loadState(action, bytes) : { ...action.state };
      this.storeState(action, state, bytes);
      const started = call.answer(() => {
        action.start?.(call, state, resumed !== 0);
        this.storeState(action, state, bytes);
        return true;
      });
      // An agent that has been destroyed gets no update.
      this.startFailed = !started && call.agent.exists;
    },

    update_action: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      bytes: Pointer,
    ): number => {
      if (this.startFailed) {
        this.startFailed = false;
        return FAILURE;
      }
      const call = new LentCall(this.engine, at, agent, id, dt);
      const action = this.actionAt(index);
      try {
        const state = bytes === 0 ? NO_STATE : this.loadState(action, bytes);
        const status = action.update(call, state);
        this.storeState(action, state, bytes);
        return status === "running" ? RUNNING : endingOf(action.name, status);
      } catch (error) {
        this.engine.keep(error);
        return FAILURE;
      } finally {
        call.address = 0;
      }
    },

    finish_action: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      bytes: Pointer,
      reason: number,
    ): void => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      const action = this.actionAt(index);
      call.answer(() => {
        const state = this.loadState(action, bytes);
        action.finish?.(call, reasonOf(reason), state);
        this.storeState(action, state, bytes);
      });
    },

    step_generator: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      state: Pointer,
    ): number => {
      const { name, run } = this.registry.entries[index] as Named<GeneratorAction<User>>;
      return this.generators.step(name, run, at, agent, id, dt, state);
    },

    finish_generator: (
      at: Pointer,
      agent: number,
      _id: number,
      dt: number,
      state: Pointer,
      reason: number,
    ): void => this.generators.finish(at, agent, dt, state, reasonOf(reason)),
  };
}

const NO_STATE: ActionState = Object.freeze({});

function endingOf(name: string, status: unknown): number {
  if (status !== "success" && status !== "failure") {
    throw badAnswer(`update of "${name}"`, '"running", "success" or "failure"', status);
  }
  return status === "success" ? SUCCESS : FAILURE;
}
