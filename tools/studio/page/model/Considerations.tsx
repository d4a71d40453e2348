// The items of a list of considerations: one written in place, a group, or the name of a shared one.

import type {ComponentChildren, VNode} from "preact";
import {useState} from "preact/hooks";
import {Button, Menu, Select, type MenuEntry} from "../controls";
import {curveAt, linkToCurve, STOCK_CURVES} from "../curves/targets";
import {Thumbnail} from "../curves/Thumbnail";
import {isObject, type Json} from "../json/parse";
import {linkToSubject, nameAt} from "./address";
import {change, commentAt, copyOf, definitions, inside, itemsAt, jsonAt, objectAt, type Address} from "./documents";
import {elementAt, isGroup, ownValue, rangeAt, textIn, type Element} from "./elements";
import {faultClass} from "./faults";
import {Form, KeyControl} from "./Form";
import {itemAttributes, ItemMenu, listOf, pasteEntry} from "./lists";
import {askForName} from "./NameDialog";
import {firstInput} from "./nodes";

function CurveLink({address, option}: {address: Address; option: string | null}): VNode {
    return (
        <a class="curve-link" href={linkToCurve(address)} title="Shape this curve"
            aria-label={`Shape the curve of ${nameAt(address)}`}>
            <Thumbnail curve={curveAt(address).curve} range={rangeAt(address)} option={option}/>
        </a>
    );
}

function CurveChoice({element}: {element: Element}): VNode {
    const curve = ownValue(element, "curve");
    // No curve's name has a space at its start.
    const inPlace = isObject(curve) ? [[" own", `its own ${textIn(curve.type) ?? "curve"}`] as const] : [];
    return (
        <Select label="Curve" value={inPlace.length > 0 ? " own" : textIn(curve) ?? ""}
            choices={[["", "straight"], ...inPlace, ...definitions("curves").keys(), ...STOCK_CURVES.keys()]}
            onChange={(name) => change(`Change the curve of ${element.name}`,
                (edits) => element.write(edits, "curve", textIn(name)))}/>
    );
}

function summaryOf(address: Address): string {
    return isGroup(address) ? `${textIn(objectAt(address).combine) ?? "product"} of ${
        itemsAt(inside(address, "considerations")).map((item) => textIn(jsonAt(item)) ?? nameAt(item)).join(", ")}`
        : `${textIn(objectAt(address).input) ?? ""}, from ${rangeAt(address).join(" to ")}`;
}

interface MemberProps {
    address: Address;
    /** Of the list that holds it. */
    combine?: Json;
    /** Gives the curves their colour. */
    option: string | null;
}

function Shared({address, name, option}: MemberProps & {name: string}): VNode {
    const definition = definitions("considerations").get(name);
    const entries = (): MenuEntry[] => [definition !== undefined && {
        label: "Make its own copy", hint: "So that it can be tuned apart from the others",
        run: () => change(`Copy ${name} into place`, (edits) => {
            edits.replace(address, copyOf(definition));
            edits.set(inside(address, "name"), nameAt(definition));
        }),
    }];
    return (
        <li class={`item member${faultClass(address)}`} aria-label={name} {...itemAttributes(address)}>
            {definition ? <CurveLink address={definition} option={option}/> : <span class="curve-link"/>}
            <div>
                <div class="item-line">
                    <a class="member-name" href={linkToSubject({section: "considerations", name})}><bdi>{name}</bdi></a>
                    <span class="tag">shared</span>
                    <span class="item-tools"><ItemMenu address={address} name={name} entries={entries}/></span>
                </div>
                <p class="member-summary">{definition ? summaryOf(definition) : "No consideration has this name."}</p>
            </div>
        </li>
    );
}

function Key({element, name, children}: {element: Element; name: string; children: ComponentChildren}): VNode {
    return <span class="item-key">{children}<KeyControl element={element} name={name}/></span>;
}

function actionsOf(address: Address, name: string): MenuEntry[] {
    return [
        {label: "Share it…", hint: "Name it, so that other options can use it too",
            run: () => askForName({section: "considerations", from: address})},
        {label: "Put it in a group", hint: "To combine it with others in another way",
            run: () => change(`Group ${name}`, (edits) =>
                edits.replace(address, {combine: "mean", considerations: [copyOf(address)]}))},
    ];
}

