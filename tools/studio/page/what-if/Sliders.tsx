// A slider for each input that the profile reads: the agent's, and then those of each context.

import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {clamp, figure} from "../../../report/page/dom.js";
import type {Model, ModelOption, Profile} from "../../../report/page/types.js";
import {Button, Chip, Menu, Slider, TextField} from "../controls";
import {stepped} from "../controls/numbers";
import {agentInputs, inputsOf, isOfContext, ownerOf, scaleOf, typicalValues, type Input} from "./inputs";
import type {Moves} from "./useMoves";
import {isSameSpot, own, readValue, valueText, type Move, type Values, type World} from "./world";

export interface Bench {
    model: Model;
    profile: Profile;
    /** Before the moves, and after. */
    start: World;
    world: World;
    moves: Moves;
}

const valuesAt = ({agent, contexts}: World, context: Move["context"]): Values | undefined =>
    (context ? own(own(contexts, context[0]), context[1]) : agent);

function Row({bench, input, context}: {bench: Bench; input: Input; context?: Move["context"]}): VNode {
    const spot = {context, key: input.key};
    const [start, value] = [bench.start, bench.world].map((world) => own(valuesAt(world, context), input.key));
    const label = context ? `${input.name} of ${context[0]}(${context[1]})` : input.name;
    const move = (to: Move["to"]): void => bench.moves.add({...spot, to});
    const isMoved = bench.moves.list.some((each) => isSameSpot(each, spot));
    // A typed value may widen the scale. A dragged one must not, or the slider would run from the pointer.
    const [typed, setTyped] = useState(value);
    const scale = scaleOf(input, [start, typed]);
    const hasSlider = typeof (value ?? input.typical) === "number";
    return (
        <div class={`input-row${isMoved ? " is-moved" : ""}${hasSlider ? "" : " is-text"}`}>
            <bdi title={input.name}>{input.key}</bdi>
            {hasSlider && (
                <Slider label={label} {...scale} value={clamp(Number(value ?? scale.min), scale.min, scale.max)}
                    colour={isMoved ? undefined : "var(--faint)"} onInput={move}/>
            )}
            <TextField label={`Value of ${label}`} value={valueText(value, (number) => figure(number, isMoved ? 7 : 4))}
                placeholder="missing"
                onStep={typeof value === "number" ? (steps) => move(stepped(value, steps, scale.step)) : undefined}
                onCommit={(text) => {
                    setTyped(readValue(text) ?? undefined);
                    move(readValue(text));
                }}/>
            <Button kind="quiet" icon="reset" disabled={!isMoved} onClick={() => bench.moves.reset(spot)}
                title={`Put ${label} back to ${valueText(start, figure) || "missing"}`}/>
        </div>
    );
}

interface Owner {
    name: string;
    options: ModelOption[];
    inputs: Input[];
}

function ownersOf({model, profile, world}: Bench): Owner[] {
    const names = new Set(profile.options.map((option) => ownerOf(option, world)).filter((name) => name !== null));
    return [...names].map((name) => {
        const options = profile.options.filter((option) => ownerOf(option, world) === name);
        return {name, options, inputs: inputsOf(model, options).filter((input) => isOfContext(input, world))};
    });
}

const isLabelOf = ({options}: Owner, context: string, label: string): boolean =>
    options.some(({name}) => label === `${name}(${context})`);

/** The context of the candidate with this label. */
export function contextOfLabel(bench: Bench, label: string): Move["context"] {
    return ownersOf(bench).flatMap((owner) => Object.keys(own(bench.world.contexts, owner.name) ?? {})
        .filter((name) => isLabelOf(owner, name, label)).map((name): [string, string] => [owner.name, name])).at(0);
}

interface ContextProps {
    bench: Bench;
    owner: Owner;
    name: string;
    /** It is open until the designer folds it. */
    isLeading: boolean;
    isRemovable: boolean;
}

function Context({bench, owner, name, isLeading, isRemovable}: ContextProps): VNode {
    const context: [string, string] = [owner.name, name];
    const isMoved = bench.moves.list.some((move) => isSameSpot({context: move.context}, {context}));
    const [isToggled, setToggled] = useState<boolean | null>(null);
    const isOpen = isToggled ?? (isLeading || isMoved);
    const toggle = (event: MouseEvent): void => {
        event.preventDefault();
        setToggled(!isOpen);
    };
    return (
        <details class="input-group" open={isOpen} onFocusIn={() => setToggled(isOpen)}>
            <summary onClick={toggle}>
                <Chip option={owner.options[0].name}>{owner.name}({name})</Chip>
                {isMoved && <small>moved</small>}
            </summary>
            {isOpen && owner.inputs.map((input) => (
                <Row key={input.name} bench={bench} input={input} context={context}/>
            ))}
            {isOpen && isRemovable && (
                <Button kind="quiet" icon="remove" onClick={() => bench.moves.add({context, to: null})}>
                    Remove this context
                </Button>
            )}
        </details>
    );
}

function AddContext({bench, owners}: {bench: Bench; owners: Owner[]}): VNode {
    const add = ({name: owner, inputs}: Owner): void => {
        const taken = own(bench.world.contexts, owner);
        let number = 0;
        const name = (): string => (number < 26 ? String.fromCharCode(65 + number) : String(number));
        while (own(taken, name())) {
            number++;
        }
        bench.moves.add({context: [owner, name()], to: typicalValues(inputs)});
    };
    return (
        <Menu icon="add" entries={() => owners.map((owner) => ({label: owner.name, run: () => add(owner)}))}>
            Add a context
        </Menu>
    );
}

interface Props {
    bench: Bench;
    /** The labels of the candidates before any move, best first. Contexts are listed in that order. */
    order: string[];
    /** Whether contexts can be added and removed. */
    isOpenEnded: boolean;
}

export function Sliders({bench, order, isOpenEnded}: Props): VNode {
    const owners = ownersOf(bench);
    const contexts = owners.filter(({inputs}) => inputs.length > 0 || isOpenEnded).flatMap((owner) =>
        Object.keys(own(bench.world.contexts, owner.name) ?? {}).map((name) => {
            const rank = order.findIndex((label) => isLabelOf(owner, name, label));
            return {owner, name, rank: rank < 0 ? order.length : rank};
        })).sort((a, b) => a.rank - b.rank);
    const ofAgent = agentInputs(bench.model, bench.profile, bench.world);
    return (
        <section class="card sliders" aria-label="Inputs">
            <h4>The agent</h4>
            {ofAgent.map((input) => <Row key={input.name} bench={bench} input={input}/>)}
            {ofAgent.length === 0 && <p class="muted">This profile reads nothing of the agent.</p>}
            {(contexts.length > 0 || (isOpenEnded && owners.length > 0)) && <h4>Contexts</h4>}
            {contexts.map(({owner, name}, index) => (
                <Context key={JSON.stringify([owner.name, name])} bench={bench} owner={owner} name={name}
                    isLeading={index < 2} isRemovable={isOpenEnded}/>
            ))}
            {isOpenEnded && owners.length > 0 && <AddContext bench={bench} owners={owners}/>}
        </section>
    );
}
