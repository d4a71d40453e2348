import type {ComponentChildren, VNode} from "preact";
import {Button, LinkButton, Menu, Section} from "../controls";
import {linkToOption, linkToSubject, show} from "./address";
import {AddConsideration, Considerations} from "./Considerations";
import {change, copyOf, definitions, inside, itemsAt} from "./documents";
import {defaultBehavior, inheritedKey, ownValue, placesOf, sourceOf, valueOf, type Element} from "./elements";
import {Form, KeyControl, KeyField, Origin} from "./Form";
import {AddGate, Gates} from "./Gates";
import {Heading} from "./Heading";
import {focusItem, textEntry} from "./lists";
import {problemWithOptionName} from "./names";
import {nodeEntries, NodeEditor} from "./NodeEditor";
import {copyingEntries, removalEntries} from "./options";
import {relativesOf, renameOption} from "./references";

interface PartProps {
    option: Element;
    /** The key that holds it. */
    name: string;
    title: string;
    hint: string;
    actions?: ComponentChildren;
    children: ComponentChildren;
}

/** A key that is inherited whole is only shown, until the designer gives the option a copy of it. */
function Part({option, name, title, hint, actions, children}: PartProps): VNode {
    const layer = ownValue(option, name) === undefined ? inheritedKey(option, name) : undefined;
    const override = (): void => change(`Override ${name} of ${option.name}`,
        (edits) => layer && option.write(edits, name, copyOf(layer.address)));
    return (
        <Section title={title} hint={<><Origin element={option} name={name}/> {!layer && hint}</>} actions={layer ? (
            <>
                <LinkButton kind="quiet" href={linkToOption(layer.profile, option.name)}>
                    Edit in {layer.profile}
                </LinkButton>
                <Button onClick={override}>Override</Button>
            </>
        ) : actions}>
            <fieldset class="part" disabled={layer !== undefined}>{children}</fieldset>
        </Section>
    );
}

function Behavior({option}: {option: Element}): VNode {
    const source = sourceOf(option, "behavior");
    const name = defaultBehavior(option);
    const entries = () => nodeEntries((node, kind) => {
        change(`Give ${option.name} a ${kind}`, (edits) => option.write(edits, "behavior", node));
        if (option.own) {
            focusItem(inside(option.own, "behavior"));
        }
    });
    return (
        <Part option={option} name="behavior" title="Behavior" hint="What it runs when it wins."
            actions={!source && <Menu icon="add" entries={entries}>Give it a behavior</Menu>}>
            {source ? <NodeEditor address={source} isOptional/> : (
                <p class="card no-items">
                    {definitions("trees").has(name)
                        ? <>It runs the tree <a href={linkToSubject({section: "trees", name})}><bdi>{name}</bdi></a>.</>
                        : <>It runs the game's action <code>{name}</code>.</>}
                </p>
            )}
        </Part>
    );
}

function Scoring({option}: {option: Element}): VNode {
    const [gates, members] = ["require", "considerations"].map((key) => {
        const list = sourceOf(option, key);
        return list ? itemsAt(list) : [];
    });
    return (
        <>
            <Part option={option} name="require" title="Gates" actions={<AddGate option={option}/>}
                hint="All must pass, or it is ruled out. With no bounds, any value but 0 passes.">
                <Gates gates={gates}/>
            </Part>
            <Part option={option} name="considerations" title="Considerations" hint="Each scores an input from 0 to 1."
                actions={<AddConsideration owner={option} isUrged={members.length === 0}/>}>
                <ul class="card items">
                    <Considerations members={members} combine={valueOf(option, "combine")} option={option.name}/>
                    {members.length === 0 && (
                        <li class="no-items">With none, it always scores its weight, which suits a last resort.</li>
                    )}
                </ul>
            </Part>
            {members.length > 1 && (
                <p class="row score-rule">
                    Its score is its weight times the <KeyControl element={option} name="combine"/> of these.
                    <Origin element={option} name="combine"/>
                </p>
            )}
        </>
    );
}

const LEADING_KEYS = ["weight", "rank", "blueprint"];

export function OptionPage({profile, option}: {profile: string; option: Element}): VNode {
    const address = placesOf(option).toReversed()[0];
    const rename = (to: string): void => {
        change(`Rename ${option.name} to ${to}`, (edits) => renameOption(edits, option, to));
        show({section: "profiles", name: profile, option: to}, true);
    };
    return (
        <>
            <Heading name={option.name} address={address} onRename={rename}
                above={<>Option of <a href={linkToSubject({section: "profiles", name: profile})}>{profile}</a></>}
                problemWith={(text) => problemWithOptionName(text, relativesOf(option).map(([holder]) => holder))}
                entries={() =>
                    [...copyingEntries(profile, option), textEntry(address), "", ...removalEntries(option)]}/>
            <div key={`${profile} ${option.name}`}>
                <div class="card form">
                    {LEADING_KEYS.map((key) => <KeyField element={option} name={key}/>)}
                </div>
                <Scoring option={option}/>
                <Behavior option={option}/>
                <Section title="Settings" hint="How it holds on, rests, and shares things with other agents.">
                    <div class="card">
                        <Form folded element={option}
                            except={[...LEADING_KEYS, "name", "behavior", "require", "considerations", "combine"]}/>
                    </div>
                </Section>
            </div>
        </>
    );
}
