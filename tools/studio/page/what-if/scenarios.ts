// Turning a world into the text of a scenario, and a scenario's step into a world.

import {findCandidate} from "../../../report/page/decision.js";
import type {Candidate, ModelOption, Profile} from "../../../report/page/types.js";
import {set} from "../json/edit";
import {isObject, parse, sameJson, type Json} from "../json/parse";
import type {Played, PlayedTick, State, StateContext} from "../protocol";
import {ownerOf} from "./inputs";
import {contextsIn, isEmptyContext, worldOfState} from "./state";
import {own, type Move, type Values, type World} from "./world";

/** A scenario's text, and the index of the step that the designer is looking at. */
export interface ScenarioAt {
    text: string;
    step: number;
}

export const nameOf = (path: string): string => path.replace(/^.*\/|\.json$/g, "");

const objectIn = (json: Json | undefined): Record<string, Json> => (isObject(json) ? json as Record<string, Json> : {});

const mapValues = <T, U>(record: Record<string, T>, change: (value: T, name: string) => U): Record<string, U> =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

const without = <T>(record: Record<string, T>, test: (value: T, name: string) => boolean): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([name, value]) => !test(value, name)));

/** As much as can be read. The library words the faults. */
export function readScenario(text: string): {profile: Json | undefined; steps: Record<string, Json>[]} {
    const {profile, steps} = objectIn(parse(text)?.json);
    return {profile, steps: Array.isArray(steps) ? steps.map(objectIn) : []};
}

/** What holds in a step, which includes what earlier steps have set. */
export function worldOfStep({text, step}: ScenarioAt): World {
    const inForce = (key: string): Record<string, Json> =>
        readScenario(text).steps.slice(0, step + 1).reduce((all, each) => ({...all, ...objectIn(each[key])}), {});
    const values = (json: Json): Values => without(objectIn(json), (value) => value === null) as Values;
    return {
        agent: values(inForce("agent")),
        contexts: mapValues(inForce("contexts"), (list) => mapValues(objectIn(list), values)),
    };
}

/** The played ticks of each step. A long scenario's later steps have none. */
export function ticksBySteps(text: string, {ticks}: Played): PlayedTick[][] {
    let end = 0;
    return readScenario(text).steps.map((step) =>
        ticks.slice(end, end += typeof step.ticks === "number" ? step.ticks : 1));
}

function setInStep({text, step}: ScenarioAt, path: string[], value: Json): ScenarioAt {
    return {text: set(text, ["steps", step, ...path], value), step};
}

/** Writes what has moved into the step, and leaves the rest of the text as it is. */
export function withMoves(scenario: ScenarioAt, world: World, moves: Move[]): ScenarioAt {
    return moves.reduce((edited, {context, key = ""}) => (context
        ? setInStep(edited, ["contexts", context[0]], own(world.contexts, context[0]) ?? {})
        : setInStep(edited, ["agent", key], own(world.agent, key) ?? null)), scenario);
}

export const expecting = (scenario: ScenarioAt, label: string | null): string =>
    setInStep(scenario, ["expect"], label).text;

interface Step {
    description?: string;
    dt?: number;
    agent: Record<string, Json>;
    contexts: World["contexts"];
}

/** A scenario whose last step is the one to look at. Each context has a line of its own. */
export function newScenario(profile: string, steps: Step[]): ScenarioAt {
    const write = (json: unknown, indent: string): string => {
        const entries = Object.entries(json as object).filter(([, value]) => value !== undefined);
        const isSpread = Array.isArray(json) ? json.some(isObject) : entries.some(([, value]) => isObject(value))
            || indent === "";
        const items = entries.map(([key, value]) => (Array.isArray(json) ? "" : `${JSON.stringify(key)}: `)
            + (typeof value === "object" && value !== null ? write(value, `${indent}  `) : JSON.stringify(value)));
        const [open, close] = Array.isArray(json) ? "[]" : "{}";
        return isSpread ? `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`
            : open + items.join(", ") + close;
    };
    return {text: `${write({profile, steps}, "")}\n`, step: steps.length - 1};
}

/** Verdicts that come from the agent's past or from other agents, neither of which a scenario has. */
const UNAVAILABLE = ["illegal", "claimed", "refused", "cooldown", "failure_cooldown"];

/** A recorded decision, with any moves made in its world. */
interface Recorded {
    profile: Profile;
    state: State;
    world: World;
    candidates: Candidate[];
}

/** One option's view of a context. */
type Use = [option: string, context: StateContext];

