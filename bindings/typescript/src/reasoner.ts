/// <reference lib="esnext.disposable" preserve="true" />
/** The reasoner, which holds a model and its agents. */
import { type Agent, LivingAgent } from "./agent.js";
import { type Blackboard, Board } from "./blackboard.js";
import { type Blueprint, Blueprints } from "./blueprints.js";
import { Engine } from "./engine.js";
import { badArgument, type Fault, requireIterable, requireNumber } from "./errors.js";
import { requireObject, toSeed, toSize } from "./errors.js";
import type { GeneratorAction } from "./generators.js";
import { hooksOf, importsOf, type ReasonerOptions } from "./hooks.js";
import { type Input, type InputOptions, Inputs } from "./inputs.js";
import { type Action, type ActionState, type Instant, Leaves } from "./leaves.js";
import { type FileReader, Loader, type ModelData, type Source } from "./loading.js";
import { instantiate, type Pointer, type Result } from "./native.js";
import { type RestoreOptions, Restorer, saveReasoner } from "./snapshots.js";
import { type Replay, type TraceFile, type TraceOptions, Tracer } from "./trace.js";

/** @internal What differs between Node and a browser. */
export interface Platform {
  compile(wasm: string | URL | undefined): Promise<WebAssembly.Module>;
  readFile?: FileReader;
  openTrace?: (path: string) => TraceFile;
}

/** The package's own module is compiled once, for all reasoners. */
let ownModule: Promise<WebAssembly.Module> | undefined;

function moduleFor(
  platform: Platform,
  wasm: ReasonerOptions["wasm"],
): Promise<WebAssembly.Module> | WebAssembly.Module {
  if (wasm === undefined) {
    return (ownModule ??= platform.compile(undefined).catch((error: unknown) => {
      ownModule = undefined;
      throw error;
    }));
  }
  if (typeof wasm === "string" || wasm instanceof URL) {
    return platform.compile(wasm);
  }
  return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm as BufferSource);
}

/**
 * Holds a model and its agents. `User` is the type of what the game knows each agent by. Make one
 * with `createReasoner()`, add the callbacks that the model names, load the model, and tick.
 *
 * An exception in a callback fails that leaf or decision. The rest of the work is done, and the
 * method that you called then throws the first such exception. The reasoner stays usable. No
 * callback may tick, add, load, save, restore or destroy the reasoner.
 *
 * Adding a name again replaces its callbacks, as reloading a script needs. It must have the same
 * kinds of callback as before. A generator that is under way runs on with its old code.
 */
export class Reasoner<User = void> {
  readonly #engine: Engine<User>;
  readonly #blueprints: Blueprints<User>;
  readonly #inputs: Inputs<User>;
  readonly #leaves: Leaves<User>;
  readonly #loader: Loader;
  readonly #restorer: Restorer<User>;
  readonly #tracer: Tracer<User>;

  private constructor(engine: Engine<User>, platform: Platform, readFile: FileReader | undefined) {
    this.#engine = engine;
    this.#blueprints = new Blueprints(engine);
    this.#inputs = new Inputs(engine);
    this.#leaves = new Leaves(engine);
    this.#loader = new Loader(engine, readFile);
    this.#restorer = new Restorer(engine);
    this.#tracer = new Tracer(engine, platform.openTrace);
  }

  /** @internal */
  static async create<User>(
    platform: Platform,
    options: ReasonerOptions<User>,
  ): Promise<Reasoner<User>> {
    const hooks = hooksOf(options);
    const seed = toSeed(options.seed ?? 0);
    const engine = new Engine<User>(hooks.log ?? ((message) => console.warn(`deem: ${message}`)));
    const ai = new Reasoner(engine, platform, hooks.readFile ?? platform.readFile);
    const native = await instantiate(await moduleFor(platform, options.wasm), {
      ...engine.imports,
      ...importsOf(engine, hooks),
      ...ai.#blueprints.imports,
      ...ai.#inputs.imports,
      ...ai.#leaves.imports,
      ...ai.#loader.imports,
      ...ai.#restorer.imports,
      ...ai.#tracer.imports,
    });
    engine.open(native, seed, !!options.strictBudget);
    return ai;
  }

  /** The version of deem that is running. */
  get version(): string {
    return this.#engine.heap.text(this.#engine.c.deem_version());
  }

  /** The bytes of WebAssembly memory that this reasoner has taken. They never shrink. */
  get memoryBytes(): number {
    return this.#engine.heap.bytes.length;
  }

  /** Adds a blueprint, which lists what an option can apply to. */
  addBlueprint(name: string, blueprint: Blueprint<User>): this {
    this.#blueprints.add(name, blueprint);
    return this;
  }

