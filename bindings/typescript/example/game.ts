/** A hero, a troll and a goblin. This file says what they can do, and model.json what they want. */
import { type Agent, createReasoner, type Reasoner, type Steps, wait } from "deem";

export interface Point {
  x: number;
  y: number;
}

export interface Fighter extends Point {
  readonly name: string;
  readonly home: Point;
  readonly size: number;
  readonly speed: number;
  readonly strength: number;
  readonly fullHealth: number;
  health: number;
  /** Whom it is about to hit. */
  victim?: Fighter;
  /** It has none while it is down, and gets a new one when the seconds of `downFor` are over. */
  agent?: Agent<Fighter>;
  downFor: number;
}

const SECONDS_DOWN = 12;
const SECONDS_TO_HEAL = 6;

export const fighters: Fighter[] = [
  { name: "hero", home: { x: 4, y: 10 }, size: 1, speed: 4.5, strength: 14, fullHealth: 100 },
  { name: "troll", home: { x: 25, y: 5 }, size: 1.7, speed: 2, strength: 13, fullHealth: 120 },
  { name: "goblin", home: { x: 18, y: 16 }, size: 0.75, speed: 5, strength: 5, fullHealth: 40 },
].map((kind) => ({ ...kind, ...kind.home, health: 0, downFor: 0 }));

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const reach = (a: Fighter, b: Fighter): number => a.size + b.size + 0.6;
const areEnemies = (a: Fighter, b: Fighter): boolean => (a.name === "hero") !== (b.name === "hero");

function* walk(fighter: Fighter, goal: Point, within: number): Steps {
  while (distance(fighter, goal) > within) {
    const step = fighter.speed * (yield);
    const angle = Math.atan2(goal.y - fighter.y, goal.x - fighter.x);
    fighter.x += step * Math.cos(angle);
    fighter.y += step * Math.sin(angle);
  }
}

export async function createGame(): Promise<Reasoner<Fighter>> {
  const ai = await createReasoner<Fighter>({ nameContext: (_, id) => fighters[id].name });

  ai.addBlueprint("attack", {
    produceContexts({ user }, out) {
      fighters.forEach((other, id) => {
        if (other.health > 0 && areEnemies(user, other)) {
          out.add(id, { distance: distance(user, other), strength: other.strength });
        }
      });
    },
    isLegal: ({ contextId }) => fighters[contextId].health > 0,
  });

  ai.addAction("chase", ({ user, contextId }) =>
    walk(user, fighters[contextId], reach(user, fighters[contextId])),
  );

  ai.addAction("go_home", ({ user }) => walk(user, user.home, 0.2));

  ai.addAction("strike", function* ({ user, contextId }) {
    const victim = (user.victim = fighters[contextId]);
    try {
      yield* wait(0.6);
      if (distance(user, victim) < reach(user, victim) + 1) {
        victim.health = Math.max(0, victim.health - user.strength);
      }
    } finally {
      user.victim = undefined;
    }
  });

  ai.addAction("heal", function* ({ user }) {
    while (user.health < user.fullHealth) {
      const gain = (user.fullHealth * (yield)) / SECONDS_TO_HEAL;
      // A blow may have felled it earlier in this very tick.
      user.health = user.health > 0 ? Math.min(user.fullHealth, user.health + gain) : 0;
    }
  });

  return ai;
}

export function advance(ai: Reasoner<Fighter>, dt: number): void {
  for (const fighter of fighters) {
    if (fighter.agent && fighter.health === 0) {
      fighter.agent.destroy();
      fighter.agent = undefined;
      fighter.downFor = SECONDS_DOWN;
    } else if (!fighter.agent && (fighter.downFor -= dt) <= 0) {
      Object.assign(fighter, fighter.home, { health: fighter.fullHealth });
      fighter.agent = ai.createAgent(fighter.name, fighter);
    }
    fighter.agent?.board.set("health", fighter.health / fighter.fullHealth);
  }
  ai.tick(dt);
}
