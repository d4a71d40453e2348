/** Traces: watching and recording decisions, and judging them again under another model. */
import { type Activity, type Agent, readActivity } from "./agent.js";
import { type Reason, reasonOf } from "./call.js";
import type { Engine } from "./engine.js";
import { DeemError, requireKeys, requireName, toSize } from "./errors.js";
import { encodeName } from "./heap.js";
import { enums, structs } from "./layout.js";
import type { Status } from "./leaves.js";
import type { Pointer } from "./native.js";
import { type Explanation, readExplanation } from "./ranking.js";
import { bound } from "./registry.js";

/** Every hook is optional, and only reads. Tracing never changes a decision. */
export interface TraceOptions<User = void> {
  /**
   * In Node, a file to record to, for `deem report`, `deem replay` and `deem studio`. A file that
   * is neither empty nor a trace is never overwritten.
   */
  path?: string;
  /** Receives the same text, one line with its line break at a time. */
  write?: (line: string) => void;
  /** Asks every input, costly ones too, as replaying and fitting need, and records queries too. */
  full?: boolean;
  /**
   * Records every decision that changes a choice or gets a mark, but only about one in this many of
   * the others. The hooks still hear all.
   */
  oneIn?: number;
  /** Searches for the flips of each explanation that a hook is given. */
  flips?: boolean;
  /** Says whether to trace an agent. Without it, all are traced. */
  filter?: (agent: Agent<User>) => boolean;
  onDecision?: (agent: Agent<User>, explanation: Explanation) => void;
  /** Hears each tick of an instance's tree, with its result. */
  onAct?: (agent: Agent<User>, activity: Activity, status: Status) => void;
  /** Hears each instance or order end. */
  onEnd?: (agent: Agent<User>, activity: Activity, reason: Reason) => void;
  /** Hears each tick of a `check` node. */
  onCheck?: (agent: Agent<User>, input: string, value: number, passed: boolean) => void;
  /** These three hear of `decide` nodes, which the hooks above do not. */
  onInnerDecision?: (agent: Agent<User>, explanation: Explanation) => void;
  onInnerStart?: (agent: Agent<User>, activity: Activity) => void;
  onInnerEnd?: (agent: Agent<User>, activity: Activity, reason: Reason) => void;
}

/** One recorded decision or query, judged again under the model that is loaded. */
export interface Replay {
  readonly tick: number;
  readonly agentId: bigint;
  /** The labels of the recorded choice and of the new one, where there is any. */
  readonly was: string | undefined;
  readonly now: string | undefined;
  readonly changed: boolean;
  readonly explanation: Explanation;
  /** What the model reads but the trace lacks. */
  readonly unrecorded: readonly string[];
  /** It was a query or an explanation, and no decision. */
  readonly query: boolean;
  /** It is the decision of a `decide` node. */
  readonly inner: boolean;
}

/** @internal A file that is open, but keeps what it held until `empty()`. */
export interface TraceFile {
  empty(): void;
  write(bytes: Uint8Array): void;
  close(): void;
}

/** In the order in which the glue asks whether there is each. */
const HOOKS = [
  "filter",
  "onDecision",
  "onAct",
  "onEnd",
  "onCheck",
  "onInnerDecision",
  "onInnerStart",
  "onInnerEnd",
] as const;

/** @internal */
export class Tracer<User> {
  private hooks: TraceOptions<User> = {};
  private file: TraceFile | undefined;

  constructor(
    private readonly engine: Engine<User>,
    private readonly openFile: ((path: string) => TraceFile) | undefined,
  ) {}

  start(options: TraceOptions<User>): void {
    const { engine } = this;
    const names = [...HOOKS, "write"] as const;
    requireKeys("the trace", options, ["path", "full", "oneIn", "flips", ...names]);
    const hooks: TraceOptions<User> = Object.fromEntries(
      names.map((name) => [name, bound(`${name} of the trace`, options[name], options)]),
    );
    const flags = [options.full, options.flips, options.path !== undefined || hooks.write];
    const has = [...flags, ...HOOKS.map((name) => hooks[name])].map(Boolean);
    const oneIn = toSize("oneIn", options.oneIn ?? 1);
    engine.requireOpen();
    const file = options.path === undefined ? undefined : this.open(options.path);
    try {
      // The earlier trace may be writing to this very file.
      this.stop();
      file?.empty();
    } catch (error) {
      file?.close();
      throw error;
    }
    this.hooks = hooks;
    this.file = file;
    engine.command((ai) => engine.c.glue_start_trace(ai, oneIn, ...has));
  }

