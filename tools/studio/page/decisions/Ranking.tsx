// A decision's candidates, drawn by the report's code, in rows that stay put while the scores move.

import type {VNode} from "preact";
import {useLayoutEffect, useRef, useState} from "preact/hooks";
import {candidateList, findCandidate} from "../../../report/page/decision.js";
import {button, counted, html} from "../../../report/page/dom.js";
import type {Candidate, Choice, Layout, Model} from "../../../report/page/types.js";
import {Button} from "../controls";
import {linkToOption} from "../model/address";
import {description} from "../store/session";

export interface Scores {
    layout: Layout;
    choice: Choice | null;
    candidates: Candidate[];
    held: boolean;
    /** They were made under another model than the draft, so its curves and bounds do not apply. */
    foreign?: boolean;
}

interface Props {
    scores: Scores;
    /** The same decision as it was, for the old scores. */
    before?: Scores;
    /** No breakdown is open until the designer opens it, so that the whole ranking is in sight. */
    folded?: boolean;
    /** Adds a button to each breakdown, which asks for that candidate by its label. */
    onWant?: (label: string) => void;
}

export const NO_MODEL: Model = {curves: [], considerations: [], gate_lists: [], inputs: [], trees: [], profiles: []};

/** A ranking of no more candidates than this is shown whole. */
const FEW = 10;

/** Each option's best candidate, and those that are or were chosen. */
function leading(scores: Scores, chosen: (Candidate | undefined)[]): Candidate[] {
    return scores.candidates.filter((candidate) => scores.candidates.length <= FEW || chosen.includes(candidate)
        || scores.candidates.find(([option]) => option === candidate[0]) === candidate);
}

/** Puts the way to the option, and the button that asks for the candidate, beside its breakdown's last line. */
function addActions(row: HTMLElement, profile: string, [option, , label]: Candidate, onWant: Props["onWant"]): void {
    const edit = html("a", `Edit ${option}`);
    edit.setAttribute("href", linkToOption(profile, option));
    row.querySelector(".breakdown")?.append(html("div.candidate-actions", edit,
        onWant && button("Should have been this", `Mark that ${label} should have been chosen`, () => onWant(label)),
        row.querySelector(".formula")));
}

/** Gives an old row the content of a new one. Its summary stays, so that a click or the focus on it does too. */
function refill(row: Element, fresh: HTMLElement): Element {
    row.className = fresh.className;
    row.children[0].replaceChildren(...fresh.children[0].childNodes);
    [...row.children].slice(1).forEach((child) => child.remove());
    row.append(...[...fresh.children].slice(1));
    return row;
}

/** Puts the rows in order, and moves none that is in its place already. */
function arrange(list: HTMLElement, rows: Element[]): void {
    [...list.children].filter((child) => !rows.includes(child)).forEach((child) => child.remove());
    rows.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index] ?? null));
}

export function Ranking({scores, before, folded, onWant}: Props): VNode {
    const list = useRef<HTMLDivElement>(null);
    const rows = useRef(new Map<string, Element>());
    /** The rows that the designer has folded or unfolded. The others are open if they are or were chosen. */
    const folds = useRef(new Map<string, boolean>());
    const [showsAll, showAll] = useState(false);
    const chosen = [scores.choice, before?.choice ?? null].map((choice) => findCandidate(scores, choice));
    const few = leading(scores, chosen);
    const model = description.value ?? NO_MODEL;
    useLayoutEffect(() => {
        const candidates = showsAll ? scores.candidates : few;
        const focused = document.activeElement as HTMLElement;
        const focusedRow = [...rows.current.values()].find((row) => row.contains(focused));
        const drawn = candidateList(model, scores.layout, {...scores, candidates}, before);
        rows.current = new Map(drawn.map((fresh, index) => {
            const key = JSON.stringify(candidates[index].slice(0, 2));
            const old = rows.current.get(key);
            addActions(fresh, scores.layout.name, candidates[index], onWant);
            fresh.children[0].addEventListener("click", () => folds.current.set(key, !fresh.hasAttribute("open")));
            const row = old ? refill(old, fresh) : fresh;
            row.toggleAttribute("open", folds.current.get(key) ?? (!folded && chosen.includes(candidates[index])));
            return [key, row];
        }));
        arrange(list.current!, [...rows.current.values()]);
        if (document.activeElement !== focused) {
            (focused.isConnected ? focused : focusedRow?.querySelector("summary"))?.focus({preventScroll: true});
        }
    }, [scores, before, model, showsAll]);
    const hidden = scores.candidates.length - few.length;
    return (
        <div class="ranking">
            {scores.held && <p class="notice">What is running may not be interrupted by any of these.</p>}
            <div ref={list}/>
            {scores.candidates.length === 0 && <p class="muted">There are no candidates.</p>}
            {hidden > 0 && (
                <Button kind="quiet" icon={showsAll ? "up" : "down"} onClick={() => showAll(!showsAll)}>
                    {showsAll ? "Show only the best of each option" : `Show ${counted(hidden, "lesser candidate")}`}
                </Button>
            )}
        </div>
    );
}
