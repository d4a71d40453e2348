import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {Button} from "../controls";
import {nameAt} from "./address";
import {commentAt, type Address} from "./documents";
import {elementAt, type Element} from "./elements";
import {faultClass} from "./faults";
import {Form, KeyControl} from "./Form";
import {itemAttributes, ItemMenu, listOf, pasteEntry} from "./lists";
import {firstInput} from "./nodes";

function Gate({address}: {address: Address}): VNode {
    const [isOpen, setOpen] = useState(false);
    const name = `the gate on ${nameAt(address)}`;
    const gate = elementAt(address, name);
    const comment = commentAt(address);
    return (
        <li class={`item${faultClass(address)}`} aria-label={nameAt(address)} {...itemAttributes(address)}>
            <div class="item-line">
                <KeyControl element={gate} name="input" class="is-input"/>
                <label class="item-key">≥<KeyControl element={gate} name="at_least" placeholder="min"/></label>
                <label class="item-key">≤<KeyControl element={gate} name="at_most" placeholder="max"/></label>
                <label class="item-key"><KeyControl element={gate} name="only_to_start"/>only to start</label>
                <span class="item-tools">
                    <Button kind="quiet" icon="settings" title={`Settings of ${name}`} pressed={isOpen}
                        onClick={() => setOpen(!isOpen)}/>
                    <ItemMenu address={address} name={name}/>
                </span>
            </div>
            {comment && <p class="comment">{comment}</p>}
            {isOpen && (
                <div class="inset">
                    <Form element={gate} except={["input", "at_least", "at_most", "only_to_start"]}/>
                </div>
            )}
        </li>
    );
}

export function Gates({gates}: {gates: Address[]}): VNode | null {
    return gates.length === 0 ? null
        : <ul class="card items">{gates.map((address, index) => <Gate key={index} address={address}/>)}</ul>;
}

export function AddGate({option}: {option: Element}): VNode {
    const list = listOf(option, "require");
    const paste = pasteEntry(list);
    return (
        <>
            {typeof paste === "object" && <Button onClick={paste.run}>Paste a gate</Button>}
            <Button icon="add" onClick={() => list.add("Add a gate", {input: firstInput()})}>Add a gate</Button>
        </>
    );
}
