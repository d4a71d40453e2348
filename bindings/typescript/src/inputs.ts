/** Inputs: numbers that the game works out. C asks for a column at a time, in one crossing. */
import { type Call, LentCall } from "./call.js";
import type { Engine } from "./engine.js";
import { badAnswer, requireFunction, requireKeys, show } from "./errors.js";
import { idAt } from "./heap.js";
import type { Pointer } from "./native.js";
import { Registry, shapeOf } from "./registry.js";

/**
 * Works out a number for one candidate. It belongs to think, and must only read. Undefined means
 * that there is none, so the model's `default` is used. A NaN makes the candidate ineligible. If it
 * throws, its agent skips that decision, or its `check` node fails.
 */
export type Input<User = void> = (call: Call<User>) => number | boolean | undefined;

export interface InputOptions {
  /** For a ray cast or a path: it is asked only of a candidate that could still win. */
  costly?: boolean;
  /** It depends on the agent alone, so it is asked once for all the agent's candidates. */
  perAgent?: boolean;
}

/**
 * One serves for all the rows of a column, which then make no garbage. Most inputs never read a
 * parameter, so C's call for the row is made only on demand.
 */
class RowCall<User> extends LentCall<User> {
  row = 0;

  override get pointer(): Pointer {
    return this.engine.c.deem_column_call(super.pointer, this.row);
  }
}

/** @internal */
export class Inputs<User> {
  private readonly registry: Registry<{ name: string; read: Input<User> }>;

  constructor(private readonly engine: Engine<User>) {
    this.registry = new Registry(engine, "input");
  }

  add(name: string, read: Input<User>, options: InputOptions): void {
    const what = `the input ${show(name)}`;
    const { costly, perAgent } = requireKeys(what, options, ["costly", "perAgent"]);
    this.registry.add(
      name,
      { name, read: requireFunction(what, read) },
      shapeOf({ costly, perAgent }),
      (ai, text, index) => this.engine.c.glue_add_input(ai, text, index, !!costly, !!perAgent),
    );
  }

  readonly imports = {
    read_column: (
      index: number,
      column: Pointer,
      count: number,
      agents: Pointer,
      ids: Pointer,
      dt: number,
      values: Pointer,
    ): void => {
      const { engine } = this;
      const { heap } = engine;
      const { name, read } = this.registry.entries[index];
      const call = new RowCall(engine, column, heap.word(agents), 0, dt);
      let { floats, words } = heap;
      for (let row = 0; row < count; row++) {
        call.row = row;
        call.agent = engine.agents.at(words[(agents >> 2) + row]);
        call.user = call.agent.user;
        call.contextId = idAt(words, (ids >> 2) + 2 * row);
        let value: ReturnType<Input> = NaN;
        try {
          value = requireAnswer(name, read(call));
        } catch (error) {
          engine.failDecision(engine.c.deem_column_call(column, row), error);
        }
        if (words.length === 0) {
          ({ floats, words } = heap);
        }
        if (value !== undefined) {
          floats[(values >> 2) + row] = +value;
        }
      }
      call.address = 0;
    },
  };
}

function requireAnswer(name: string, value: ReturnType<Input>): ReturnType<Input> {
  if (typeof value !== "number" && typeof value !== "boolean" && value !== undefined) {
    throw badAnswer(`the input "${name}"`, "a number, a boolean or undefined", value);
  }
  return value;
}
