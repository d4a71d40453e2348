/** What every callback of the game is given. */
import type { Agent, LivingAgent } from "./agent.js";
import { type Blackboard, Board } from "./blackboard.js";
import type { Engine } from "./engine.js";
import { DeemError } from "./errors.js";
import { enums, structs } from "./layout.js";
import type { Pointer } from "./native.js";
import { orFallback, type Readable, readValue, type Value } from "./values.js";

/**
 * Why an action finishes, or an instance ends. Whatever stops one early is an interruption: a
 * better winner, a node above it, an order, a load, or the end of its agent. Only actions are told
 * `"suspended"`, since a suspended instance has not ended.
 */
export type Reason = "failure" | "success" | "interrupted" | "illegal" | "suspended";

/**
 * Says who and what a callback is about. It is lent for the callback, and reading parameters throws
 * after that. You may keep the values of `agent`, `user`, `contextId` and `dt`.
 *
 * `get()` reads a parameter. For a candidate, those are the values of its context. A leaf looks in
 * its own `args`, then in those of the `do` nodes above it, and then in the instance.
 */
export interface Call<User = void> extends Readable {
  readonly agent: Agent<User>;
  /** What was given to `createAgent()`. */
  readonly user: User;
  /** The id of the context or of the order. It is 0 in a producer. */
  readonly contextId: number;
  /** The seconds of this tick, or 0 outside a tick. */
  readonly dt: number;
  /** The name of the option whose instance this is about, if any. */
  readonly option: string | undefined;
  /**
   * The instance's parameters, on which a leaf can leave values for later ones. Using them throws
   * in a callback that has no instance or only reads.
   */
  readonly parameters: Blackboard;
  /** Under a `decide` node, the call of the enclosing instance. Under `best()`, of who asks. */
  readonly outer: Call<User> | undefined;
  /** Every parameter that `get()` would find. */
  values(): Record<string, Value>;
  /**
   * Draws from 0 up to but not including 1, from the agent's own stream, which a seed or a snapshot
   * repeats. It throws in a callback that only reads.
   */
  random(): number;
}

/** @internal */
export function reasonOf(reason: number): Reason {
  return enums.DEEM_REASON_[reason];
}

/** @internal Whoever makes one sets `address` to 0 as its callback returns. */
export class LentCall<User> implements Call<User> {
  agent: LivingAgent<User>;
  user: User;

  constructor(
    protected readonly engine: Engine<User>,
    public address: Pointer,
    agent: number,
    public contextId: number,
    public dt: number,
  ) {
    this.agent = engine.agents.at(agent);
    this.user = this.agent.user;
  }

  get pointer(): Pointer {
    this.engine.requireOpen();
    if (this.address === 0) {
      throw new DeemError("stale", "this call was kept after its callback had returned");
    }
    return this.address;
  }

  /** Runs the callback that this call is for, and gives undefined if that throws. */
  answer<T>(callback: () => T): T | undefined {
    const answer = this.engine.attempt(callback);
    this.address = 0;
    return answer;
  }

  private read(key: bigint): Value | undefined {
    const { engine, pointer } = this;
    const type = engine.c.deem_call_type(pointer, key);
    return readValue(engine, engine.accessors.callGetters, pointer, key, type);
  }

  get<T>(key: string, fallback?: Value): T {
    return orFallback(key, this.read(this.engine.keys.of(key)), fallback) as T;
  }

  values(): Record<string, Value> {
    const { c, heap, keys } = this.engine;
    const capacity = c.deem_call_keys(this.pointer, 0, 0);
    const room = heap.room(8 * capacity);
    const count = c.deem_call_keys(this.pointer, room, capacity);
    const hashes = Array.from({ length: count }, (_, i) => heap.long(room + 8 * i));
    return Object.fromEntries(hashes.map((key) => [keys.nameOf(key), this.read(key) as Value]));
  }

  get option(): string | undefined {
    const name = this.engine.c.deem_call_option(this.pointer);
    return name === 0 ? undefined : this.engine.heap.name(name);
  }

  get parameters(): Blackboard {
    return new Board(this.engine, "lent", () => {
      const board = this.engine.c.deem_call_parameters(this.pointer);
      if (board === 0) {
        throw new DeemError("busy", "this callback has no instance, or only reads; use get()");
      }
      return board;
    });
  }

  get outer(): Call<User> | undefined {
    const { c, heap } = this.engine;
    const outer = c.deem_call_outer(this.pointer);
    return outer === 0
      ? undefined
      : new OuterCall(this.engine, this, heap.id(outer + structs.deem_call.context_id));
  }

  random(): number {
    const { c, heap } = this.engine;
    if (c.deem_call_random(this.pointer, heap.result) !== 0) {
      throw new DeemError("busy", "a callback that only reads cannot draw a random number");
    }
    return heap.double(heap.result);
  }
}

/** It is good whenever the inner call is. */
class OuterCall<User> extends LentCall<User> {
  constructor(
    engine: Engine<User>,
    private readonly inner: LentCall<User>,
    contextId: number,
  ) {
    super(engine, 0, inner.agent.place, contextId, inner.dt);
  }

  override get pointer(): Pointer {
    return this.engine.c.deem_call_outer(this.inner.pointer);
  }
}
