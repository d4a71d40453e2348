/** Saving and restoring, and finding again what belongs to the game. */
import { type Agent, LivingAgent } from "./agent.js";
import { type Blackboard, Board } from "./blackboard.js";
import { codeOf, type Engine } from "./engine.js";
import { badArgument, DeemError, requireKeys } from "./errors.js";
import { enums, structs } from "./layout.js";
import type { Pointer, Result, Room } from "./native.js";
import type { Readable } from "./values.js";

/** An agent that is about to be restored. */
export interface Arrival {
  /** The id that it had when it was saved. */
  readonly id: bigint;
  /** Its own values, lent for the hook. An entity's id here is an easy way to find its user. */
  readonly board: Readable;
}

/**
 * How a restore finds what a snapshot cannot hold. The hooks only read, and if one throws, nothing
 * changes. They are not needed for the very array that a save of this reasoner returned.
 */
export interface RestoreOptions<User = void> {
  /** Gives each agent's user. */
  findUser?: (arrival: Arrival) => User;
  /** Gives the parent, or none, of each agent's board whose parent is not in the snapshot. */
  findParent?: (arrival: Arrival, user: User) => Blackboard | undefined;
}

interface Saved<User> {
  readonly agent: LivingAgent<User>;
  readonly parent: Board | undefined;
}

/** An agent that has been given a new place and parent, which is undone if the restore fails. */
interface Incoming<User> {
  readonly agent: LivingAgent<User>;
  readonly earlierPlace: number;
  readonly earlierParent: Board | undefined;
}

interface Restoring<User> extends RestoreOptions<User> {
  readonly whole: boolean;
  /** Who was there when these bytes were saved, if that is known, and who is there now. */
  readonly saved: Map<bigint, Saved<User>> | undefined;
  readonly living: Map<bigint, LivingAgent<User>>;
  readonly incoming: Map<number, Incoming<User>>;
}

const PORTABLE = enums.DEEM_SNAPSHOT_.indexOf("portable");
const FIRST_CAPACITY = 4096;

/** By reasoner and by snapshot, the agents that it holds. */
const memories = new WeakMap<object, WeakMap<Uint8Array, Saved<never>[]>>();

function memoryOf<User>(engine: Engine<User>): WeakMap<Uint8Array, Saved<User>[]> {
  const memory = memories.get(engine) ?? new WeakMap();
  memories.set(engine, memory);
  return memory;
}

function save<User>(
  engine: Engine<User>,
  agents: LivingAgent<User>[],
  write: (ai: Pointer, ...into: Room) => Result,
): Uint8Array {
  const { heap } = engine;
  const bytes = engine.run((ai) => {
    let capacity = Math.max(heap.roomSize - 1, FIRST_CAPACITY);
    let result = write(ai, heap.room(capacity), capacity, heap.result);
    if (enums.DEEM_ERROR_[result] === "tooSmall") {
      capacity = heap.word(heap.result);
      result = write(ai, heap.room(capacity), capacity, heap.result);
    }
    if (codeOf(result) === "busy") {
      const hint = ". Save between ticks, and while no generator is under way";
      throw new DeemError("busy", engine.lastError().message + hint);
    }
    engine.check(result);
    const start = heap.room(capacity);
    return heap.bytes.slice(start, start + heap.word(heap.result));
  });
  const saved = agents.map((agent) => ({ agent, parent: agent.parent }));
  memoryOf(engine).set(bytes, saved);
  return bytes;
}

/** @internal */
export function saveReasoner<User>(engine: Engine<User>): Uint8Array {
  return save(engine, engine.agents.values(), (ai, ...into) =>
    engine.c.deem_reasoner_save(ai, PORTABLE, ...into),
  );
}

/** @internal */
export function saveAgent<User>(engine: Engine<User>, agent: LivingAgent<User>): Uint8Array {
  return save(engine, [agent], (ai, ...into) =>
    engine.c.deem_agent_save(ai, agent.handle, PORTABLE, ...into),
  );
}

/** @internal */
export class Restorer<User> {
  private restoring: Restoring<User> | undefined;

  constructor(private readonly engine: Engine<User>) {}

  restoreReasoner(bytes: Uint8Array, options: RestoreOptions<User>): void {
    const { c } = this.engine;
    this.restore(bytes, options, true, (ai, at, size) =>
      this.engine.check(c.deem_reasoner_restore(ai, at, size, c.glue_binding())),
    );
  }

  restoreAgent(bytes: Uint8Array, options: RestoreOptions<User>): Agent<User> {
    const { c } = this.engine;
    const [{ agent }] = this.restore(bytes, options, false, (ai, at, size, { incoming }) => {
      const handle = this.engine.found(c.deem_agent_restore(ai, at, size, c.glue_binding()));
      incoming.forEach((each) => (each.agent.knownId = handle));
    });
    return agent;
  }

