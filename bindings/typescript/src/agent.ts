/** Agents: the characters of a reasoner, what they are running, and orders. */
import { type Blackboard, Board } from "./blackboard.js";
import type { Core, Engine } from "./engine.js";
import { DeemError, requireKeys, requireObject, requireWhole, toSeed, toSize } from "./errors.js";
import type { Heap } from "./heap.js";
import { structs } from "./layout.js";
import type { Pointer, Result } from "./native.js";
import { type Candidate, type Explanation, readCandidates, readExplanation } from "./ranking.js";
import { saveAgent } from "./snapshots.js";
import { settleAll, type Values } from "./values.js";

/** An instance or an order that is running. */
export interface Activity {
  /** It is undefined for an order. */
  readonly option: string | undefined;
  readonly blueprint: string | undefined;
  /** It is undefined for a tree that is written inside its option. */
  readonly behavior: string | undefined;
  readonly ordered: boolean;
  readonly contextId: number;
  /** For how long it has run, not counting suspensions. */
  readonly seconds: number;
}

export interface OrderOptions {
  /** What callbacks see as `contextId`. The default is 0. */
  id?: number;
  /** What the leaves read with `call.get()`. */
  parameters?: Values;
}

/**
 * One character of a reasoner. Once it is destroyed, all but `id`, `user`, `exists` and `destroy()`
 * throw. A callback of think may only read it. From any other callback, destroying, interrupting,
 * ordering and changing profile take effect once the agent that is acting has had its tick.
 */
export interface Agent<User = void> {
  /** The number by which traces and messages know it. */
  readonly id: bigint;
  /** What was given to `createAgent()`. */
  readonly user: User;
  readonly exists: boolean;
  /** The board that the model reads as `agent.KEY`. */
  readonly board: Blackboard;
  /** Setting another, or none, interrupts its instances and wakes it. An order goes on. */
  profile: string | undefined;
  /** What it is running, if anything. */
  readonly activity: Activity | undefined;

  /** The path to each running action or `wait`, from the root down, left to right. */
  paths(): string[][];
  /** Makes it decide in its next tick, whatever its interval. */
  wake(): void;
  /** Ends the running instance or order as interrupted, and wakes it. */
  interrupt(): void;
  /**
   * Displaces whatever is running, and runs a leaf or a named tree to its end before the agent
   * decides again. The `endOrder` hook hears how it ended.
   */
  order(behavior: string, options?: OrderOptions): void;
  /** Ends every rest: those of options, groups, candidates and `cooldown` nodes. */
  clearCooldowns(): void;
  /** Restarts its random stream, and sets its offset within an interval. */
  setSeed(seed: number | bigint): void;

  /**
   * Lists the eligible candidates, best first, and changes nothing. The profile is the agent's own
   * unless you name another. What is costly is asked only as far as `limit` needs.
   */
  query(options?: { profile?: string; limit?: number }): Candidate[];
  /** Says why each candidate would win or lose now. `flips` searches for what would change that. */
  explain(options?: { profile?: string; flips?: boolean }): Explanation;
  /**
   * Tells `deem fit`, through the trace, that the latest decision should have chosen `want`, or
   * anything but `avoid`. Each is an option's name, or a label such as "attack(wolf)".
   */
  mark(mark: { want?: string; avoid?: string }): void;

  /** A snapshot of this agent alone, for `restoreAgent()`. */
  save(): Uint8Array;
  /** A hash of what that snapshot would hold, for finding where two machines differ. */
  hash(): bigint;
  /** Removes an agent that lives on in a snapshot. Nothing is called but generators' clean-up. */
  discard(): void;
  /** Ends all that it runs as interrupted, and calls `endAgent`. Doing it twice does nothing. */
  destroy(): void;
}

/** @internal */
export function readActivity(heap: Heap, at: Pointer): Activity {
  const field = structs.deem_activity;
  return {
    option: heap.optionalTextAt(at + field.option),
    blueprint: heap.optionalTextAt(at + field.blueprint),
    behavior: heap.optionalTextAt(at + field.behavior),
    ordered: heap.bool(at + field.ordered),
    contextId: heap.id(at + field.context_id),
    seconds: heap.double(at + field.seconds),
  };
}

/**
 * @internal
 * A rollback gives handles out again, so an agent is known by its place in the engine's table, and
 * is gone once that holds another.
 */
export class LivingAgent<User> implements Agent<User> {
  place = 0;
  private madeBoard: Board | undefined = undefined;

  constructor(
    private readonly engine: Engine<User>,
    readonly user: User,
    /** It is 0 until C has said what it is. */
    public knownId = 0n,
  ) {}

  /** Checks that something that the game has passed is an agent of this reasoner. */
  static isOf<User>(engine: Engine<User>, agent: unknown): agent is LivingAgent<User> {
    return agent instanceof LivingAgent && agent.engine === engine;
  }

  static handles({ ai, c, heap }: Core): bigint[] {
    const [cursor, agent] = [heap.result, heap.result + 8];
    const handles: bigint[] = [];
    heap.words[cursor >> 2] = 0;
    while (c.deem_agent_next(ai, cursor, agent)) {
      handles.push(heap.long(agent));
    }
    return handles;
  }

  get isListed(): boolean {
    return this.engine.agents.find(this.place) === this;
  }

  get id(): bigint {
    return BigInt.asUintN(64, this.knownId || this.findId());
  }

