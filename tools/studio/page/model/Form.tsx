// Forms for an element's keys, with their help, their defaults and what is inherited.

import type {VNode} from "preact";
import {useId, useState} from "preact/hooks";
import {Button} from "../controls";
import {change, inside, jsonAt} from "./documents";
import {inheritedKey, ownValue, type Element} from "./elements";
import {faultClass} from "./faults";
import {roleOf} from "./references";
import {labelOf, shapeInside} from "./schema";
import {ValueControl} from "./values";

interface KeyProps {
    element: Element;
    name: string;
    label?: string;
    placeholder?: string;
    class?: string;
    id?: string;
}

/** The bare control for one key. */
export function KeyControl({element, name, label = labelOf(name), ...rest}: KeyProps): VNode {
    const {own} = element;
    const required = element.shape.required.includes(name);
    const value = required && own ? jsonAt(inside(own, name)) : ownValue(element, name);
    const shape = shapeInside(element.shape, name, value);
    const layer = inheritedKey(element, name);
    const step = `Change ${name.replaceAll("_", " ")} of ${element.name}`;
    return (
        <ValueControl {...rest} label={label} shape={shape} role={roleOf(element.shape, name, shape)} value={value}
            fallback={layer ? jsonAt(layer.address) : shape.default} required={required}
            onChange={(next) => change(step, (edits) => element.write(edits, name, next))}
            onRename={(from, to) => change(step, (edits) => own && edits.renameKey(inside(own, name, from), to))}/>
    );
}

/** Says where a key comes from, or offers to go back to that. */
export function Origin({element, name}: {element: Element; name: string}): VNode | null {
    const layer = inheritedKey(element, name);
    if (ownValue(element, name) === undefined) {
        return layer ? <span class="tag">from <bdi>{layer.profile}</bdi></span> : null;
    }
    const reset = (): void =>
        change(`Reset ${name} of ${element.name}`, (edits) => element.write(edits, name, undefined));
    return layer ? (
        <button type="button" class="tag is-override" onClick={reset}
            aria-label={`Inherit ${name} from ${layer.profile}`} title={`Inherit it from ${layer.profile} again`}>
            overrides <bdi>{layer.profile}</bdi> ×
        </button>
    ) : null;
}

export function KeyField({element, name}: {element: Element; name: string}): VNode {
    const id = useId();
    const {description, additionalProperties} = shapeInside(element.shape, name);
    const look = (additionalProperties || name === "description" ? " is-long" : "")
        + faultClass(element.own && inside(element.own, name));
    return (
        <div class={`field${look}`}>
            <div class="field-label">
                <label for={id}>{labelOf(name)}</label><Origin element={element} name={name}/>
            </div>
            <KeyControl element={element} name={name} id={id}/>
            <small>{description}</small>
        </div>
    );
}

interface FormProps {
    element: Element;
    /** The keys that are shown in some other way. */
    except?: string[];
    /** At first it shows only the keys that have a value. */
    folded?: boolean;
}

export function Form({element, except = [], folded}: FormProps): VNode {
    const [showsAll, setShowsAll] = useState(!folded);
    // A key stays in sight once it has been, so that clearing it does not take its field away.
    const [seen] = useState(new Set<string>());
    const keys = Object.keys(element.shape.properties).filter((key) => !except.includes(key));
    keys.filter((key) => ownValue(element, key) !== undefined || inheritedKey(element, key))
        .forEach((key) => seen.add(key));
    const shown = showsAll ? keys : keys.filter((key) => seen.has(key));
    return (
        <div class="form">
            {shown.map((key) => <KeyField key={key} element={element} name={key}/>)}
            {folded && (
                <div class="form-more">
                    <Button kind="quiet" icon={showsAll ? "up" : "down"} onClick={() => setShowsAll(!showsAll)}>
                        {showsAll ? "Show only what is set" : `Show all ${keys.length} settings`}
                    </Button>
                </div>
            )}
        </div>
    );
}
