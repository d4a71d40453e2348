// A curve's numbers, to type instead of dragging.

import type {VNode} from "preact";
import {Button, NumberField, Select} from "../controls";
import {roundTo} from "../controls/numbers";
import type {Json} from "../json/parse";
import {textIn} from "../model/elements";
import {CURVE_TYPES, labelOf, shapeInside, shapeOfKind} from "../model/schema";
import {ValueControl} from "../model/values";
import type {Write} from "./Grip";
import {bendsOf, inputAt, strideOf, xOf, type Response} from "./handles";
import {asType, movedPoint, pointsOf, withAnotherPoint, withInterpolation, withoutPoint} from "./points";
import type {Samples} from "./samples";

interface CurveFormProps extends Response {
    samples: Samples;
    write: Write;
}

function Points({curve, range, samples, write}: CurveFormProps): VNode {
    const points = pointsOf(curve);
    const move = (index: number, x: number, y: number): void =>
        write("Move a point", {curve: movedPoint(curve, index, x, y)});
    return (
        <div class="points" role="group" aria-label="Points">
            <div class="muted"><span>Input</span><span>Score</span></div>
            {points.map(([x, y], index) => (
                <div key={index}>
                    <NumberField label={`Input of point ${index + 1}`} step={strideOf(range)}
                        value={roundTo(inputAt(range, x), strideOf(range) / 100)}
                        onCommit={(input) => move(index, roundTo(xOf(range, input), 1e-6), y)}/>
                    <NumberField label={`Score of point ${index + 1}`} value={y}
                        onCommit={(score) => move(index, x, score)}/>
                    <Button kind="quiet" icon="close" title={`Remove point ${index + 1}`} disabled={points.length === 1}
                        onClick={() => write("Remove a point", {curve: withoutPoint(curve, index)})}/>
                </div>
            ))}
            <Button kind="quiet" icon="add" title="Or double-click the plot"
                onClick={() => write("Add a point", {curve: withAnotherPoint(curve, samples)})}>Add a point</Button>
        </div>
    );
}

export function CurveForm(props: CurveFormProps): VNode {
    const {curve, samples, write} = props;
    const shape = shapeOfKind("curve", curve);
    const isIdle = (key: string): boolean =>
        key === "exponent" && (curve.type === "linear" || bendsOf(curve).length === 0);
    const keys = Object.keys(shape.properties).filter((key) => !["type", "points", "description"].includes(key)
        && !isIdle(key) && CURVE_TYPES.includes(textIn(curve.type) ?? ""));
    const setKey = (key: string, value: Json | undefined): void => write(`Change ${key.replace("_", " ")}`,
        {curve: key === "interpolation" ? withInterpolation(curve, textIn(value)) : {...curve, [key]: value}});
    return (
        <>
            <label class="setting">Type
                <Select label="Type" value={textIn(curve.type) ?? ""} choices={CURVE_TYPES}
                    onChange={(type) => write("Change the type", {curve: asType(curve, type, samples)})}/>
            </label>
            {keys.map((key) => {
                const inner = shapeInside(shape, key);
                return (
                    <label key={key} class="setting" title={inner.description}>{labelOf(key)}
                        <ValueControl label={labelOf(key)} shape={inner} value={curve[key] ?? undefined}
                            fallback={inner.default} required={shape.required.includes(key)}
                            onChange={(value) => setKey(key, value)}/>
                    </label>
                );
            })}
            {curve.type === "piecewise" && <Points {...props}/>}
        </>
    );
}
