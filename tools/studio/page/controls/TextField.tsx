import type {VNode} from "preact";
import {useId, useLayoutEffect, useRef, useState} from "preact/hooks";
import {Popup} from "./Popup";

export interface Suggestion {
    text: string;
    /** What kind of name it is, or where it comes from. */
    hint?: string;
}

export interface TextFieldProps {
    label: string;
    value: string;
    /** Called on Enter or on leaving the field, if the text has changed and has no problem. */
    onCommit: (text: string) => void;
    /** Why a text cannot be taken, if it cannot. */
    problemWith?: (text: string) => string | undefined;
    /** Names to offer. In a formula, they complete the name that is being typed. */
    suggest?: () => Suggestion[];
    /** Offers them only once the text is a formula. */
    onlyInFormulas?: boolean;
    /** Called on the arrows up and down, with 1 or -1, or with 10 or 0.1 times that under Shift or Alt. */
    onStep?: (steps: number) => void;
    placeholder?: string;
    class?: string;
    id?: string;
}

const MOST_SUGGESTIONS = 50;
const COMMIT = "commit-field";

/** Takes what is half typed in the field that has the focus, as a save must. */
export function commitFocusedField(): void {
    document.activeElement?.dispatchEvent(new Event(COMMIT));
}

/** The part of a text that a suggestion replaces. */
function wordAt(text: string, caret: number): [start: number, end: number] {
    if (!text.startsWith("=")) {
        return [0, text.length];
    }
    return [text.slice(0, caret).search(/[\w.\u0080-\uffff]*$/), caret + text.slice(caret).search(/[^\w.]|$/)];
}

function matching(all: Suggestion[], word: string): Suggestion[] {
    const rank = ({text}: Suggestion): number => text.toLowerCase().indexOf(word.toLowerCase());
    return all.filter((each) => rank(each) >= 0).sort((a, b) => Math.sign(rank(a)) - Math.sign(rank(b)))
        .slice(0, MOST_SUGGESTIONS);
}

export function TextField({label, value, onCommit, problemWith, suggest, onStep, ...rest}: TextFieldProps): VNode {
    const input = useRef<HTMLInputElement>(null);
    const listId = useId();
    /** A ref, because leaving the field can follow Enter before it is drawn again. */
    const typed = useRef<string | null>(null);
    const [{offered, active, problem}, show] = useState<{offered: Suggestion[]; active: number; problem?: string}>(
        {offered: [], active: -1});
    const close = (why?: string): void => show({offered: [], active: -1, problem: why});

    const commit = (): void => {
        const text = typed.current ?? value;
        const why = text === value ? undefined : problemWith?.(text);
        close(why);
        if (why === undefined) {
            typed.current = null;
            if (text !== value) {
                onCommit(text);
            }
        }
    };
    const offer = ({value: text, selectionStart}: HTMLInputElement): void => {
        const word = text.slice(...wordAt(text, selectionStart ?? 0));
        const filter = typed.current === null ? "" : word;
        const isAmiss = text.startsWith("=") ? filter === "" : rest.onlyInFormulas;
        show({offered: isAmiss ? [] : matching(suggest?.() ?? [], filter), active: -1});
    };
    const take = ({text: name}: Suggestion, field: HTMLInputElement): void => {
        const isFormula = field.value.startsWith("=");
        field.setRangeText(name, ...wordAt(field.value, field.selectionStart ?? 0), "end");
        typed.current = field.value;
        if (name.endsWith(".")) {
            offer(field);
        } else if (isFormula) {
            close();
        } else {
            commit();
        }
    };
    const press = (event: KeyboardEvent): void => {
        const field = event.currentTarget as HTMLInputElement;
        const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
        if (down && offered.length > 0) {
            show({offered, active: (Math.max(active, -1 + Number(down < 0)) + down + offered.length) % offered.length});
        } else if (down && onStep && typed.current === null) {
            onStep(-down * (event.shiftKey ? 10 : 1) * (event.altKey ? 0.1 : 1));
        } else if (down && suggest) {
            offer(field);
        } else if (event.key === "Enter" && !event.isComposing) {
            if (active >= 0) {
                take(offered[active], field);
            } else {
                commit();
            }
        } else if (event.key === "Escape" && (offered.length > 0 || typed.current !== null)) {
            typed.current = offered.length > 0 ? typed.current : null;
            close();
        } else {
            return;
        }
        event.preventDefault();
        event.stopPropagation();
    };
    useLayoutEffect(() => {
        const field = input.current;
        document.getElementById(`${listId}-${active}`)?.scrollIntoView({block: "nearest"});
        field?.addEventListener(COMMIT, commit);
        return () => field?.removeEventListener(COMMIT, commit);
    });

    return (
        <span class={`text-field ${rest.class ?? ""}`}>
            <input type="text" ref={input} id={rest.id} aria-label={label} value={typed.current ?? value}
                placeholder={rest.placeholder} spellcheck={false} autocomplete="off"
                data-typing={typed.current !== null} aria-invalid={problem !== undefined}
                role={suggest ? "combobox" : undefined} aria-expanded={suggest && offered.length > 0}
                aria-controls={offered.length > 0 ? listId : undefined}
                aria-activedescendant={active >= 0 ? `${listId}-${active}` : undefined}
                onInput={(event) => {
                    typed.current = event.currentTarget.value;
                    offer(event.currentTarget);
                }}
                onClick={(event) => offer(event.currentTarget)} onKeyDown={press} onBlur={commit}/>
            {problem && <span class="field-problem" role="alert">{problem}</span>}
            {offered.length > 0 && (
                <Popup anchor={input} onClose={close}>
                    <div class="menu" role="listbox" id={listId} onMouseDown={(event) => event.preventDefault()}>
                        {offered.map((suggestion, index) => (
                            <div role="option" id={`${listId}-${index}`} aria-selected={index === active}
                                onClick={() => input.current && take(suggestion, input.current)}>
                                <bdi>{suggestion.text}</bdi>
                                <span class="menu-aside">{suggestion.hint}</span>
                            </div>
                        ))}
                    </div>
                </Popup>
            )}
        </span>
    );
}
