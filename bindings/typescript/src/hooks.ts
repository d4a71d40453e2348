/** The options of a reasoner, and how C reaches the hooks among them. */
import type { Agent } from "./agent.js";
import { type Call, LentCall, type Reason, reasonOf } from "./call.js";
import type { Engine } from "./engine.js";
import { requireKeys } from "./errors.js";
import { encodeName } from "./heap.js";
import { enums } from "./layout.js";
import type { FileReader } from "./loading.js";
import type { Imports, Pointer } from "./native.js";
import { bound } from "./registry.js";

export interface ReasonerOptions<User = void> {
  /** Each agent's random stream is derived from it. The default is 0. */
  seed?: number | bigint;
  /** Makes the budget also cap the decisions of agents whose instance has become illegal. */
  strictBudget?: boolean;
  /**
   * Hears of trouble that no exception can carry, such as an input that is missing. The default is
   * `console.warn`.
   */
  log?: (message: string) => void;
  /** Gives the files that a load asks for, in place of the file system. */
  readFile?: FileReader;
  /** Is asked during a load for a name that is not known, and may add it there and then. */
  resolve?: (kind: "blueprint" | "input" | "leaf", name: string) => void;
  /** Names a context in explanations and traces. Without a name, its id is shown. */
  nameContext?: (blueprint: string, contextId: number) => string | undefined;
  /** Names an agent in traces, and so in the tools. Without a name, its id is shown. */
  nameAgent?: (agent: Agent<User>) => string | undefined;
  /** Is called exactly once for each order, after its leaves have finished. */
  endOrder?: (call: Call<User>, reason: Reason) => void;
  /** The last callback for an agent that has been destroyed. */
  endAgent?: (call: Call<User>) => void;
  /**
   * The path or URL of `deem.wasm`, or its bytes, or its `WebAssembly.Module`. By default it is
   * found beside this package's code.
   */
  wasm?: string | object;
}

const HOOKS = [
  "log",
  "readFile",
  "resolve",
  "nameContext",
  "nameAgent",
  "endOrder",
  "endAgent",
] as const;

/** @internal */
export type Hooks<User> = Pick<ReasonerOptions<User>, (typeof HOOKS)[number]>;

/** @internal */
export function hooksOf<User>(options: ReasonerOptions<User>): Hooks<User> {
  requireKeys("the reasoner's options", options, ["seed", "strictBudget", "wasm", ...HOOKS]);
  return Object.fromEntries(HOOKS.map((name) => [name, bound(name, options[name], options)]));
}

/** @internal */
export function importsOf<User>(engine: Engine<User>, hooks: Hooks<User>): Imports {
  const lendName = (name: () => string | undefined): Pointer =>
    engine.attempt(() => {
      const text = name();
      return text === undefined ? 0 : engine.heap.put(encodeName("a name from a hook", text));
    }) ?? 0;

  return {
    resolve: (_: Pointer, _ai: Pointer, kind: number, name: Pointer): void =>
      engine.attempt(() => hooks.resolve?.(enums.DEEM_NAME_[kind], engine.heap.text(name))),

    name_context: (_: Pointer, blueprint: Pointer, id: bigint): Pointer =>
      lendName(() =>
        hooks.nameContext?.(engine.heap.text(blueprint), Number(BigInt.asUintN(64, id))),
      ),

    name_agent: (_: Pointer, _agent: bigint, place: number): Pointer =>
      lendName(() => hooks.nameAgent?.(engine.agents.at(place))),

    end_order: (at: Pointer, agent: number, id: number, dt: number, reason: number): void => {
      const call = new LentCall(engine, at, agent, id, dt);
      call.answer(() => hooks.endOrder?.(call, reasonOf(reason)));
    },

    end_agent: (at: Pointer, agent: number, id: number, dt: number): void => {
      const call = new LentCall(engine, at, agent, id, dt);
      call.answer(() => hooks.endAgent?.(call));
      engine.agents.remove(agent);
    },
  };
}