  /** Adds a number that the model can ask for, by a name with no dot. */
  addInput(name: string, read: Input<User>, options: InputOptions = {}): this {
    this.#inputs.add(name, read, options);
    return this;
  }

  /** Adds a leaf that answers at once: a condition, or a one-shot effect. */
  addInstant(name: string, run: Instant<User>): this {
    this.#leaves.addInstant(name, run);
    return this;
  }

  /**
   * Adds a leaf that takes time, as a generator or as an object of callbacks.
   *
   * @example
   * ai.addAction("walk", function* ({ user }) {
   *   user.play("walk");
   *   try {
   *     while (!user.hasArrived) user.step(yield);
   *   } finally {
   *     user.play("stand");
   *   }
   * });
   */
  addAction<State extends ActionState>(
    name: string,
    action: GeneratorAction<User> | Action<User, State>,
  ): this {
    if (typeof action === "function") {
      this.#leaves.addGenerator(name, action);
    } else {
      this.#leaves.addAction(name, action as unknown as Action<User>);
    }
    return this;
  }

  /**
   * Loads a model. A new name adds to what is loaded, and a known one replaces its earlier self.
   * Agents live on. If there are faults, it throws a `DeemError` that lists them all, and nothing
   * changes. Includes are found as if the name were a path.
   */
  load(model: ModelData, name = "model"): void {
    this.#loader.load([{ name, model }]);
  }

  /** Loads a file and those that it includes, from Node's file system or the `readFile` hook. */
  loadFile(path: string): void {
    this.#loader.load([{ file: path }]);
  }

  /** Fetches and loads a file and those that it includes. Call it again to reload them. */
  loadUrl(url: string | URL): Promise<void> {
    return this.#loader.loadUrl(url);
  }

  /** Loads many sources at once, all or nothing, so they may name each other in any order. */
  loadAll(sources: readonly Source[]): void {
    this.#loader.load(sources);
  }

  /**
   * Reads every loaded file again, loads those that have changed, and says whether any had. While a
   * file is broken the old model runs on, and only the first call throws.
   */
  loadChanges(): boolean {
    return this.#loader.loadChanges();
  }

  /** Looks for what loads but cannot be meant, such as an option that can never win. */
  checkModel(): Fault[] {
    return this.#loader.warnings();
  }

  /** The linked model for editors and debuggers, as `deem describe` prints it. */
  describeModel(): Record<string, unknown> {
    const engine = this.#engine;
    const text = engine.run((ai) => engine.collect(() => engine.c.glue_describe(ai)));
    return JSON.parse(text) as Record<string, unknown>;
  }