/** A consideration or a group, in a list or as a definition. */
export function Member({address, combine, option}: MemberProps): VNode {
    const [isOpen, setOpen] = useState(false);
    const element = elementAt(address, nameAt(address));
    const [isListed, hasMembers] = [address.path.length > 2, isGroup(address)];
    const isWeighed = combine === "mean" || combine === "sum" || ownValue(element, "weight") !== undefined;
    const comment = isListed && commentAt(address);
    return (
        <li class={`item member${hasMembers ? "" : faultClass(address)}`} aria-label={element.name}
            {...itemAttributes(address)}>
            <CurveLink address={address} option={option}/>
            <div>
                <div class="item-line">
                    <KeyControl element={element} name="name" class="is-bare member-name"
                        placeholder={isListed ? `Unnamed ${hasMembers ? "group" : "consideration"}` : element.name}/>
                    <span class="item-tools">
                        <Button kind="quiet" icon="settings" title={`Settings of ${element.name}`} pressed={isOpen}
                            onClick={() => setOpen(!isOpen)}/>
                        {isListed && <ItemMenu address={address} name={element.name}
                            entries={() => actionsOf(address, element.name)}/>}
                    </span>
                </div>
                <div class="item-line">
                    {hasMembers ? <Key element={element} name="combine">combine by</Key> : (
                        <>
                            <KeyControl element={element} name="input" class="is-input"/>
                            <Key element={element} name="range">from</Key>
                        </>
                    )}
                    <span class="item-key">curve<CurveChoice element={element}/></span>
                    {isWeighed && <Key element={element} name="weight">weight</Key>}
                </div>
                {comment && <p class="comment">{comment}</p>}
                {isOpen && (
                    <div class="inset">
                        <Form element={element} except={["name", "input", "range", "curve", "combine", "considerations",
                            ...isWeighed ? ["weight"] : []]}/>
                    </div>
                )}
            </div>
            {hasMembers && (
                <ul class="items group-members">
                    <Considerations members={itemsAt(inside(address, "considerations"))} option={option}
                        combine={ownValue(element, "combine")}/>
                    <li class="row"><AddConsideration owner={element} isInGroup/></li>
                </ul>
            )}
        </li>
    );
}

export function Considerations({members, ...rest}: Omit<MemberProps, "address"> & {members: Address[]}): VNode {
    return (
        <>
            {members.map((address, index) => {
                const name = jsonAt(address);
                return typeof name === "string" ? <Shared key={index} address={address} name={name} {...rest}/>
                    : <Member key={index} address={address} {...rest}/>;
            })}
        </>
    );
}

interface AddProps {
    /** An option or a group. */
    owner: Element;
    isUrged?: boolean;
    isInGroup?: boolean;
}

export function AddConsideration({owner, isUrged, isInGroup}: AddProps): VNode {
    const list = listOf(owner, "considerations");
    const kind = isInGroup ? "quiet" : "plain";
    const entries = (): MenuEntry[] => {
        const shared = [...definitions("considerations").keys()].filter((name) => name !== owner.own?.path[1]
            || owner.own.path[0] !== "considerations");
        return [
            pasteEntry(list),
            {label: "A group", hint: "Several considerations that count as one",
                run: () => list.add("Add a group", {combine: "mean", considerations: [{input: firstInput()}]})},
            shared.length > 0 && "Shared",
            ...shared.map((name) => ({label: name, run: () => list.add(`Add ${name}`, name)})),
        ];
    };
    return (
        <span class="split-button">
            <Button kind={isUrged ? "primary" : kind} icon="add"
                onClick={() => list.add("Add a consideration", {input: firstInput()})}>
                {isInGroup ? "Add to the group" : "Add a consideration"}
            </Button>
            <Menu kind={isUrged ? "primary" : kind} icon="down" title={`Other things to add to ${owner.name}`}
                entries={entries}/>
        </span>
    );
}
