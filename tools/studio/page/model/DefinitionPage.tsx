// The page of a tree, a shared consideration, a curve, an input or a claim.

import type {VNode} from "preact";
import {Button} from "../controls";
import {CurveEditor} from "../curves/CurveEditor";
import {isObject} from "../json/parse";
import {Member} from "./Considerations";
import {change, jsonAt, keyOf, SECTIONS, shapeOfAddress} from "./documents";
import {elementAt} from "./elements";
import {Form} from "./Form";
import {DefinitionHeading, Users, type DefinitionProps} from "./Heading";
import {purposeOf} from "./NameDialog";
import {NodeEditor} from "./NodeEditor";
import {ValueControl} from "./values";

/** An input or a claim, which is one string or number. */
function PlainValue({section, name, address}: DefinitionProps): VNode {
    const value = jsonAt(address);
    const label = section === "inputs" ? "Formula or input" : "Agents at once";
    const takesArguments = typeof value === "string" && !/^=|\./.test(value);
    return (
        <div class="card form">
            <div class="field is-long">
                <div class="field-label">{label}</div>
                <ValueControl required label={label} shape={shapeOfAddress(address)} value={value}
                    role={section === "inputs" ? "inputs" : undefined}
                    onChange={(next) => change(`Change ${name}`, (edits) => edits.set(address, next))}/>
                {section === "inputs" && <small>A formula begins with =, as in = agent.health / 100</small>}
            </div>
            {takesArguments && (
                <div>
                    <Button onClick={() => change(`Give ${name} arguments`,
                        (edits) => edits.replace(address, {input: value}))}>Give it arguments</Button>
                </div>
            )}
        </div>
    );
}

function Body(definition: DefinitionProps): VNode {
    const {section, name, address} = definition;
    switch (section) {
    case "trees":
        return <NodeEditor address={address}/>;
    case "considerations":
        return <ul class="card items"><Member address={address} option={null}/></ul>;
    case "curves":
        return <CurveEditor address={address}/>;
    default:
        return isObject(jsonAt(address)) && section === "inputs"
            ? <div class="card"><Form element={elementAt(address, `${SECTIONS[section]} ${name}`)}/></div>
            : <PlainValue {...definition}/>;
    }
}

export function DefinitionPage(definition: DefinitionProps): VNode {
    return (
        <>
            <DefinitionHeading {...definition}/>
            <p class="muted">{purposeOf(definition.section)}</p>
            <Users section={definition.section} name={definition.name}/>
            <Body key={keyOf(definition.address)} {...definition}/>
        </>
    );
}
