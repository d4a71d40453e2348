import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {colourOf} from "../../../report/page/model.js";
import {Button, Chip, Menu, Section, Slider, type MenuEntry} from "../controls";
import {roundStep} from "../controls/numbers";
import {linkToOption, linkToSubject, nameAt} from "./address";
import {change, definitions, itemsAt, jsonAt, type Address} from "./documents";
import {lineageOf, optionsOf, parentsOf, profileElement, sourceOf, textIn, valueOf, type Element} from "./elements";
import {faultClass} from "./faults";
import {Form, KeyControl} from "./Form";
import {DefinitionHeading, Users} from "./Heading";
import {itemAttributes, ItemMenu} from "./lists";
import {askForName} from "./NameDialog";
import {copyingEntries, pasteOptionEntry, removalEntries} from "./options";
import {shapeInside} from "./schema";

function reasonsOf(option: Element): string {
    const namesIn = (key: string): string => {
        const list = sourceOf(option, key);
        return (list ? itemsAt(list) : []).map((item) => textIn(jsonAt(item)) ?? nameAt(item)).join(", ");
    };
    const gates = namesIn("require");
    return (namesIn("considerations") || "Scores its weight") + (gates && ` · needs ${gates}`);
}

/** A formula has no place on a slider. */
function plainWeight(option: Element): number | null {
    const weight = valueOf(option, "weight") ?? shapeInside(option.shape, "weight").default;
    return typeof weight === "number" ? weight : null;
}

/** A drag is one step, and keeps the scale and the option that it began with. */
function WeightSlider({option, weight, most}: {option: Element; weight: number; most: number}): VNode {
    const [drag, setDrag] = useState<{option: Element; most: number} | null>(null);
    const held = drag ?? {option, most};
    const write = (next: number): void => change(`Change weight of ${option.name}`,
        (edits) => held.option.write(edits, "weight", next), drag ?? undefined);
    return (
        <span class="weight-slider" onPointerDown={() => setDrag({option, most})}
            onLostPointerCapture={() => setDrag(null)} onPointerUp={() => setDrag(null)}>
            <Slider label={`Slide the weight of ${option.name}`} value={weight} min={0} max={held.most}
                step={roundStep(held.most / 100)} colour={colourOf(option.name)} onInput={write}/>
        </span>
    );
}

function OptionRow({profile, option, most}: {profile: string; option: Element; most: number}): VNode {
    const weight = plainWeight(option);
    const {name, own} = option;
    const parent = option.inherited.at(-1)?.profile;
    const copying = (): MenuEntry[] => copyingEntries(profile, option);
    const removal = (): MenuEntry[] => removalEntries(option);
    return (
        <li class={`option-row${faultClass(own)}`} aria-label={name} {...own && itemAttributes(own)}>
            <a href={linkToOption(profile, name)}>
                <span class="row">
                    <Chip option={name}/>
                    {parent !== undefined && (
                        <span class={`tag${own ? " is-override" : ""}`}>{own ? "changes" : "from"} {parent}</span>
                    )}
                </span>
                <small>{reasonsOf(option)}</small>
            </a>
            <span class="option-weight">
                <KeyControl element={option} name="weight" label={`Weight of ${name}`}/>
                {weight !== null && <WeightSlider option={option} weight={weight} most={most}/>}
            </span>
            <KeyControl element={option} name="rank" label={`Rank of ${name}`}/>
            {own ? <ItemMenu address={own} name={name} copying={copying} removal={removal}/> : (
                <Menu kind="quiet" icon="more" title={`Actions for ${name}`}
                    entries={() => [...copying(), "", ...removal()]}/>
            )}
        </li>
    );
}

function Parents({profile}: {profile: Element}): VNode | null {
    const parents = parentsOf(profile.name);
    const others = [...definitions("profiles").keys()].filter((other) => !parents.includes(other)
        && !lineageOf(other).some((layer) => layer.profile === profile.name));
    const write = (next: string[]): void => change(`Change what ${profile.name} extends`, (edits) => {
        profile.write(edits, "extends", next.length > 1 ? next : next.at(0));
        if (next.length === 0 && optionsOf(profile.name).every(({own}) => !own)) {
            profile.write(edits, "options", []);
        }
    });
    return parents.length + others.length === 0 ? null : (
        <div class="row parents">
            {parents.length > 0 && <span class="muted">Extends</span>}
            {parents.map((name) => (
                <span class="parent">
                    <a href={linkToSubject({section: "profiles", name})}><bdi>{name}</bdi></a>
                    <Button kind="quiet" icon="close" title={`Stop extending ${name}`}
                        onClick={() => write(parents.filter((other) => other !== name))}/>
                </span>
            ))}
            {others.length > 0 && (
                <Menu kind="quiet" icon="link"
                    entries={() => others.map((label) => ({label, run: () => write([...parents, label])}))}>
                    Extend another profile
                </Menu>
            )}
        </div>
    );
}

export function ProfilePage({name, address}: {name: string; address: Address}): VNode {
    const profile = profileElement(name, address);
    const options = optionsOf(name);
    const heaviest = Math.max(1, ...options.map((option) => plainWeight(option) ?? 0));
    const most = Math.floor(heaviest / roundStep(heaviest) + 1) * roundStep(heaviest);
    const paste = pasteOptionEntry(name);
    const actions = (
        <>
            {typeof paste === "object" && <Button onClick={paste.run}>{paste.label}</Button>}
            <Button kind={options.length > 0 ? "plain" : "primary"} icon="add"
                onClick={() => askForName({profile: name})}>Add an option</Button>
        </>
    );
    return (
        <>
            <DefinitionHeading section="profiles" name={name} address={address}/>
            <Parents profile={profile}/>
            <Users section="profiles" name={name}/>
            <Section title="Options" hint="Of the highest rank that can run, the best score wins." actions={actions}>
                <ul class="card items">
                    {options.length === 0
                        ? <li class="no-items">It can do nothing yet. Add an option for each thing that it may do.</li>
                        : <li class="option-row is-legend" aria-hidden><span/><span>Weight</span><span>Rank</span></li>}
                    {options.map((option) => <OptionRow key={option.name} profile={name} {...{option, most}}/>)}
                </ul>
            </Section>
            <Section title="How it chooses">
                <div class="card"><Form key={name} element={profile} except={["extends", "options"]}/></div>
            </Section>
        </>
    );
}