/** In a scenario, options with one blueprint and equal args have one list of contexts. */
function sharingGroups(options: ModelOption[]): ModelOption[][] {
    const groups = options.map((option) =>
        options.filter(({blueprint, args}) => blueprint === option.blueprint && sameJson(args, option.args)));
    return groups.filter((group, index) => group[0] === options[index]);
}

/** Those of a world's contexts whose uses pass the test. Where sharers' values differ, the winner's count. */
function contextsWhere({profile, state, world}: Omit<Recorded, "candidates">, winner: string | undefined,
    test: (uses: Use[]) => boolean): World["contexts"] {
    const recorded = contextsIn(state);
    const ownerName = (option: ModelOption): string => ownerOf(option, world) ?? "";
    const groups = sharingGroups(profile.options).filter(([first]) => own(world.contexts, ownerName(first)));
    return Object.fromEntries(groups.map((group) => {
        const lists = [...group, ...group.filter(({name}) => name === winner)]
            .map((option) => own(world.contexts, ownerName(option)) ?? {});
        const usesOf = (name: string): Use[] => group.flatMap((option) => {
            const context = recorded.get(ownerName(option))?.get(name);
            return context ? [[option.name, context] satisfies Use] : [];
        });
        const names = lists.flatMap(Object.keys).filter((name) => test(usesOf(name)));
        return [ownerName(group[0]), Object.fromEntries(names.map((name) =>
            [name, Object.fromEntries(lists.flatMap((list) => Object.entries(own(list, name) ?? {})))]))];
    }));
}

/** A scenario lacks the contexts that `best()` looked into, so a gate that it shut would open. */
const foundNothing = (inputs: State["inputs"] = {}): boolean =>
    Object.entries(inputs).some(([name, value]) => name.startsWith("best(") && value === 0);

/**
 * The contexts that the agent could have. One that any of its options could not have is left out, unless
 * it won. A blueprint with no producer would keep its empty context, so it is given none.
 */
function availableContexts(recorded: Recorded): World["contexts"] {
    const {profile: {options}, state, candidates} = recorded;
    const verdictOf = ([option, {id}]: Use): string => findCandidate({candidates}, [option, id, ""])?.[3] ?? "illegal";
    const isAvailable = (use: Use): boolean => !use[1].kept && !UNAVAILABLE.includes(verdictOf(use))
        && !(verdictOf(use) === "gated" && foundNothing({...state.inputs, ...use[1].inputs}));
    const stays = (uses: Use[]): boolean =>
        uses.every(isAvailable) || uses.some((use) => isAvailable(use) && verdictOf(use) === "won");
    const emptied = Object.entries(state.contexts).filter(([blueprint, [context]]) => context && isEmptyContext(context)
        && !stays(options.filter((option) => option.blueprint === blueprint).map(({name}) => [name, context])));
    return {
        ...Object.fromEntries(emptied.map(([blueprint]) => [blueprint, {}])),
        ...contextsWhere(recorded, candidates.find(([, , , verdict]) => verdict === "won")?.[0], stays),
    };
}

/** What runs, or what has just succeeded if it won again, which its bonus may have been needed for. */
function currentIn({state: {running, succeeded}, candidates}: Recorded): [option?: string, id?: string, ...unknown[]] {
    const hasWon = succeeded && findCandidate({candidates}, [...succeeded, ""])?.[3] === "won";
    return running ?? (hasWon ? succeeded : []);
}

/**
 * A recorded decision as a scenario, as nearly as one can say it. Contexts that the agent could not have
 * are left out. If something was running, a first step starts it, so that it has its bonus. That step has
 * the state `start`, in which it won.
 */
export function scenarioOfDecision(recorded: Recorded, start: State): ScenarioAt {
    const {profile, world: {agent}} = recorded;
    const contexts = availableContexts(recorded);
    const [running, runningId] = currentIn(recorded);
    if (running === undefined) {
        return newScenario(profile.name, [{agent, contexts}]);
    }
    const first = worldOfState(start);
    const alone = contextsWhere({profile, state: start, world: first}, running,
        (uses) => uses.some(([option, {id}]) => option === running && id === runningId));
    return newScenario(profile.name, [
        {description: `Starts ${running}, as the agent had.`, dt: 0, agent: first.agent, contexts: alone},
        {
            dt: profile.interval,
            agent: {...mapValues(first.agent, () => null), ...agent},
            contexts: {...mapValues(alone, () => ({})), ...contexts},
        },
    ]);
}
