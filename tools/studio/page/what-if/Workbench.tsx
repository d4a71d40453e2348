// The sliders beside the ranking that they move.

import type {ComponentChildren, VNode} from "preact";
import {useState} from "preact/hooks";
import {Button} from "../controls";
import {roundTo} from "../controls/numbers";
import {Outcome} from "../decisions/Decision";
import {Ranking, type Scores} from "../decisions/Ranking";
import type {Ranking as Judged} from "../protocol";
import {SaveScenario, type Saving} from "./SaveScenario";
import {contextOfLabel, Sliders, type Bench} from "./Sliders";
import {ENDLESS} from "./world";

type Flip = Judged["flips"][number];

/** The roundest number that is just inside a flip's interval. */
function valueWithin(flip: Flip): number {
    const [from, to] = [flip.value, flip.limit].map((end) => Math.max(-ENDLESS, Math.min(Number(end), ENDLESS)));
    const inwards = flip.rising ? Math.ceil : Math.floor;
    const magnitude = Math.floor(Math.log10(Math.max(Math.abs(from), 1)));
    const tries = [1, 2, 3, 4].map((places) => 10 ** (magnitude - places))
        .map((step) => roundTo(inwards(from / step) * step, step));
    return tries.find((value) => (value - from) * (to - value) >= 0) ?? from;
}

function Flips({bench, flips}: {bench: Bench; flips: Flip[]}): VNode | null {
    const tryOut = (flip: Flip): void => bench.moves.add({
        context: flip.subject === null ? undefined : contextOfLabel(bench, flip.subject),
        key: flip.input.replace(/^(agent|context)\./, ""), to: valueWithin(flip),
    });
    const hasSlider = ({input}: Flip): boolean =>
        !/^=|^best\(/.test(bench.model.inputs.find(({name}) => name === input)?.input ?? input);
    return flips.length === 0 ? null : (
        <section class="card" aria-label="Flips">
            <h4>What would change the choice</h4>
            <ul class="flips">
                {flips.map((flip) => (
                    <li>
                        <bdi>{flip.text}</bdi>
                        {hasSlider(flip) && <Button onClick={() => tryOut(flip)}>Try it</Button>}
                    </li>
                ))}
            </ul>
        </section>
    );
}

interface Props {
    /** It starts the bar, before the buttons that every what-if has. */
    bar: ComponentChildren;
    /** Tells one decision or step from another. */
    source: string;
    bench: Bench;
    /** After the moves, and before them. */
    now: Judged | null;
    before: Scores | null;
    /** Whether contexts can be added and removed. */
    isOpenEnded: boolean;
    saving: () => Promise<Saving>;
    /** They go between the bar and the sliders. */
    children?: ComponentChildren;
}

export function Workbench({bar, source, bench, now, before, isOpenEnded, saving, children}: Props): VNode {
    const [saved, setSaved] = useState<Saving | null>(null);
    const isMoved = bench.moves.list.length > 0;
    const compared = isMoved && before ? before : undefined;
    return (
        <div class="page stack">
            <div class="view-bar what-if-bar">
                {bar}
                <Button icon="reset" title="Put every input back" disabled={!isMoved}
                    onClick={() => bench.moves.reset()}/>
                <Button onClick={() => void saving().then(setSaved)}>Save as scenario</Button>
            </div>
            {children}
            <div class="workbench">
                <Sliders key={source} bench={bench} isOpenEnded={isOpenEnded}
                    order={before?.candidates.map(([, , label]) => label) ?? []}/>
                <div class="stack">
                    {now && (
                        <section class="card" aria-label="Ranking">
                            <Outcome scores={now} before={compared} cause="with these inputs"/>
                            <Ranking scores={now} before={compared} folded/>
                        </section>
                    )}
                    {now && <Flips bench={bench} flips={now.flips}/>}
                </div>
            </div>
            {saved && (
                <SaveScenario saving={saved} shown={now?.choice?.[2] ?? null} onSaved={() => bench.moves.reset()}
                    onClose={() => setSaved(null)}/>
            )}
        </div>
    );
}
