// The first screen: what the model has in it, and what to do next.

import type {ComponentChildren, VNode} from "preact";
import {counted} from "../../../report/page/dom.js";
import {Button, Chip, Icon, Section} from "../controls";
import type {IconName} from "../controls/Icon";
import {linkTo} from "../store/place";
import {faults, isFaulty, loaded, opening, traceStatus} from "../store/session";
import {linkToOption, linkToSubject, show} from "./address";
import {change, definitions, documents, SECTIONS, type Section as SectionName} from "./documents";
import {optionsOf, parentsOf} from "./elements";
import {FaultList} from "./FaultList";
import {askForName} from "./NameDialog";
import {freeName} from "./names";

const EXAMPLE = {
    persistence: 0.2,
    options: [
        {name: "attack", weight: 0.8,
            considerations: [{name: "enemy near", input: "agent.enemy_distance", range: [20, 2]}]},
        {name: "flee",
            considerations: [{name: "hurt", input: "agent.health", range: [60, 10], curve: "deem/quadratic"}]},
        {name: "patrol", weight: 0.2},
    ],
};

function addExample(): void {
    const name = freeName("guard", (other) => definitions("profiles").has(other));
    change("Add the example", (edits) => edits.set({file: opening.model, path: ["profiles", name]}, EXAMPLE));
    show({section: "profiles", name});
}

interface StepProps {
    icon: IconName;
    title: string;
    /** The view that it leads to. */
    view?: string;
    children: ComponentChildren;
}

function Step({icon, title, view, children}: StepProps): VNode {
    const content = <><span class="step-icon"><Icon name={icon}/></span><b>{title}</b><span>{children}</span></>;
    return view ? <a class="card step" href={linkTo({view})}>{content}</a> : <div class="card step">{content}</div>;
}

function Welcome(): VNode {
    return (
        <div class="welcome">
            <h1>Make an agent that decides</h1>
            <p>An agent scores everything that it could do, and does the best. You say how the scores come about.</p>
            <div class="steps">
                <Step icon="add" title="1. List its options">
                    A profile is one kind of agent. Its options are what it may do, such as attack, flee and patrol.
                </Step>
                <Step icon="curve" title="2. Say when each is good">
                    A consideration puts one input, such as health, through a curve that you drag into shape.
                </Step>
                <Step icon="play" title="3. Try it">
                    Under What if, move the inputs and see which option wins. You need no game for that.
                </Step>
            </div>
            <div class="row">
                <Button kind="primary" icon="add" onClick={() => askForName({section: "profiles"})}>
                    Add a profile
                </Button>
                <Button onClick={addExample}>Start from an example</Button>
            </div>
        </div>
    );
}

function NextSteps(): VNode {
    return traceStatus.value ? (
        <div class="steps">
            <Step icon="live" title="Watch" view="live">Follow an agent, and see why it does what it does.</Step>
            <Step icon="curve" title="Drag a curve" view="curves">
                Shape it over the inputs that it met, and see at once which decisions change.
            </Step>
            <Step icon="flag" title="Or teach it" view="teach">
                Mark what it should have done, and let deem find the edit.
            </Step>
        </div>
    ) : (
        <div class="steps">
            <Step icon="curve" title="Drag a curve" view="curves">Shape how an input turns into a score.</Step>
            <Step icon="play" title="Try it" view="what-if">Move the inputs, and see which option wins.</Step>
            <Step icon="live" title="Bring a playtest" view="live">
                Open the studio with a trace of your game, to see what each edit would change.
            </Step>
        </div>
    );
}

function ProfileCard({name}: {name: string}): VNode {
    const [options, parents] = [optionsOf(name), parentsOf(name)];
    return (
        <div class="card profile-card">
            <h3>
                <a href={linkToSubject({section: "profiles", name})}><bdi>{name}</bdi></a>
                <small>
                    {counted(options.length, "option")}{parents.length > 0 && `, extends ${parents.join(", ")}`}
                </small>
            </h3>
            <div class="row">
                {options.map((option) => <a href={linkToOption(name, option.name)}><Chip option={option.name}/></a>)}
            </div>
        </div>
    );
}

function GameNames(): VNode | null {
    const lists = Object.entries(loaded.value?.names ?? {}).filter(([, names]) => names.length > 0);
    return lists.length === 0 ? null : (
        <Section title="What the game must register" hint="The model uses these names, and does not define them.">
            <dl class="card game-names">
                {lists.map(([kind, names]) => (
                    <><dt>{kind}</dt><dd class="row">{names.map((name) => <code>{name}</code>)}</dd></>
                ))}
            </dl>
        </Section>
    );
}

export function Overview(): VNode {
    const trace = traceStatus.value;
    if ((Object.keys(SECTIONS) as SectionName[]).every((section) => definitions(section).size === 0)) {
        return <><FaultList faults={faults.value}/><Welcome/></>;
    }
    return (
        <>
            <h1><bdi>{opening.model}</bdi></h1>
            <p class="muted">
                {counted(documents.value.length, "file")}
                {trace && `, with ${counted(trace.decisions, "decision")} from ${trace.path.split(/[\\/]/).at(-1)}`}
                . Nothing is written until you save, and a running game then follows.
            </p>
            <NextSteps/>
            {faults.value.length > 0 && (
                <Section title={isFaulty.value ? "Faults" : "Warnings"}><FaultList faults={faults.value}/></Section>
            )}
            <Section title="Profiles" hint="Each is one kind of agent, with what it may do." actions={
                <Button icon="add" onClick={() => askForName({section: "profiles"})}>Add a profile</Button>
            }>
                <div class="profile-cards">
                    {[...definitions("profiles").keys()].map((name) => <ProfileCard key={name} name={name}/>)}
                </div>
            </Section>
            <GameNames/>
        </>
    );
}
