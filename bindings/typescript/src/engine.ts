/**
 * One reasoner in a WebAssembly instance of its own, and the rules for calling it. No exception
 * may pass through C. So a callback hands its exception to `keep()`, and `run()` throws it once C
 * has returned.
 */
import type { LivingAgent } from "./agent.js";
import type { Board } from "./blackboard.js";
import { DeemError, type ErrorCode, type Fault } from "./errors.js";
import { encode, encodeName, Heap } from "./heap.js";
import { Keys } from "./keys.js";
import { enums } from "./layout.js";
import type { Native, Pointer, Result } from "./native.js";
import { Table } from "./table.js";
import { accessorsOf } from "./values.js";

interface Thrown {
  readonly error: unknown;
  count: number;
}

/** All of an engine that does not depend on what its agents' users are. */
export type Core = Omit<Engine<unknown>, "agents" | "agentOf">;

export class Engine<User> {
  /** An agent's place here is its user pointer. */
  readonly agents = new Table<LivingAgent<User>>();
  readonly keys: Keys = new Keys(this);

  /** These are set by `open()`, since the module needs its imports before it exists. */
  c!: Native;
  heap!: Heap;
  accessors!: ReturnType<typeof accessorsOf>;

  /** Frees each board of the game's once it has been collected. */
  readonly unusedBoards = new FinalizationRegistry<Pointer>((board) => {
    if (this.isOpen) {
      this.c.deem_blackboard_destroy(board);
    }
  });

  /** Carries the parameters of an order, which C copies at once. */
  spareBoard: Board | undefined;
  /** Receives the paths of the agent that is being visited. */
  paths: string[][] = [];

  private pointer: Pointer = 0;
  private crash: Thrown | undefined;
  private thrown: Thrown | undefined;
  private held: Thrown | undefined;
  private depth = 0;
  private readonly lent: Pointer[] = [];
  private written = "";

  constructor(private readonly logger: (message: string) => void) {}

  readonly imports = {
    log: (_: Pointer, message: Pointer): void => this.log(this.heap.text(message)),
    write: (_: Pointer, text: Pointer, length: number): void => {
      this.written += this.heap.text(text, length);
    },
    visit_path: (_: Pointer, path: Pointer, length: number): void => {
      this.paths.push(this.heap.list(path, length, (step) => this.heap.text(step)));
    },
  };

  open(c: Native, seed: bigint, strictBudget: boolean): void {
    this.c = c;
    this.heap = new Heap(c);
    this.accessors = accessorsOf(c);
    this.pointer = c.glue_create_reasoner(seed, strictBudget);
    if (this.pointer === 0) {
      throw new DeemError("memory", "there is no memory for a reasoner");
    }
  }

  close(): void {
    this.pointer = 0;
  }

  get isOpen(): boolean {
    return this.pointer !== 0;
  }

  requireOpen(): void {
    if (this.pointer === 0) {
      throw this.whyClosed();
    }
  }

  /** The reasoner, or an exception if it is no more. */
  get ai(): Pointer {
    this.requireOpen();
    return this.pointer;
  }

  private whyClosed(): DeemError {
    if (!this.crash) {
      return new DeemError("stale", "the reasoner has been destroyed");
    }
    const message = "the reasoner is lost, as the stack ran out or it crashed; create another";
    return new DeemError("stale", message, [], { cause: this.crash.error });
  }

  /**
   * Does work that may call the game back or borrow memory. The first exception of a callback is
   * thrown in place of its outcome. The work itself must run none of the game's code, not even a
   * getter: an exception that is no DeemError is taken to have come out of the module.
   */
  run<T>(work: (ai: Pointer) => T): T {
    const { ai, thrown: outer } = this;
    const lentBefore = this.lent.length;
    this.thrown = undefined;
    this.depth++;
    let result: T | undefined;
    let failure: Thrown | undefined;
    try {
      result = work(ai);
    } catch (error) {
      failure = { error, count: 1 };
    }
    this.depth--;
    const thrown = this.thrown as Thrown | undefined;
    this.thrown = outer;
    if (this.crash || (failure && !(failure.error instanceof DeemError))) {
      // C was cut off halfway. This makes no call, since there may be no stack left for one.
      this.crash ??= failure;
      this.pointer = 0;
      throw this.crash?.error;
    }
    this.tidy(lentBefore);
    if (thrown && thrown.count > 1) {
      this.log(`callbacks threw ${thrown.count} exceptions, of which only the first is raised`);
      this.thrown = outer;
    }
    if (thrown ?? failure) {
      throw (thrown ?? failure)?.error;
    }
    return result as T;
  }