  private restore(
    bytes: Uint8Array,
    options: RestoreOptions<User>,
    whole: boolean,
    work: (ai: Pointer, at: Pointer, size: number, restoring: Restoring<User>) => void,
  ): Incoming<User>[] {
    const { engine, restoring: outer } = this;
    if (!(bytes instanceof Uint8Array)) {
      throw badArgument("a snapshot", "a Uint8Array", bytes);
    }
    const { findUser, findParent } = requireKeys("a restore", options, ["findUser", "findParent"]);
    const leaving = whole ? engine.agents.values() : [];
    const leavingPlaces = leaving.map((agent) => agent.place);
    const saved = memoryOf(engine).get(bytes);
    const restoring: Restoring<User> = {
      findUser,
      findParent,
      whole,
      saved: saved && new Map(saved.map((each) => [each.agent.id, each])),
      living: new Map(findUser && leaving.map((agent) => [agent.id, agent])),
      incoming: new Map(),
    };
    engine.run((ai) => {
      this.restoring = restoring;
      try {
        work(ai, engine.heap.put(bytes, engine.borrow), bytes.length, restoring);
      } catch (error) {
        for (const [place, { agent, earlierPlace, earlierParent }] of restoring.incoming) {
          engine.agents.remove(place);
          agent.place = earlierPlace;
          agent.parent = earlierParent;
        }
        throw error;
      } finally {
        this.restoring = outer;
      }
      leavingPlaces.forEach((place) => engine.agents.remove(place));
    });
    return [...restoring.incoming.values()];
  }

  /** Lends the arrival to a hook of the game's. An exception fails the restore. */
  private ask(at: Pointer, hook: (arrival: Arrival, restoring: Restoring<User>) => number): number {
    const { engine } = this;
    const { heap } = engine;
    let board = heap.word(at + structs.deem_arrival.board);
    const locate = (): Pointer => {
      if (board === 0) {
        throw new DeemError("stale", "this board was kept after its hook had returned");
      }
      return board;
    };
    const lent = new Board(engine, "lent", locate);
    const arrival = {
      id: heap.long(at + structs.deem_arrival.agent),
      board: { get: lent.get.bind(lent) },
    };
    const answer = engine.attempt(() => hook(arrival, this.restoring as Restoring<User>));
    board = 0;
    if (answer === undefined) {
      engine.c.deem_arrival_fail(at, engine.failureText());
    }
    return answer ?? 0;
  }

  /** An agent that has the same id and user as before is the same object. */
  private agentFor(arrival: Arrival, restoring: Restoring<User>): LivingAgent<User> {
    const remembered = restoring.saved?.get(arrival.id)?.agent;
    if (!restoring.findUser && !remembered) {
      const message = "a snapshot does not hold the agents' users; give a `findUser` hook";
      throw new DeemError("argument", `${message}, which may return undefined`);
    }
    const user = restoring.findUser ? restoring.findUser(arrival) : (remembered?.user as User);
    if (!restoring.whole) {
      return new LivingAgent(this.engine, user);
    }
    const known = [remembered, restoring.living.get(arrival.id)];
    const same = known.find((agent) => agent && agent.user === user);
    return same ?? new LivingAgent(this.engine, user, arrival.id);
  }

  private parentFor(arrival: Arrival, user: User, restoring: Restoring<User>): Board | undefined {
    if (restoring.findParent) {
      const parent = restoring.findParent(arrival, user);
      return parent && Board.requireParent("agent", Board.of(this.engine, parent));
    }
    const parent = restoring.saved?.get(arrival.id)?.parent;
    if (!parent) {
      const message = `the board of agent ${arrival.id} had a parent that is not in the snapshot`;
      throw new DeemError("argument", `${message}; give a \`findParent\` hook`);
    }
    return parent;
  }

  readonly imports = {
    bind_user: (_: Pointer, at: Pointer): number =>
      this.ask(at, (arrival, restoring) => {
        const agent = this.agentFor(arrival, restoring);
        const incoming = { agent, earlierPlace: agent.place, earlierParent: agent.parent };
        agent.place = this.engine.agents.add(agent);
        agent.parent = restoring.saved?.get(arrival.id)?.parent;
        restoring.incoming.set(agent.place, incoming);
        return agent.place;
      }),

    bind_parent: (_: Pointer, at: Pointer): Pointer => {
      const { heap } = this.engine;
      // Only a game in another language can have given parameters a parent.
      if (heap.word(at + structs.deem_arrival.parameters) !== 0) {
        return 0;
      }
      return this.ask(at, (arrival, restoring) => {
        const agent = this.engine.agents.at(heap.word(at + structs.deem_arrival.agent_user));
        agent.parent = this.parentFor(arrival, agent.user, restoring);
        return agent.parent?.pointer ?? 0;
      });
    },
  };
}
