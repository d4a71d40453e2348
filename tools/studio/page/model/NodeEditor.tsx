// A behavior tree as an outline, with a row for each node.

import type {ComponentChildren, VNode} from "preact";
import {useState} from "preact/hooks";
import {Button, LinkButton, Menu, type MenuEntry} from "../controls";
import type {Written} from "../json/layout";
import {isObject} from "../json/parse";
import {linkToSubject} from "./address";
import {change, commentAt, copyOf, definitions, inside, itemsAt, jsonAt, type Address} from "./documents";
import {elementAt, ownValue, textIn, type Element} from "./elements";
import {faultClass} from "./faults";
import {Form, KeyControl} from "./Form";
import {addItem, copiedOf, focusItem, itemAttributes, ItemMenu} from "./lists";
import {askForName} from "./NameDialog";
import {childrenOf, convertedNode, kindOf, newNode, shapeOfNode, slotsOf} from "./nodes";
import {isSet, NODE_KINDS, shapeInside, shapeOfKind} from "./schema";
import {ValueControl} from "./values";

const wordFor = (kind: string): string => kind.replaceAll("_", " ");

/** A menu of the kinds of node, and of what was copied. */
export function nodeEntries(take: (node: Written, name: string) => void, make = newNode): MenuEntry[] {
    const copied = copiedOf("node");
    return [
        copied !== null && {label: `Paste ${copied.name}`, run: () => take(copied.value, copied.name)},
        ...NODE_KINDS.map((kind) =>
            ({label: wordFor(kind), hint: shapeOfNode(kind).description, run: () => take(make(kind), kind)})),
    ];
}

/** A bare name is edited as a "do", and becomes one when it gains another key. */
function nodeElement(address: Address): Element {
    const json = jsonAt(address);
    if (isObject(json)) {
        return elementAt(address, textIn(json.name) ?? wordFor(kindOf(json)));
    }
    return {
        name: textIn(json) ?? "do", shape: shapeOfNode("do"), own: null, inherited: [],
        write: (edits, key, value) => edits.replace(address, key === "do" ? value ?? "" : {do: json, [key]: value}),
    };
}

function replaceNode(label: string, address: Address, node: Written): void {
    change(label, (edits) => edits.replace(address, node));
    focusItem(address, ":scope > .node-row input:not(.is-name input)");
}

function actionsOf(address: Address, name: string): MenuEntry[] {
    const children = childrenOf(address);
    const isNested = address.path.length > 2;
    return [
        children.length === 1 && {label: "Unwrap", hint: "Put its child in its place",
            run: () => replaceNode(`Unwrap ${name}`, address, copyOf(children[0]))},
        isNested && isObject(jsonAt(address)) && {label: "Make a named tree…", hint: "So that others can run it too",
            run: () => askForName({section: "trees", from: address})},
    ];
}

function KindMenu({address, name}: {address: Address; name: string}): VNode {
    const kind = kindOf(jsonAt(address));
    const entries = (): MenuEntry[] => [
        "Change to",
        ...nodeEntries((node, other) => replaceNode(`Change ${name} to ${other}`, address, node),
            (other) => convertedNode(address, other)).filter((entry) => !isObject(entry) || entry.label !== kind),
    ];
    return (
        <span class={`node-kind${slotsOf(kind).length > 0 ? " is-parent" : ""}`}>
            <Menu title={shapeOfNode(kind).description} entries={entries}>{wordFor(kind)}</Menu>
        </span>
    );
}

function WrapMenu({address, name}: {address: Address; name: string}): VNode {
    const entries = (): MenuEntry[] => ["Wrap in", ...NODE_KINDS.filter((kind) => slotsOf(kind)[0]?.key === kind)
        .map((kind) => ({label: wordFor(kind), hint: shapeOfNode(kind).description,
            run: () => replaceNode(`Wrap ${name} in ${kind}`, address, newNode(kind, [copyOf(address)]))}))];
    return <Menu kind="quiet" icon="wrap" title={`Wrap ${name} in another node`} entries={entries}/>;
}

/** The keys that are worth a place in the row: those that it needs, and plain ones that it has. */
function keysInRow(element: Element, hidden: string[]): string[] {
    return Object.keys(element.shape.properties).filter((key) => !hidden.includes(key)
        && !["name", "description"].includes(key) && !shapeInside(element.shape, key).additionalProperties
        && (element.shape.required.includes(key) || ownValue(element, key) !== undefined));
}