  private open(path: string): TraceFile {
    if (!this.openFile) {
      throw new DeemError("argument", "only Node can record to a file; use `write` in a browser");
    }
    return this.openFile(requireName("a path", path));
  }

  stop(): void {
    const { engine } = this;
    engine.run((ai) => {
      const result = engine.c.deem_trace_stop(ai);
      if (enums.DEEM_ERROR_[result] !== "busy") {
        this.forget();
      }
      engine.check(result);
    });
  }

  /** For when C has ended the trace. */
  forget(): void {
    this.hooks = {};
    this.closeFile();
  }

  private closeFile(): void {
    const { file } = this;
    this.file = undefined;
    this.engine.attempt(() => file?.close());
  }

  /** After one failure the file is given up, so that a full disk does not fail every tick. */
  private writeToFile(bytes: Uint8Array): void {
    try {
      this.file?.write(bytes);
    } catch (error) {
      this.engine.keep(error);
      this.closeFile();
    }
  }

  replay(line: string): Replay | undefined {
    const { engine } = this;
    const { c, heap } = engine;
    const text = encodeName("a line of a trace", line);
    if (line.trim() === "") {
      return undefined;
    }
    return engine.run((ai) => {
      const result = engine.borrow(4);
      engine.check(c.deem_trace_replay(ai, heap.put(text, engine.borrow), text.length, result));
      const at = heap.word(result);
      return at === 0 ? undefined : this.readReplay(at);
    });
  }

  private readReplay(at: Pointer): Replay {
    const { heap } = this.engine;
    const field = structs.deem_replay;
    const count = heap.word(at + field.unrecorded_count);
    return {
      tick: heap.id(at + field.tick),
      agentId: heap.long(at + field.agent),
      was: heap.optionalTextAt(at + field.was),
      now: heap.optionalTextAt(at + field.now),
      changed: heap.bool(at + field.changed),
      explanation: readExplanation(this.engine, heap.word(at + field.ranking)),
      unrecorded: heap.list(heap.word(at + field.unrecorded), count, (text) => heap.text(text)),
      query: heap.bool(at + field.query),
      inner: heap.bool(at + field.inner),
    };
  }

  private tellDecision(hook: "onDecision" | "onInnerDecision", ranking: Pointer): void {
    const { engine } = this;
    const agent = engine.agentOf(engine.heap.long(ranking + structs.deem_ranking.agent));
    engine.attempt(() => this.hooks[hook]?.(agent, readExplanation(engine, ranking)));
  }

  private tellActivity<T>(
    hook: ((agent: Agent<User>, activity: Activity, outcome: T) => void) | undefined,
    agent: bigint,
    activity: Pointer,
    outcome: T,
  ): void {
    const { engine } = this;
    const about = engine.agentOf(agent);
    engine.attempt(() => hook?.(about, readActivity(engine.heap, activity), outcome));
  }

  readonly imports = {
    write_trace: (_: Pointer, text: Pointer, length: number): void => {
      const { heap } = this.engine;
      this.writeToFile(heap.bytes.subarray(text, text + length));
      this.engine.attempt(() => this.hooks.write?.(heap.text(text, length)));
    },
    filter: (_: Pointer, _agent: bigint, place: number): boolean =>
      !!this.engine.attempt(() => this.hooks.filter?.(this.engine.agents.at(place))),
    on_decision: (_: Pointer, ranking: Pointer): void => this.tellDecision("onDecision", ranking),
    on_inner_decision: (_: Pointer, ranking: Pointer): void =>
      this.tellDecision("onInnerDecision", ranking),
    on_check: (_: Pointer, agent: bigint, input: Pointer, value: number, passed: number): void => {
      const { engine } = this;
      engine.attempt(() =>
        this.hooks.onCheck?.(engine.agentOf(agent), engine.heap.text(input), value, passed !== 0),
      );
    },
    on_act: (_: Pointer, agent: bigint, activity: Pointer, status: number): void =>
      this.tellActivity(this.hooks.onAct, agent, activity, enums.DEEM_[status]),
    on_end: (_: Pointer, agent: bigint, activity: Pointer, reason: number): void =>
      this.tellActivity(this.hooks.onEnd, agent, activity, reasonOf(reason)),
    on_inner_start: (_: Pointer, agent: bigint, activity: Pointer): void =>
      this.tellActivity(this.hooks.onInnerStart, agent, activity, undefined),
    on_inner_end: (_: Pointer, agent: bigint, activity: Pointer, reason: number): void =>
      this.tellActivity(this.hooks.onInnerEnd, agent, activity, reasonOf(reason)),
  };
}
