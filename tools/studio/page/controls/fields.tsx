import type {VNode} from "preact";
import {readNumber, stepped} from "./numbers";
import {TextField} from "./TextField";

interface NumberFieldProps {
    label: string;
    value: number | undefined;
    onCommit: (value: number) => void;
    /** If it is given, the field may be emptied. */
    onClear?: () => void;
    /** For the arrow keys. */
    step?: number;
    placeholder?: string;
}

export function NumberField({label, value, onCommit, onClear, step, placeholder}: NumberFieldProps): VNode {
    const isCleared = (text: string): boolean => onClear !== undefined && text.trim() === "";
    return (
        <TextField class="is-number" label={label} value={String(value ?? "")} placeholder={placeholder}
            problemWith={(text) =>
                (isCleared(text) || Number.isFinite(readNumber(text)) ? undefined : "Type a number.")}
            onCommit={(text) => (isCleared(text) ? onClear?.() : onCommit(readNumber(text)))}
            onStep={(steps) => onCommit(stepped(value ?? 0, steps, step))}/>
    );
}

interface SelectProps<T extends string> {
    label: string;
    value: T;
    /** Each is a value, or a value and its text. */
    choices: readonly (T | readonly [T, string])[];
    onChange: (value: T) => void;
    id?: string;
}

export function Select<T extends string>({label, value, choices, onChange, id}: SelectProps<T>): VNode {
    const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
    return (
        <select class="select" id={id} aria-label={label} value={value}
            onChange={(event) => onChange(event.currentTarget.value as T)}>
            {!pairs.some(([choice]) => choice === value) && <option value={value}>{value}</option>}
            {pairs.map(([choice, text]) => <option value={choice}>{text}</option>)}
        </select>
    );
}

interface SliderProps {
    label: string;
    value: number;
    min: number;
    max: number;
    step: number;
    colour?: string;
    onInput: (value: number) => void;
}

export function Slider({label, value, min, max, step, colour, onInput}: SliderProps): VNode {
    return (
        <input class="slider" type="range" aria-label={label} min={min} max={max} step={step} value={value}
            style={{"--filled": `calc(8px + (100% - 16px) * ${(value - min) / (max - min) || 0})`, "--thumb": colour}}
            onInput={(event) => onInput(event.currentTarget.valueAsNumber)}/>
    );
}