function Subject({address, element, name}: {address: Address; element: Element; name: string}): VNode {
    const json = jsonAt(address);
    const target = textIn(isObject(json) ? json[name] : json) ?? "";
    const section = name === "do" ? "trees" : "profiles";
    return (
        <>
            {element.own ? <KeyControl element={element} name={name}/> : (
                <ValueControl required label="Do" shape={shapeInside(element.shape, "do")} role="trees" value={json}
                    onChange={(next) => change(`Change ${target}`, (edits) => element.write(edits, "do", next))}/>
            )}
            {["do", "decide"].includes(name) && definitions(section).has(target) && (
                <LinkButton kind="quiet" icon="forward" title={`Open ${target}`}
                    href={linkToSubject({section, name: target})}/>
            )}
        </>
    );
}

function Weight({node, index}: {node: Address; index: number}): VNode {
    const weights = inside(node, "weights");
    const all = itemsAt(inside(node, "random")).map((_, at) => jsonAt(inside(weights, at)) ?? 1);
    return (
        <label class="item-key">weight
            <ValueControl required label="Weight" shape={shapeOfKind("weight")} role="formula" value={all[index]}
                onChange={(next) =>
                    change("Change a weight", (edits) => edits.set(weights, all.with(index, next ?? 1)))}/>
        </label>
    );
}

function Children({address}: {address: Address}): VNode | null {
    const kind = kindOf(jsonAt(address));
    const rows = slotsOf(kind).flatMap(({key, isList}) => {
        const slot = inside(address, key);
        const adder = (label: string, take: (node: Written, name: string) => void): VNode => (
            <li key={key} class="node-add">
                <Menu kind="quiet" icon="add" entries={() => nodeEntries(take)}>{label}</Menu>
            </li>
        );
        if (isList) {
            return [
                ...itemsAt(slot).map((child, index) => (
                    <NodeItem key={index} address={child}
                        extra={key === "random" && <Weight node={address} index={index}/>}/>
                )),
                adder("Add a node", (node, name) => addItem(`Add ${name}`, slot, node)),
            ];
        }
        return isSet(jsonAt(slot))
            ? <NodeItem key={key} address={slot} slot={key === kind ? undefined : key}
                isOptional={!shapeOfNode(kind).required.includes(key)}/>
            : adder(`Add a node for "${key}"`, (node, name) => replaceNode(`Add ${name}`, slot, node));
    });
    return rows.length > 0 ? <ul>{rows}</ul> : null;
}

interface NodeProps {
    address: Address;
    /** The key that it is under, such as "then". */
    slot?: string;
    isOptional?: boolean;
    extra?: ComponentChildren;
}

function NodeItem({address, slot, isOptional = false, extra}: NodeProps): VNode {
    const [isOpen, setOpen] = useState(false);
    const kind = kindOf(jsonAt(address));
    const element = nodeElement(address);
    const hidden = [...slotsOf(kind).map(({key}) => key), "weights"];
    const inRow = keysInRow(element, hidden);
    const values = ["args", "bind"].map((key) => ownValue(element, key)).flatMap((map) => Object.keys(map ?? {}));
    const removal = (): MenuEntry[] => [{label: "Remove", danger: true,
        run: () => change(`Remove ${element.name}`, (edits) => edits.set(address, undefined))}];
    const comment = address.path.length > 2 && commentAt(address);
    return (
        <li {...itemAttributes(address)} aria-label={element.name}>
            <div class={`node-row${childrenOf(address).length === 0 ? faultClass(address) : ""}`}>
                {slot && <span class="node-slot">{slot}</span>}
                <KindMenu address={address} name={element.name}/>
                {inRow.map((key) => (key === kind ? <Subject address={address} element={element} name={key}/>
                    : <label class="item-key">{wordFor(key)}<KeyControl element={element} name={key}/></label>))}
                {extra}
                {values.length > 0 && (
                    <button type="button" class="tag" onClick={() => setOpen(!isOpen)}>
                        {values.length > 3 ? `${values.length} values` : values.join(", ")}
                    </button>
                )}
                {ownValue(element, "name") !== undefined
                    && <KeyControl element={element} name="name" class="is-bare is-name"/>}
                <span class="item-tools">
                    <Button kind="quiet" icon="settings" title={`Settings of ${element.name}`} pressed={isOpen}
                        onClick={() => setOpen(!isOpen)}/>
                    <WrapMenu address={address} name={element.name}/>
                    <ItemMenu address={address} name={element.name}
                        entries={() => actionsOf(address, element.name)} removal={isOptional ? removal : undefined}/>
                </span>
            </div>
            {comment && <p class="comment">{comment}</p>}
            {isOpen && <div class="inset"><Form element={element} except={[...hidden, kind]}/></div>}
            <Children address={address}/>
        </li>
    );
}

export function NodeEditor({address, isOptional}: {address: Address; isOptional?: boolean}): VNode {
    return <ul class="card nodes"><NodeItem address={address} isOptional={isOptional}/></ul>;
}