  /** The callbacks that `restoreAgent()` causes come before it returns the new handle. */
  private findId(): bigint {
    const { engine } = this;
    this.knownId = LivingAgent.handles(engine).find((each) => engine.agentOf(each) === this) ?? 0n;
    return this.knownId;
  }

  get handle(): bigint {
    this.engine.requireOpen();
    if (!this.isListed) {
      throw new DeemError("stale", `agent ${this.id} no longer exists`);
    }
    return this.knownId || this.findId();
  }

  private command(work: (ai: Pointer, agent: bigint) => Result): void {
    this.engine.command((ai) => work(ai, this.handle));
  }

  get exists(): boolean {
    const { engine } = this;
    return engine.isOpen && this.isListed && !!engine.c.deem_agent_exists(engine.ai, this.handle);
  }

  get board(): Board {
    const { engine } = this;
    return (this.madeBoard ??= new Board(engine, "agent", () =>
      engine.found(engine.c.deem_agent_blackboard(engine.ai, this.handle)),
    ));
  }

  /** Its board's parent, without making a board for an agent that needs none. */
  get parent(): Board | undefined {
    return this.madeBoard?.parent;
  }

  set parent(parent: Board | undefined) {
    if (parent || this.madeBoard) {
      this.board.parent = parent;
    }
  }

  private fillActivity(): Pointer {
    const { ai, c, heap } = this.engine;
    const { handle } = this;
    heap.words[(heap.result + structs.deem_activity.size) >> 2] = structs.deem_activity.sizeof;
    this.engine.check(c.deem_agent_activity(ai, handle, heap.result));
    return heap.result;
  }

  get profile(): string | undefined {
    return this.engine.heap.optionalTextAt(this.fillActivity() + structs.deem_activity.profile);
  }

  set profile(profile: string | undefined) {
    const { engine } = this;
    this.command((ai, agent) =>
      engine.c.deem_agent_set_profile(ai, agent, engine.lendOptionalName("a profile", profile)),
    );
  }

  get activity(): Activity | undefined {
    const { heap } = this.engine;
    const at = this.fillActivity();
    return heap.bool(at + structs.deem_activity.running) ? readActivity(heap, at) : undefined;
  }

  paths(): string[][] {
    const paths = (this.engine.paths = []);
    this.command(this.engine.c.glue_visit_paths);
    return paths;
  }

  wake(): void {
    const { engine } = this;
    engine.check(engine.c.deem_agent_wake(engine.ai, this.handle));
  }

  interrupt(): void {
    this.command(this.engine.c.deem_agent_interrupt);
  }

  order(behavior: string, options: OrderOptions = {}): void {
    const { engine } = this;
    const { id = 0, parameters = {} } = requireKeys("an order", options, ["id", "parameters"]);
    const orderId = BigInt(requireWhole("an order's id", id));
    const values = settleAll(requireObject("an order's parameters", parameters));
    this.command((ai, agent) => {
      const board = (engine.spareBoard ??= Board.create(engine));
      board.clear();
      values.forEach(([key, value]) => board.set(key, value));
      const tree = engine.findBehavior(behavior);
      return engine.c.deem_agent_order(ai, agent, tree, orderId, board.pointer);
    });
  }

  clearCooldowns(): void {
    this.command(this.engine.c.deem_agent_clear_cooldowns);
  }

  setSeed(seed: number | bigint): void {
    this.command((ai, agent) => this.engine.c.deem_agent_set_seed(ai, agent, toSeed(seed)));
  }

  query(options: { profile?: string; limit?: number } = {}): Candidate[] {
    const { engine } = this;
    const { profile, limit = Infinity } = requireKeys("a query", options, ["profile", "limit"]);
    return engine.run((ai) => {
      const name = engine.lendOptionalName("a profile", profile);
      const ranking = engine.c.deem_query(ai, this.handle, name, toSize("the limit", limit));
      return readCandidates(engine.heap, engine.found(ranking));
    });
  }

  explain(options: { profile?: string; flips?: boolean } = {}): Explanation {
    const { engine } = this;
    const { profile, flips } = requireKeys("an explanation", options, ["profile", "flips"]);
    return engine.run((ai) => {
      const name = engine.lendOptionalName("a profile", profile);
      const ranking = engine.c.deem_explain(ai, this.handle, name, !!flips);
      return readExplanation(engine, engine.found(ranking));
    });
  }

  mark(mark: { want?: string; avoid?: string }): void {
    const { engine } = this;
    const { want, avoid } = requireKeys("a mark", mark, ["want", "avoid"]);
    this.command((ai, agent) => {
      const wanted = engine.lendOptionalName("want", want);
      return engine.c.deem_trace_mark(ai, agent, wanted, engine.lendOptionalName("avoid", avoid));
    });
  }

  save(): Uint8Array {
    return saveAgent(this.engine, this);
  }

  hash(): bigint {
    const { c, heap } = this.engine;
    this.command((ai, agent) => c.deem_agent_hash(ai, agent, heap.result));
    return heap.long(heap.result);
  }

  discard(): void {
    const { engine } = this;
    engine.run((ai) => {
      engine.check(engine.c.deem_agent_discard(ai, this.handle));
      engine.agents.remove(this.place);
    });
  }

  destroy(): void {
    if (this.exists) {
      this.command(this.engine.c.deem_agent_destroy);
    }
  }
}
