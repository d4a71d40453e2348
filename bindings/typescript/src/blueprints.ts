/** Blueprints: how the game says what is possible, and turns a winner into an instance. */
import { type Blackboard, Board } from "./blackboard.js";
import { type Call, LentCall, type Reason, reasonOf } from "./call.js";
import { type Contexts, ContextWriter } from "./contexts.js";
import type { Engine } from "./engine.js";
import { badAnswer, DeemError, requireKeys, show, successOf } from "./errors.js";
import type { Pointer } from "./native.js";
import { bound, Registry, shapeOf } from "./registry.js";

/**
 * Every callback is optional. The first three belong to think: they must only read, since deem may
 * skip, share or reorder their calls. If one of them throws, its agent skips that decision.
 */
export interface Blueprint<User = void> {
  /**
   * Lists what the agent could do this to. Without it there is one empty context, whose id is 0.
   * Give the name of an earlier blueprint to have its contexts, which are then listed just once.
   */
  produceContexts?: ((call: Call<User>, out: Contexts) => void) | string;
  /** Asked of a candidate that would win, and in every tick of the running instance. */
  isLegal?: (call: Call<User>) => boolean;
  /** Asked of the running instance at each decision. False keeps it, unless it is illegal. */
  isInterruptible?: (call: Call<User>) => boolean;
  /**
   * Called for the winner alone, before what is running is stopped. Returning false or throwing
   * refuses it: it rests for its `failure_cooldown`, and the agent decides again without it.
   */
  produceInstance?: (call: Call<User>, instance: Instance) => boolean | void;
  /** Called exactly once for each instance that was not refused, after its leaves have finished. */
  endInstance?: (call: Call<User>, reason: Reason) => void;
}

/** A winner that is about to run. It is lent for the call of `produceInstance`. */
export interface Instance {
  /** They begin as a copy of the context. Leaves read them with `call.get()`. */
  readonly parameters: Blackboard;
  /** Runs this leaf or named tree in place of the option's behavior. */
  setBehavior(behavior: string): void;
}

const CALLBACKS = [
  "produceContexts",
  "produceInstance",
  "isLegal",
  "isInterruptible",
  "endInstance",
] as const;

/** The callbacks, bound to their object. C calls only those that the blueprint has. */
interface Entry<User> extends Required<Blueprint<User>> {
  produceContexts: (call: Call<User>, out: Contexts) => void;
  readonly name: string;
  /** The index of the blueprint whose producer C calls in place of this one's, if any. */
  readonly producer: number | undefined;
}

/** @internal */
export class Blueprints<User> {
  private readonly registry: Registry<Entry<User>>;
  /** By index, for each producer that has been called. */
  private readonly writers: (ContextWriter | undefined)[] = [];

  constructor(private readonly engine: Engine<User>) {
    this.registry = new Registry(engine, "blueprint");
  }

  add(name: string, blueprint: Blueprint<User>): void {
    const what = `the blueprint ${show(name)}`;
    const { produceContexts } = requireKeys(what, blueprint, CALLBACKS);
    const shares = typeof produceContexts === "string";
    const producer = shares ? this.findProducer(produceContexts) : undefined;
    const callbacks: Record<string, unknown> = {};
    for (const key of CALLBACKS) {
      const isShared = shares && key === "produceContexts";
      callbacks[key] = isShared || bound(`${key} of ${what}`, blueprint[key], blueprint);
    }
    const has = CALLBACKS.map((key) => callbacks[key] !== undefined);
    this.registry.add(
      name,
      { name, producer, ...callbacks } as Entry<User>,
      shapeOf(callbacks) + (shares ? ` and the contexts of "${produceContexts}"` : ""),
      (ai, text, index) =>
        this.engine.c.glue_add_blueprint(ai, text, index, producer ?? index, ...has),
    );
  }

  private findProducer(name: string): number {
    const index = this.registry.indexOf(name);
    if (index === undefined || !this.registry.entries[index].produceContexts) {
      throw new DeemError("missing", `no blueprint "${name}" with contexts has been added`);
    }
    return this.registry.entries[index].producer ?? index;
  }

  private ask(
    index: number,
    question: "isLegal" | "isInterruptible",
    call: LentCall<User>,
  ): boolean {
    const entry = this.registry.entries[index];
    try {
      const answer = question === "isLegal" ? entry.isLegal(call) : entry.isInterruptible(call);
      if (typeof answer !== "boolean") {
        throw badAnswer(`${question} of "${entry.name}"`, "true or false", answer);
      }
      return answer;
    } catch (error) {
      this.engine.failDecision(call.address, error);
      return false;
    } finally {
      call.address = 0;
    }
  }

  private lendInstance(call: LentCall<User>, address: Pointer): Instance {
    const { engine } = this;
    const locate = (): Pointer => call.pointer && address;
    return {
      parameters: new Board(engine, "lent", () => engine.c.deem_instance_parameters(locate())),
      setBehavior: (behavior) =>
        engine.command(() =>
          engine.c.deem_instance_set_behavior(locate(), engine.findBehavior(behavior)),
        ),
    };
  }

  readonly imports = {
    produce_contexts: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      out: Pointer,
    ): number => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      const entry = this.registry.entries[index];
      try {
        const writer = (this.writers[index] ??= new ContextWriter(this.engine));
        writer.open(out);
        const answer: unknown = entry.produceContexts(call, writer);
        if (answer instanceof Promise) {
          throw badAnswer(`produceContexts of "${entry.name}"`, "nothing", answer);
        }
        writer.endRow();
      } catch (error) {
        this.engine.failDecision(at, error);
      }
      call.address = 0;
      return this.writers[index]?.close() ?? 0;
    },

    is_legal: (index: number, at: Pointer, agent: number, id: number, dt: number): boolean =>
      this.ask(index, "isLegal", new LentCall(this.engine, at, agent, id, dt)),

    is_interruptible: (index: number, at: Pointer, agent: number, id: number, dt: number) =>
      this.ask(index, "isInterruptible", new LentCall(this.engine, at, agent, id, dt)),

    produce_instance: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      instance: Pointer,
    ): boolean => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      const { name, produceInstance } = this.registry.entries[index];
      const accepted = call.answer(() =>
        successOf(name, produceInstance(call, this.lendInstance(call, instance))),
      );
      return accepted ?? false;
    },

    end_instance: (
      index: number,
      at: Pointer,
      agent: number,
      id: number,
      dt: number,
      reason: number,
    ): void => {
      const call = new LentCall(this.engine, at, agent, id, dt);
      call.answer(() => this.registry.entries[index].endInstance(call, reasonOf(reason)));
    },
  };
}
