// The control that suits a value, as its shape says.

import type {VNode} from "preact";
import {Button, Select, TextField} from "../controls";
import {readNumber, stepped} from "../controls/numbers";
import {isObject, parse, type Json} from "../json/parse";
import {freeName, suggestionsFor} from "./names";
import type {Role} from "./references";
import {problemWithNumber, shapeInside, takesFormula, type Shape} from "./schema";

export interface ValueProps {
    label: string;
    shape: Shape;
    role?: Role;
    value: Json | undefined;
    /** What counts if the value is left out. */
    fallback?: Json;
    required?: boolean;
    placeholder?: string;
    class?: string;
    id?: string;
    /** Undefined leaves it out. */
    onChange: (value: Json | undefined) => void;
}

/** How a value is typed in a field. */
interface Spelling {
    show(json: Json): string;
    read(text: string): Json;
    problem?(text: string): string | undefined;
}

const plainly = (json: Json): string => (typeof json === "string" ? json : JSON.stringify(json));

/** A string needs quotes only where it would otherwise read as something else. */
const ANY_VALUE: Spelling = {
    show: (json) => (typeof json === "string" && json !== "" && !parse(json) ? json
        : JSON.stringify(json).replace(/,(?=[-\d])/g, Array.isArray(json) ? ", " : ",")),
    read: (text) => {
        const value = parse(text);
        return value ? value.json : text;
    },
};

function numberSpelling(shape: Shape): Spelling {
    const isFormula = (text: string): boolean => takesFormula(shape) && text.startsWith("=");
    const wanted = takesFormula(shape) ? "Type a number, or a formula that begins with =." : "Type a number.";
    return {
        show: plainly,
        read: (text) => (isFormula(text) ? text : readNumber(text)),
        problem: (text) => {
            if (isFormula(text)) {
                return undefined;
            }
            return Number.isFinite(readNumber(text)) ? problemWithNumber(shape, readNumber(text)) : wanted;
        },
    };
}

function TypedValue({label, shape, role, value, fallback, required, onChange, ...rest}: ValueProps): VNode {
    const types = shape.types.filter((type) => type !== "null");
    const isText = types.length > 0 && types.every((type) => type === "string");
    const isNumber = !types.includes("boolean") && (types.includes("number") || types.includes("integer"));
    const spelling: Spelling = isText ? {show: plainly, read: String} : isNumber ? numberSpelling(shape) : ANY_VALUE;
    const shown = value ?? fallback;
    const step = (steps: number): void => {
        const next = stepped(Number(shown ?? 0), steps, types.includes("integer") ? 1 : undefined);
        if (!problemWithNumber(shape, next)) {
            onChange(next);
        }
    };
    const look = isNumber && typeof shown !== "string" ? "is-number" : role ? "is-code" : "";
    return (
        <TextField id={rest.id} class={`${look} ${rest.class ?? ""}`} label={label}
            value={value === undefined ? "" : spelling.show(value)}
            placeholder={fallback === undefined ? rest.placeholder : spelling.show(fallback)}
            problemWith={(text) => (text === "" ? (required ? "This cannot be left empty." : undefined)
                : spelling.problem?.(text))}
            onCommit={(text) => onChange(text === "" ? undefined : spelling.read(text))}
            onStep={isNumber && typeof shown !== "string" ? step : undefined}
            suggest={role && (() => suggestionsFor(role))} onlyInFormulas={role === "formula"}/>
    );
}

/** Such as a range. */
function NumberPair({label, shape, value, fallback, onChange, id}: ValueProps): VNode {
    const given = value ?? fallback;
    const pair = Array.isArray(given) ? given : [0, 1];
    const end = (index: number): VNode => (
        <TypedValue required id={index === 0 ? id : undefined} label={`${label} ${["from", "to"][index]}`}
            shape={shapeInside(shape, index)} value={pair[index]}
            onChange={(number) => onChange(pair.with(index, number ?? 0))}/>
    );
    return <span class="pair">{end(0)}<span class="muted">to</span>{end(1)}</span>;
}

export interface MapProps extends ValueProps {
    onRename?: (from: string, to: string) => void;
}

/** Values by name, such as a node's arguments. */
function NamedValues({label, shape, value, fallback, onChange, onRename}: MapProps): VNode {
    const given = value ?? fallback;
    const entries = Object.entries(isObject(given) ? given : {});
    const inner = shapeInside(shape, "");
    const write = (next: typeof entries): void =>
        onChange(next.length > 0 ? Object.fromEntries(next) : fallback && {});
    const isTaken = (name: string): boolean => entries.some(([other]) => other === name);
    return (
        <div class="named-values" role="group" aria-label={label}>
            {entries.map(([name, json], index) => (
                <div key={index}>
                    <TextField class="is-code" label={`Name of ${name}`} value={name}
                        problemWith={(text) => (text === "" || isTaken(text) ? "Type a new name." : undefined)}
                        onCommit={(text) => (value && onRename ? onRename(name, text)
                            : write(entries.with(index, [text, json])))}/>
                    <TypedValue required label={name} shape={inner} value={json} class="is-code"
                        role={takesFormula(inner) ? "formula" : undefined}
                        onChange={(next) => write(entries.with(index, [name, next]))}/>
                    <Button kind="quiet" icon="close" title={`Remove ${name}`}
                        onClick={() => write(entries.toSpliced(index, 1))}/>
                </div>
            ))}
            <Button kind="quiet" icon="add"
                onClick={() => write([...entries, [freeName("name", isTaken), takesFormula(inner) ? "= 0" : 0]])}>
                Add a value
            </Button>
        </div>
    );
}

export function ValueControl(props: MapProps): VNode {
    const {label, shape, value, fallback, onChange, id} = props;
    const choose = (chosen: Json): void => onChange(chosen === fallback ? undefined : chosen);
    if (shape.enum) {
        return (
            <Select id={id} label={label} value={plainly(value ?? fallback ?? "")} choices={shape.enum.map(plainly)}
                onChange={choose}/>
        );
    }
    if (shape.types.includes("boolean") && !shape.types.includes("number")) {
        return (
            <input type="checkbox" id={id} aria-label={label} checked={(value ?? fallback) === true}
                onChange={(event) => choose(event.currentTarget.checked)}/>
        );
    }
    if (shape.additionalProperties) {
        return <NamedValues {...props}/>;
    }
    return shape.minItems === 2 && shape.maxItems === 2 ? <NumberPair {...props}/> : <TypedValue {...props}/>;
}