  /** The hash by which traces know the model. */
  get modelHash(): bigint {
    return BigInt.asUintN(64, this.#engine.c.deem_model_hash(this.#engine.ai));
  }

  /** Puts values through a named or stock curve, exactly as a decision would. */
  evaluateCurve(curve: string, x: number): number;
  evaluateCurve(curve: string, x: ArrayLike<number>): Float32Array;
  evaluateCurve(curve: string, x: number | ArrayLike<number>): number | Float32Array {
    const engine = this.#engine;
    const inputs = Float32Array.from(typeof x === "number" ? [x] : requireObject("x", x));
    const y = engine.run((ai) => {
      const name = engine.lendName("a curve", curve);
      const from = engine.heap.put(new Uint8Array(inputs.buffer), engine.borrow);
      const to = engine.borrow(inputs.byteLength);
      engine.check(engine.c.deem_curve_evaluate(ai, name, from, to, inputs.length));
      return engine.heap.floats.slice(to >> 2, (to >> 2) + inputs.length);
    });
    return typeof x === "number" ? y[0] : y;
  }

  /** Creates an agent, which first decides in its next tick. With no profile it only runs orders. */
  createAgent(profile: string | undefined, user: User): Agent<User> {
    const engine = this.#engine;
    const agent = new LivingAgent(engine, user);
    engine.run((ai) => {
      const name = engine.lendOptionalName("a profile", profile);
      agent.place = engine.agents.add(agent);
      agent.knownId = engine.c.deem_agent_create(ai, name, agent.place);
      if (agent.knownId === 0n) {
        engine.agents.remove(agent.place);
        throw engine.lastError();
      }
    });
    return agent;
  }

  /** A new list of the agents that exist, in the order in which they act. */
  get agents(): Agent<User>[] {
    return LivingAgent.handles(this.#engine).map((handle) => this.#engine.agentOf(handle));
  }

  /** Makes a board for many agents to share as their parent. It is freed when it is collected. */
  createBoard(): Blackboard {
    return Board.create(this.#engine);
  }

  /**
   * Advances agents by `dt` seconds: all think, and then all act. If you list some, they act in
   * that order, and the others are paused.
   */
  tick(dt: number, agents?: Iterable<Agent<User>>): void {
    const { c } = this.#engine;
    this.#advance(dt, agents, c.deem_tick, c.deem_tick_agents);
  }

  /** The first half of a tick, which only reads the game. Follow it with `act()`. */
  think(dt: number, agents?: Iterable<Agent<User>>): void {
    const { c } = this.#engine;
    this.#advance(dt, agents, c.deem_think, c.deem_think_agents, true);
  }

  /** The second half of a tick. It throws the exceptions of the callbacks of both halves. */
  act(): void {
    const engine = this.#engine;
    engine.command((ai) => {
      engine.releaseHeld();
      return engine.c.deem_act(ai);
    });
  }

  #advance(
    dt: number,
    agents: Iterable<Agent<User>> | undefined,
    all: (ai: Pointer, dt: number) => Result,
    some: (ai: Pointer, agents: Pointer, count: number, dt: number) => Result,
    awaitsAct = false,
  ): void {
    const engine = this.#engine;
    requireNumber("dt", dt);
    const handles = agents === undefined ? undefined : this.#handlesOf(agents);
    engine.run((ai) => {
      const list = handles ? engine.borrow(8 * handles.length) : 0;
      if (handles) {
        engine.heap.longs.set(handles, list >> 3);
      }
      engine.check(handles ? some(ai, list, handles.length, dt) : all(ai, dt));
      if (awaitsAct) {
        engine.holdForAct();
      }
    });
  }

  #handlesOf(agents: Iterable<Agent<User>>): bigint[] {
    return [...requireIterable("the agents to tick", agents)].map((agent) => {
      if (!LivingAgent.isOf(this.#engine, agent)) {
        throw badArgument("each agent to tick", "an agent of this reasoner", agent);
      }
      return agent.handle;
    });
  }

  /**
   * Lets at most this many agents decide in one tick. The others wait their turn, and the woken go
   * first. At first it is Infinity.
   */
  setBudget(decisions: number): void {
    const engine = this.#engine;
    engine.check(engine.c.deem_reasoner_set_budget(engine.ai, toSize("the budget", decisions)));
  }

  /**
   * A snapshot of every agent, for a saved game or a rollback, on any platform and in any language.
   * It holds neither the model nor the callbacks. It throws while a generator is under way.
   */
  save(): Uint8Array {
    return saveReasoner(this.#engine);
  }

  /**
   * Replaces every agent with those of a snapshot, all or nothing. Restore your own side to the same
   * moment, since nothing is called but generators' clean-up. Given the very array that `save()`
   * returned, it brings back the same `Agent` objects, even those that were destroyed since.
   */
  restore(snapshot: Uint8Array, options: RestoreOptions<User> = {}): void {
    this.#restorer.restoreReasoner(snapshot, options);
  }

  /** Adds the agent of a snapshot from `agent.save()`, as a new agent. */
  restoreAgent(snapshot: Uint8Array, options: RestoreOptions<User> = {}): Agent<User> {
    return this.#restorer.restoreAgent(snapshot, options);
  }

  /** A hash of what a snapshot would hold, so that machines can compare their state. */
  hash(): bigint {
    const { c, heap } = this.#engine;
    this.#engine.command((ai) => c.deem_reasoner_hash(ai, heap.result));
    return heap.long(heap.result);
  }

  /** Starts a trace, in place of any other. */
  startTrace(options: TraceOptions<User>): void {
    this.#tracer.start(options);
  }

  /** Ends the trace, if there is one, and closes its file. */
  stopTrace(): void {
    this.#tracer.stop();
  }

  /** Judges each decision of a full trace again under the loaded model, calling no callback. */
  *replay(trace: string | Iterable<string>): Generator<Replay, void, void> {
    const lines = typeof trace === "string" ? trace.split("\n") : requireIterable("a trace", trace);
    for (const line of lines) {
      const replay = this.#tracer.replay(line);
      if (replay) {
        yield replay;
      }
    }
  }

  /**
   * Destroys every agent, with all their callbacks and clean-up, and ends any trace. Doing it twice
   * does nothing. A reasoner that you simply drop is collected too, but then nothing is called.
   */
  destroy(): void {
    const engine = this.#engine;
    if (engine.isOpen) {
      engine.run((ai) => {
        engine.check(engine.c.deem_reasoner_destroy(ai));
        engine.releaseHeld();
        engine.close();
        this.#tracer.forget();
      });
    }
  }

  /** Lets `using ai = await createReasoner()` destroy it. */
  [Symbol.dispose](): void {
    this.destroy();
  }
}
