// The edits that a fit offers, side by side.

import type {VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {count, counted} from "../../../report/page/dom.js";
import {Button, Icon} from "../controls";
import {Caution} from "../decisions/NeedsTrace";
import {Arrow} from "../decisions/Decision";
import {KindOfChange, linkToChanges} from "../effect/summary";
import type {Fit, FittedEdit} from "../protocol";
import {linkTo} from "../store/place";
import {dismissFit, isStale, isTaken, take} from "./fitting";

const MOST_KINDS = 3;

function valueText(value: unknown): string {
    return Array.isArray(value) ? `[${value.map(valueText).join(", ")}]` : String(value);
}

function Change({change: {file, line, subject, key, from, to}}: {change: FittedEdit["changes"][number]}): VNode {
    return (
        <li>
            <a href={linkTo({view: "text", file, reveal: `${line}:1`})} title={`${file}:${line}`}>
                <bdi>{subject}</bdi>
            </a>
            <div>{key} <span class="muted">{valueText(from)}</span> <Arrow/> <b>{valueText(to)}</b></div>
        </li>
    );
}

function Offer({offer, title}: {offer: FittedEdit; title: string}): VNode {
    const {changes, marks, met, others, changed, kinds, unmet} = offer;
    const taken = isTaken(offer);
    return (
        <article class={taken ? "card offer is-taken" : "card offer"} aria-label={title}>
            <h3>{title}<small>{changes.length > 0 && counted(offer.moved, "number")}</small></h3>
            <ul class="offer-changes">{changes.map((change) => <Change change={change}/>)}</ul>
            <p class={met === marks ? "offer-marks is-good" : "offer-marks is-bad"}>
                <Icon name={met === marks ? "check" : "alert"}/>Meets {count(met)} of {counted(marks, "mark")}
            </p>
            <ul class="offer-unmet">
                {unmet.map(({file, line, reason}) => <li><bdi>{file}:{line}</bdi>: {reason}</li>)}
            </ul>
            {changes.length > 0 && (
                <>
                    <p hidden={others === 0}>
                        <b>{count(changed)}</b> of {counted(others, "other decision")}
                        {changed === 1 ? " changes" : " change"}
                    </p>
                    <ul class="offer-kinds">
                        {kinds.slice(0, MOST_KINDS).map((kind) => (
                            <li><span class="muted">{count(kind.count)}</span><KindOfChange kind={kind}/></li>
                        ))}
                    </ul>
                    <div class="row">
                        <Button kind={taken ? "plain" : "primary"} icon={taken ? "check" : undefined}
                            disabled={taken || isStale()} onClick={() => take(offer)}>
                            {taken ? "Taken" : "Take this edit"}
                        </Button>
                        {taken && others > 0 && <a href={linkToChanges()}>See its effect</a>}
                    </div>
                </>
            )}
        </article>
    );
}

function titleOf({changes, met, marks}: FittedEdit, index: number): string {
    if (changes.length === 0) {
        return met === marks ? "No edit is needed" : "No edit helps";
    }
    return index === 0 ? "Best edit" : `Edit ${index + 1}`;
}

export function FitResults({fit: {state, progress, edits, messages}}: {fit: Fit}): VNode {
    const section = useRef<HTMLElement>(null);
    const isRunning = state === "running";
    const outcome = edits.length > 0 ? "Fitted edits" : "No edit was found";
    useLayoutEffect(() => section.current?.scrollIntoView({block: "nearest"}), [isRunning]);
    return (
        <section class="fit-results stack" aria-label="Fitted edits" aria-busy={isRunning} ref={section}>
            <div class="view-bar">
                <h2 aria-live="polite">{isRunning ? "Seeking the smallest edit…" : outcome}</h2>
                {isRunning && <><small>{progress}</small><progress aria-label="Fitting"/></>}
                <Button kind="quiet" icon="close" onClick={dismissFit}>{isRunning ? "Cancel" : "Dismiss"}</Button>
            </div>
            {messages.map((message) => <Caution>{message}</Caution>)}
            {edits.length > 0 && (
                <>
                    <Caution>{isStale() && "The model has changed since this fit. Press Fit again."}</Caution>
                    <div class="offers">
                        {edits.map((offer, index) => <Offer offer={offer} title={titleOf(offer, index)}/>)}
                    </div>
                </>
            )}
        </section>
    );
}
