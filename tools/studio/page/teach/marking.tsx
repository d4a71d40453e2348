// Saying what a recorded decision should have been.

import {signal} from "@preact/signals";
import type {VNode} from "preact";
import {call} from "../client";
import {Button, Chip, Menu, type MenuEntry} from "../controls";
import type {DecisionDetail, Mark, MarkRequest} from "../protocol";
import {notify, notifyFailure} from "../store/notices";
import {go} from "../store/place";

/** What a mark asks. With neither key it asks nothing, and so is no mark. */
export type Wish = Pick<MarkRequest, "want" | "avoid">;
type Target = Pick<Mark, "index" | "tick" | "agent" | "inner"> & Pick<MarkRequest, "trace">;

/** Rises with each mark that this page writes, so that it shows before the next status does. */
export const marksWritten = signal(0);

export function wishOf({want, avoid}: Mark): Wish {
    return avoid === null ? {want} : {want: want ?? undefined, avoid};
}

export function wishText({want, avoid}: Wish): string {
    return [want === null ? "nothing" : want, avoid === undefined ? undefined : `not ${avoid}`]
        .filter((part) => part !== undefined).join(", ");
}

/** Gives whether the file was written. If it was not, it says why. */
async function write({index, tick, agent, inner, trace}: Target, wish: Wish): Promise<boolean> {
    try {
        await call("mark", {index, tick, agent, inner, trace, ...wish});
        marksWritten.value++;
        return true;
    } catch (error) {
        notifyFailure(error);
        return false;
    }
}

function targetOf({index, tick, agent, kind, profile}: DecisionDetail): Target {
    return {index, tick, agent, inner: kind === "inner" ? profile : null};
}

/** Marks are no part of the draft's history, so the way to undo this comes with its notice. */
async function replace(mark: Mark, wish: Wish, text: string): Promise<void> {
    if (await write(mark, wish)) {
        notify(text, "info", {label: "Undo", run: () => void write(mark, wishOf(mark))});
    }
}

export function removeMark(mark: Mark): void {
    void replace(mark, {}, `Removed the mark "${wishText(wishOf(mark))}".`);
}

export function putMark(detail: DecisionDetail, wish: Wish, old: Mark | undefined): void {
    void (old && !old.from_game ? replace(old, wish, `The mark is now "${wishText(wish)}".`)
        : write(targetOf(detail), wish));
}

function optionsIn({now, recorded}: DecisionDetail): string[] {
    return [...new Set((now ?? recorded).candidates.map(([option]) => option))];
}

/** Marks a decision from a view other than Teach. */
export function MarkMenu({detail}: {detail: DecisionDetail}): VNode | null {
    const {index, kind, recorded, now} = detail;
    const entry = (label: string, wish: Wish, hint?: string): MenuEntry => ({
        label, hint,
        run: () => void write(targetOf(detail), wish).then((isWritten) => isWritten
            && notify(`Marked: it should have been ${wishText(wish)}.`, "info",
                {label: "Open Teach", run: () => go({view: "teach", decision: String(index)})})),
    });
    const exactly = (label: string | undefined, hint: string): MenuEntry =>
        entry(label ?? "nothing", {want: label ?? null}, hint);
    const entries = (): MenuEntry[] => [
        "It should have been",
        exactly(recorded.choice?.[2], "As the game chose"),
        now !== null && now.changed && exactly(now.choice?.[2], "As your edits choose"),
        "",
        ...optionsIn(detail).map((option) => entry(option, {want: option})),
    ];
    return kind === "query" ? null : <Menu icon="flag" entries={entries}>Mark</Menu>;
}

/** A button for each thing that the decision might have been. Pressing the one that is marked removes the mark. */
export function MarkButtons({detail, mark}: {detail: DecisionDetail; mark: Mark | undefined}): VNode {
    if (detail.kind === "query") {
        return <p class="muted">This is a query that the game made. Only decisions can be marked.</p>;
    }
    const chosen = detail.recorded.choice?.[0];
    const marked = mark && wishText(wishOf(mark));
    const offered: Wish[] = [
        ...optionsIn(detail).sort().map((want) => ({want})), {want: null}, ...(chosen ? [{avoid: chosen}] : []),
    ];
    const isOffered = offered.some((wish) => wishText(wish) === marked);
    return (
        <div class="mark-buttons row" role="group" aria-label="It should have been">
            <b>It should have been</b>
            {[...offered, ...(mark && !isOffered ? [wishOf(mark)] : [])].map((wish, index) => {
                const text = wishText(wish);
                const isOption = wish.want && index < offered.length;
                return (
                    <Button key={text} pressed={text === marked} onClick={() =>
                        (mark && !mark.from_game && text === marked ? removeMark(mark) : putMark(detail, wish, mark))}>
                        {isOption ? <Chip option={text}/> : <bdi>{text}</bdi>}
                    </Button>
                );
            })}
        </div>
    );
}
