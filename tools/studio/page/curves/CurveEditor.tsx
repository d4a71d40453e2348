// The plot of one curve, with its numbers beside it and the stock shapes beneath.

import "./curves.css";
import type {VNode} from "preact";
import {useMemo, useRef, useState} from "preact/hooks";
import {counted} from "../../../report/page/dom.js";
import {colourOf} from "../../../report/page/model.js";
import {Button} from "../controls";
import {sameJson} from "../json/parse";
import {linkToSubject, nameAt, subjectAt} from "../model/address";
import {change, copyOf, inside, isWithin, objectAt, type Address} from "../model/documents";
import {elementAt, isGroup, rangeAt, textIn, type Range} from "../model/elements";
import {KeyControl} from "../model/Form";
import {askForName} from "../model/NameDialog";
import {usesOf} from "../model/references";
import {diskRevision} from "../store/session";
import {extentOf, extentToShow, rangeCovering, usualExtent, type Extent} from "./axis";
import {CurveForm} from "./CurveForm";
import type {Write} from "./Grip";
import {MetFacts, useMet} from "./met";
import {Plot} from "./Plot";
import {useSampled, type Samples} from "./samples";
import {Shapes} from "./Shapes";
import {curveAt, isNamedCurve} from "./targets";

const STRAIGHT: Samples = [[0, 0], [1, 1]];

/** It writes only what differs from how things are now, so that dragging a range leaves a stock curve a name. */
function writerAt(address: Address): Write {
    const [{curve, home}, range, name] = [curveAt(address), rangeAt(address), nameAt(address)];
    return (label, changes, gestureKey) => change(`${label} of ${name}`, (edits) => {
        if (changes.range && !sameJson(changes.range, range)) {
            edits.set(inside(address, "range"), changes.range);
        }
        if (changes.curve && !sameJson(changes.curve, curve)) {
            edits.set(home, changes.curve);
        }
    }, gestureKey);
}

/** The plot keeps its scale for as long as the range fits it well, so that nothing shifts under the pointer. */
function useExtent(range: Range, met: Extent | null, isDragging: boolean): Extent {
    const shown = useRef<{extent: Extent; hasMet: boolean} | null>(null);
    const [[low, high], wanted] = [extentOf(range), extentToShow(range, met)];
    const suits = ([least, greatest]: Extent): boolean => {
        const width = greatest - least;
        const ratio = width / (wanted[1] - wanted[0]);
        return Math.min(low - least, greatest - high) > 0.02 * width && ratio > 0.6 && ratio < 2.5;
    };
    if (!shown.current || (!isDragging && (shown.current.hasMet !== (met !== null) || !suits(shown.current.extent)))) {
        shown.current = {extent: wanted, hasMet: met !== null};
    }
    return shown.current.extent;
}

/** Says when a drag would move others too, and offers a way out. */
function Sharing({address}: {address: Address}): VNode | null {
    const {curve, home, name} = curveAt(address);
    if (name !== undefined && !isWithin(home, address)) {
        const others = usesOf("curves", name).length - 1;
        const copy = (): void => change(`Copy ${name} into ${nameAt(address)}`,
            (edits) => edits.replace(inside(address, "curve"), copyOf(home)));
        return (
            <div class="sharing">
                <p>
                    This is the curve <a href={linkToSubject({section: "curves", name})}><bdi>{name}</bdi></a>.
                    {others > 0 && ` Its shape moves in ${counted(others, "other place")} too.`}
                </p>
                <Button onClick={copy}>Make its own copy</Button>
            </div>
        );
    }
    return curve && !isNamedCurve(address) ? (
        <Button kind="quiet" icon="link" title="Name this curve, so that other considerations can use it"
            onClick={() => askForName({section: "curves", from: inside(address, "curve"),
                value: name === undefined && objectAt(home) === curve ? undefined : curve})}>Share the curve…</Button>
    ) : null;
}

function RangeForm({address, met, write}: {address: Address; met: Extent | null; write: Write}): VNode {
    const range = rangeAt(address);
    const element = elementAt(address, nameAt(address));
    const covering = met && met[0] < met[1] ? rangeCovering(met, range) : null;
    return (
        <>
            <label class="setting">Input<KeyControl element={element} name="input"/></label>
            <div class="setting">Range<KeyControl element={element} name="range"/></div>
            <div class="row range-actions">
                <Button title="Exchange the ends of the range"
                    onClick={() => write("Flip the range", {range: [range[1], range[0]]})}>Flip</Button>
                {covering && (
                    <Button title={`From ${covering.join(" to ")}`} disabled={sameJson(covering, range)}
                        onClick={() => write("Fit the range", {range: covering})}>Cover what it met</Button>
                )}
            </div>
            <hr/>
        </>
    );
}

/** `address` is that of a consideration, a group or a named curve. Give each its own key. */
export function CurveEditor({address}: {address: Address}): VNode {
    const [isDragging, setDragging] = useState(false);
    const {curve, name} = curveAt(address);
    const range = rangeAt(address);
    const hasRange = !isNamedCurve(address) && !isGroup(address);
    const option = subjectAt(address)?.option ?? null;
    const met = useMet(address, hasRange ? textIn(objectAt(address).input) : undefined, isDragging);
    const usual = usualExtent(met.histogram);
    const extent = useExtent(range, usual, isDragging);
    const sampled = useSampled(curve);
    const before = useMemo(() => ({curve, range}), [diskRevision.value]);
    const samplesBefore = useSampled(before.curve)?.samples;
    const write = writerAt(address);
    const fault = curve ? sampled?.fault : `No curve has the name ${name}. Pick one below.`;
    return (
        <>
            <div class="card curve-editor">
                <div>
                    {curve && sampled?.samples ? (
                        <Plot {...{curve, range, hasRange, write}} samples={sampled.samples} onDragging={setDragging}
                            extent={hasRange ? extent : [-0.04, 1.04]} histogram={met.histogram}
                            colour={option === null ? "var(--accent)" : colourOf(option)}
                            before={samplesBefore && !sameJson(before, {curve, range})
                                ? {samples: samplesBefore, range: before.range} : null}/>
                    ) : <div class="plot alert">{fault}</div>}
                    {hasRange && <MetFacts met={met} range={range}/>}
                </div>
                <aside aria-label="Numbers">
                    {hasRange && <RangeForm address={address} met={usual} write={write}/>}
                    {curve && <CurveForm {...{curve, range, write}} samples={sampled?.samples ?? STRAIGHT}/>}
                    <Sharing address={address}/>
                </aside>
            </div>
            <Shapes address={address} option={option}/>
        </>
    );
}
