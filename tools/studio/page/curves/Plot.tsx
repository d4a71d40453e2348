// A curve in its input's own units, over the histogram of what it met, with its handles.

import type {RefObject, VNode} from "preact";
import {useLayoutEffect, useRef, useState} from "preact/hooks";
import {binned, heightAt} from "../../../report/page/curves.js";
import {clamp, count, digitsToTell, exactFigure, figure} from "../../../report/page/dom.js";
import {roundTo} from "../controls/numbers";
import type {Range} from "../model/elements";
import type {Histogram} from "../protocol";
import {extentOf, ticksOf, type Extent} from "./axis";
import {Grip, type Write} from "./Grip";
import {
    GRAIN, handlesOf, inputAt, rangeHandle, roundX, strideOf, xOf, type Handle, type Point, type Response,
} from "./handles";
import {withPoint} from "./points";
import type {Samples} from "./samples";

const MARGIN = {left: 44, right: 22, top: 26, bottom: 58};

/** Turns inputs and scores into pixels. */
class Frame {
    readonly left = MARGIN.left;
    readonly top = MARGIN.top;
    readonly right: number;
    readonly bottom: number;

    constructor([width, height]: number[], readonly extent: Extent) {
        this.right = width - MARGIN.right;
        this.bottom = height - MARGIN.bottom;
    }

    get pixelsPerInput(): number {
        return (this.right - this.left) / (this.extent[1] - this.extent[0]);
    }

    /** What lies beyond the frame is drawn at its edge. */
    across(input: number): number {
        return clamp(this.left + (input - this.extent[0]) * this.pixelsPerInput, this.left, this.right);
    }

    down(score: number): number {
        return this.bottom - score * (this.bottom - this.top);
    }

    pixelOf({x, y}: Point, range: Range): [number, number] {
        return [this.across(inputAt(range, x)), this.down(y)];
    }

    /** The line of a curve, which is level outside its range. */
    trace(samples: Samples, range: Range): string {
        const points = samples.map(([x, y]) => this.pixelOf({x, y}, range));
        const rising = range[0] < range[1] ? points : points.reverse();
        return [[this.left, rising[0][1]], ...rising, [this.right, rising[rising.length - 1][1]]].join(" ");
    }
}

function useSize(element: RefObject<Element | null>): number[] {
    const [size, setSize] = useState([0, 0]);
    useLayoutEffect(() => {
        const observer = new ResizeObserver(([{contentRect}]) => setSize([contentRect.width, contentRect.height]));
        if (element.current) {
            observer.observe(element.current);
        }
        return () => observer.disconnect();
    }, []);
    return size;
}

function Axes({frame}: {frame: Frame}): VNode {
    const ticks = ticksOf(frame.extent, (frame.right - frame.left) / 45);
    return (
        <g class="plot-axes">
            {[0, 0.25, 0.5, 0.75, 1].map((score) => (
                <>
                    <line x1={frame.left} x2={frame.right} y1={frame.down(score)} y2={frame.down(score)}/>
                    <text x={frame.left - 12} y={frame.down(score) + 4} text-anchor="end">{score}</text>
                </>
            ))}
            {ticks.map((input) => (
                <>
                    <line x1={frame.across(input)} x2={frame.across(input)} y1={frame.bottom} y2={frame.bottom + 4}/>
                    <text x={frame.across(input)} y={frame.bottom + 18} text-anchor="middle">
                        {figure(input, digitsToTell(ticks))}
                    </text>
                </>
            ))}
        </g>
    );
}

/** What lies beyond the frame has a narrow bar just outside it. A bar that would dwarf the rest is cut short. */
function Bars({frame, histogram}: {frame: Frame; histogram: Histogram}): VNode {
    const bins = binned(histogram, frame.extent);
    const width = (frame.right - frame.left) / (bins.length - 2);
    const [first, second] = bins.slice(1, -1).sort((a, b) => b - a);
    const tallest = Math.min(first, 2.5 * second) || Math.max(...bins);
    const bar = (times: number, bin: number): VNode => {
        const isBeyond = bin === 0 || bin === bins.length - 1;
        const left = bin === 0 ? frame.left - 8 : frame.left + (bin - 1) * width + (isBeyond ? 3 : 1);
        const top = Math.min(frame.down(0.8 * Math.min(1, times / tallest)), frame.bottom - 1.5);
        const [breadth, text] = [isBeyond ? 5 : width - 2, count(Math.ceil(times))];
        return (
            <>
                <rect class={isBeyond ? "is-beyond" : ""} data-count={times} x={left} y={top} rx={1.5} width={breadth}
                    height={frame.bottom - top}><title>{text}</title></rect>
                {times > tallest && (
                    <>
                        <path d={`M${left - 1},${top + 18}l${breadth + 2},-6`}/>
                        {!isBeyond && <text x={left + breadth / 2} y={top - 5} text-anchor="middle">{text}</text>}
                    </>
                )}
            </>
        );
    };
    return <g class="plot-bars">{bins.map((times, bin) => times > 0 && bar(times, bin))}</g>;
}