  private tidy(lentBefore: number): void {
    while (this.lent.length > lentBefore) {
      this.c.free(this.lent.pop() ?? 0);
    }
    if (this.depth === 0 && this.isOpen) {
      this.keys.declareWaiting();
    }
  }

  /** Runs a function of C that returns a result, and throws if that is a failure. */
  command(work: (ai: Pointer) => Result): void {
    this.run((ai) => this.check(work(ai)));
  }

  /** Keeps the exception of a callback for `run()`. After a crash, C must not go on. */
  keep(error: unknown): void {
    if (this.crash) {
      throw this.crash.error;
    }
    if (this.thrown) {
      this.thrown.count++;
    } else {
      this.thrown = { error, count: 1 };
    }
  }

  /** Throwing from think would make the game skip act, and then no tick could follow. */
  holdForAct(): void {
    this.held = this.thrown;
    this.thrown = undefined;
  }

  releaseHeld(): void {
    this.thrown = this.held ?? this.thrown;
    this.held = undefined;
  }

  /** Calls one of the game's hooks, and gives undefined if that throws. */
  attempt<T>(hook: () => T): T | undefined {
    try {
      return hook();
    } catch (error) {
      this.keep(error);
      return undefined;
    }
  }

  /** Keeps the exception of a callback of think, and has its agent skip the decision. */
  failDecision(call: Pointer, error: unknown): void {
    this.keep(error);
    this.c.deem_call_fail(call, this.failureText());
  }

  /** What C is told of an exception. The game gets the exception itself. */
  failureText(): Pointer {
    return this.heap.put(encode("it threw an exception"));
  }

  log(message: string): void {
    this.attempt(() => this.logger(message));
  }

  check(result: Result): void {
    if (result !== 0) {
      throw this.lastError();
    }
  }

  /** Passes on what a function of C returned, unless that is the 0 or NULL of a failure. */
  found<T extends Pointer | bigint>(value: T): T {
    if (!value) {
      throw this.lastError();
    }
    return value;
  }

  /** deem's messages begin with the name of a function of C, which means nothing here. */
  lastError(faults?: Fault[]): DeemError {
    const text = this.heap.text(this.c.deem_error_text(this.ai));
    const message = text.replace(/^deem_[a-z_]+: /, "").trimEnd();
    return new DeemError(codeOf(this.c.deem_error_code(this.ai)), message, faults);
  }

  /** For the functions that have no reasoner to leave a message in. */
  plainError(result: Result, what: string): DeemError {
    const text = this.heap.text(this.c.deem_result_text(result));
    return new DeemError(codeOf(result), `${what}: ${text}`);
  }

  /** Memory that is freed as the present `run()` ends. */
  readonly borrow = (size: number): Pointer => {
    const memory = this.heap.allocate(size);
    this.lent.push(memory);
    return memory;
  };

  lendName(what: string, text: string): Pointer {
    return this.heap.put(encodeName(what, text), this.borrow);
  }

  lendOptionalName(what: string, text: string | undefined): Pointer {
    return text === undefined ? 0 : this.lendName(what, text);
  }

  findBehavior(name: string): bigint {
    return this.found(this.c.deem_behavior_find(this.ai, this.lendName("a behavior", name)));
  }

  agentOf(handle: bigint): LivingAgent<User> {
    return this.agents.at(this.c.deem_agent_user(this.ai, handle));
  }

  /** Collects the text that a function of C writes. */
  collect(work: () => Result): string {
    this.written = "";
    const result = work();
    const text = this.written;
    this.written = "";
    this.check(result);
    return text;
  }
}

export function codeOf(result: Result): ErrorCode {
  return enums.DEEM_ERROR_[result] as ErrorCode;
}
