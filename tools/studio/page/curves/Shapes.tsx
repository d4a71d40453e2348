// The curves that are there to be picked: the model's own, and the stock ones.

import type {VNode} from "preact";
import {Section} from "../controls";
import {sameJson} from "../json/parse";
import {nameAt} from "../model/address";
import {change, definitions, inside, type Address} from "../model/documents";
import {rangeAt} from "../model/elements";
import {curveAt, isNamedCurve, STOCK_CURVES, type Curve} from "./targets";
import {Thumbnail} from "./Thumbnail";

/** A consideration takes the shape's name, and a named curve takes its numbers. */
function pick(address: Address, name: string, shape: Curve | null): void {
    change(`Give ${nameAt(address)} the shape ${name}`, (edits) => {
        if (isNamedCurve(address)) {
            edits.set(address, {...shape, description: curveAt(address).curve?.description});
        } else {
            edits.set(inside(address, "curve"), name);
        }
    });
}

export function Shapes({address, option}: {address: Address; option: string | null}): VNode {
    const current = curveAt(address);
    const tile = (name: string, shape: Curve | null, title?: string): VNode => {
        const isLike = STOCK_CURVES.has(name) && sameJson(shape, current.curve);
        return (
            <button type="button" key={name} title={title} aria-label={name} onClick={() => pick(address, name, shape)}
                aria-pressed={current.name === undefined ? isLike : name === current.name}>
                <Thumbnail curve={shape} range={rangeAt(address)} option={option}/>
                <bdi>{name.replace("deem/", "").replaceAll("_", " ")}</bdi>
            </button>
        );
    };
    const named = isNamedCurve(address) ? [] : [...definitions("curves")];
    return (
        <>
            <Section title="Stock shapes" hint="Pick one, and then drag it further if you like.">
                <div class="shapes">
                    {[...STOCK_CURVES].map(([name, {curve, description}]) => tile(name, curve, description))}
                </div>
            </Section>
            {named.length > 0 && (
                <Section title="This model's curves">
                    <div class="shapes">{named.map(([name, at]) => tile(name, curveAt(at).curve))}</div>
                </Section>
            )}
        </>
    );
}