function RangeMark({frame, range, end}: {frame: Frame; range: Range; end: number}): VNode {
    const [at, text] = [frame.across(range[end]), exactFigure(range[end])];
    const width = 32 + 7.5 * text.length;
    // The two labels make room for each other when the range is narrow.
    const apart = at - frame.across(range[1 - end]);
    const middle = at + Math.sign(range[end] - range[1 - end]) * Math.max(0, (width + 2 - Math.abs(apart)) / 2);
    return (
        <>
            <line class="grip-reach" x1={at} x2={at} y1={frame.top} y2={frame.bottom + 28}/>
            <path class="grip-line" d={`M${at},${frame.top}V${frame.bottom}m0,22v6`}/>
            <rect x={middle - width / 2} y={frame.bottom + 28} width={width} height={22} rx={11}/>
            <text x={middle} y={frame.bottom + 43} text-anchor="middle">‹ {text} ›</text>
        </>
    );
}

function Dot({frame, range, handle}: {frame: Frame; range: Range; handle: Handle}): VNode {
    const [cx, cy] = frame.pixelOf(handle, range);
    const {stem} = handle;
    return (
        <>
            {stem && <path class="grip-line" d={`M${cx},${cy}L${frame.pixelOf(stem, range).join()}`}/>}
            <circle class="grip-halo" cx={cx} cy={cy} r={stem ? 9 : 14}/>
            <circle class="grip-dot" cx={cx} cy={cy} r={stem ? 4 : 6}/>
        </>
    );
}

function readingAt({x, y}: Point, range: Range): string {
    return `${roundTo(inputAt(range, x), strideOf(range))} scores ${y.toFixed(2)}`;
}

/** Reads the curve under the pointer. */
function Probe({frame, range, at}: {frame: Frame; range: Range; at: Point}): VNode {
    const [cx, cy] = frame.pixelOf(at, range);
    return (
        <g class="plot-probe">
            <circle cx={cx} cy={cy} r={3.5}/>
            <text x={frame.right} y={14} text-anchor="end">{readingAt(at, range)}</text>
        </g>
    );
}

interface PlotProps extends Response {
    samples: Samples;
    /** The curve as it was, to compare with. */
    before: {samples: Samples; range: Range} | null;
    /** A group and a named curve have none to drag. */
    hasRange: boolean;
    extent: Extent;
    histogram: Histogram | null;
    colour: string;
    write: Write;
    onDragging: (isDragging: boolean) => void;
}

export function Plot({curve, range, samples, before, hasRange, extent, histogram, colour, ...rest}: PlotProps): VNode {
    const holder = useRef<HTMLDivElement>(null);
    const size = useSize(holder);
    const [probed, setProbed] = useState<number | null>(null);
    const frame = new Frame(size, extent);
    const pixels = {x: frame.pixelsPerInput * (range[1] - range[0]), y: frame.top - frame.bottom};
    const xAt = ({clientX}: MouseEvent): number => {
        const across = clientX - (holder.current?.getBoundingClientRect().left ?? 0);
        return xOf(range, extent[0] + (across - frame.left) / frame.pixelsPerInput);
    };
    const addPoint = (event: MouseEvent): void => {
        const y = (event.clientY - (holder.current?.getBoundingClientRect().top ?? 0) - frame.bottom) / pixels.y;
        if (curve.type === "piecewise") {
            rest.write("Add a point", {curve: withPoint(curve, roundX(range, xAt(event), GRAIN), roundTo(y, GRAIN))});
        }
    };
    const [low, high] = extentOf(range).map((input) => frame.across(input));
    const line = frame.trace(samples, range);
    return (
        <div class="plot" ref={holder} style={{color: colour}}>
            {size[0] > 0 && (
                <svg role="group" aria-label="Plot" onDblClick={addPoint} onPointerLeave={() => setProbed(null)}
                    onPointerMove={(event) => setProbed(event.buttons === 0 ? xAt(event) : null)}>
                    <path class="plot-outside" d={[[frame.left, low], [high, frame.right]]
                        .map(([from, to]) => `M${from},${frame.top}H${to}V${frame.bottom}H${from}z`).join("")}/>
                    <Axes frame={frame}/>
                    {histogram && <Bars frame={frame} histogram={histogram}/>}
                    {before && <polyline class="plot-before" points={frame.trace(before.samples, before.range)}/>}
                    <polygon class="plot-area"
                        points={`${frame.left},${frame.bottom} ${line} ${frame.right},${frame.bottom}`}/>
                    <polyline class="plot-curve" points={line}/>
                    {probed !== null && <Probe {...{frame, range}} at={{x: probed, y: heightAt({samples}, probed)}}/>}
                    {hasRange && ([0, 1] as const).map((end) => (
                        <Grip key={end} handle={rangeHandle(range, end)} pixels={pixels}
                            valueText={`${range[end]}`} {...rest}>
                            <RangeMark frame={frame} range={range} end={end}/>
                        </Grip>
                    ))}
                    {handlesOf(curve, samples, hasRange ? range : null).map((handle) => (
                        <Grip key={handle.label} handle={handle} pixels={pixels} valueText={readingAt(handle, range)}
                            {...rest}>
                            <Dot frame={frame} range={range} handle={handle}/>
                        </Grip>
                    ))}
                </svg>
            )}
        </div>
    );
}
