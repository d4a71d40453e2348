// Which keys of a world a profile reads, and over what range each is worth moving.

import {named, readingsOf} from "../../../report/page/model.js";
import type {Model, ModelOption, Profile} from "../../../report/page/types.js";
import {roundStep, roundTo} from "../controls/numbers";
import {ENDLESS, own, type Value, type Values, type World} from "./world";

export interface Input {
    /** As the model writes it, such as "agent.health". */
    name: string;
    key: string;
    /** An input from the game may be given on the agent or in a context. */
    home: "agent" | "context" | "game";
    /** The ends of its ranges, and the bounds of its gates. A gate with no bounds counts as one at 1. */
    bounds: number[];
    /** A value that is of the right type, and lets an option through. */
    typical: Value;
}

/** A place for an input that a formula takes a distance from, or the word that it compares it with. */
function typicalIn(formula: string, name: string): Value | undefined {
    const places = [...formula.matchAll(/\bdistance\(([^)]*)\)/g)].flatMap(([, pair]) => pair.split(","));
    return places.some((each) => each.trim() === name) ? [0, 0, 0]
        : [...formula.matchAll(/([\w.]+) *[=!]= *'([^']*)'/g)].find(([, compared]) => compared === name)?.[2];
}

/** The inputs behind a name, which may be that of a formula. */
function inputsBehind(model: Model, name: string): Input[] {
    const formula = named(model.inputs, name);
    if (formula?.input.startsWith("=")) {
        return formula.operands.flatMap((operand) => inputsBehind(model, operand))
            .map((input) => ({...input, typical: typicalIn(formula.input, input.name) ?? input.typical}));
    }
    const [, home = "game", key] = /^(?:(agent|context)\.)?(.*)$/s.exec(name) ?? [];
    const isWorkedOut = home === "game" && /[.(=]/.test(key);
    return isWorkedOut ? [] : [{name, key, home: home as Input["home"], bounds: [], typical: 1}];
}

function inputsOfOption(model: Model, option: ModelOption): Input[] {
    const read = readingsOf(model, option).filter(({input}) => input !== "").flatMap(({input, gate, consideration}) => {
        const least = gate?.at_least ?? gate?.at_most ?? 1;
        const bounds = consideration?.range ?? [least, gate?.at_most ?? least];
        return inputsBehind(model, input).map((each) =>
            (each.name === input ? {...each, bounds, typical: (bounds[0] + bounds[1]) / 2} : each));
    });
    const terms = [option.weight, option.rank, option.claim_key].filter((term) => typeof term === "string");
    return [...read, ...terms.flatMap((term) => inputsBehind(model, term))]
        .filter(({home, key}) => home !== "context" || own(option.args, key) === undefined);
}

/** What these options read, each input once. */
export function inputsOf(model: Model, options: ModelOption[]): Input[] {
    const inputs = new Map<string, Input>();
    for (const input of options.flatMap((option) => inputsOfOption(model, option))) {
        const known = inputs.get(input.name);
        const typical = known && known.typical !== 1 ? known.typical : input.typical;
        inputs.set(input.name, {...input, typical, bounds: [...known?.bounds ?? [], ...input.bounds]});
    }
    return [...inputs.values()];
}

/** The key of a world's `contexts` that gives an option its contexts, if it has a blueprint. */
export function ownerOf(option: ModelOption, world: World): string | null {
    return option.blueprint !== null && own(world.contexts, option.name) ? option.name : option.blueprint;
}

export const isOfContext = ({home, key}: Input, world: World): boolean =>
    home === "context" || (home === "game" && own(world.agent, key) === undefined);

export function agentInputs(model: Model, {options}: Profile, world: World): Input[] {
    const lone = inputsOf(model, options.filter((option) => !own(world.contexts, ownerOf(option, world) ?? "")));
    return inputsOf(model, options).filter((input) =>
        !isOfContext(input, world) || (input.home === "game" && lone.some(({name}) => name === input.name)));
}

export const typicalValues = (inputs: Input[]): Values =>
    Object.fromEntries(inputs.map(({key, typical}) => [key, typical]));

/** A world to start from, with one context for each option that reads any, and typical values. */
export function blankWorld(model: Model, profile: Profile): World {
    const none = {agent: {}, contexts: {}};
    const owner = ({name, blueprint, args}: ModelOption): string | null =>
        (args && blueprint !== null ? name : blueprint);
    const owners = new Set(profile.options.map(owner).filter((name) => name !== null));
    const contexts = Object.fromEntries([...owners].flatMap((name) => {
        const inputs = inputsOf(model, profile.options.filter((option) => owner(option) === name));
        const values = typicalValues(inputs.filter((input) => isOfContext(input, none)));
        return Object.keys(values).length > 0 ? [[name, {A: values}]] : [];
    }));
    return {agent: typicalValues(agentInputs(model, profile, {agent: {}, contexts})), contexts};
}

/** A slider's scale, which takes in the input's bounds with room to pass them, and these values. */
export function scaleOf({bounds}: Input, values: (Value | undefined)[]): {min: number; max: number; step: number} {
    const numbers = values.filter((value): value is number => typeof value === "number" && Math.abs(value) < ENDLESS);
    const reach = (way: number): number => {
        const bound = Math.max(0, ...bounds.map((each) => way * each));
        const room = bounds.length === 0 ? 2 : 1;
        return Math.max(bound > 1 ? 1.2 * bound : bound, ...numbers.map((each) => way * each * room));
    };
    const [below, above] = [reach(-1), reach(1) || (reach(-1) > 0 ? 0 : 1)];
    const round = roundStep((below + above) / 5);
    const step = roundStep((below + above) / 50);
    const outwards = (size: number): number => roundTo(Math.ceil(size / round - 1e-9) * round, step);
    return {min: -outwards(below), max: outwards(above), step};
}
