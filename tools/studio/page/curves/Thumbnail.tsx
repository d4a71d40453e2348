import type {VNode} from "preact";
import {useMemo} from "preact/hooks";
import {colourOf} from "../../../report/page/model.js";
import type {Range} from "../model/elements";
import {useSampled} from "./samples";
import type {Curve} from "./targets";

interface ThumbnailProps {
    curve: Curve | null;
    /** Inputs always rise to the right, so a range that falls mirrors the curve. */
    range: Range;
    /** Gives it its colour. */
    option: string | null;
}

export function Thumbnail({curve, range, option}: ThumbnailProps): VNode {
    const isMirrored = range[1] < range[0];
    const samples = useSampled(curve)?.samples;
    const points = useMemo(() => samples?.map(([x, y]) => [isMirrored ? 1 - x : x, 1 - y]).join(" "),
        [samples, isMirrored]);
    return (
        <svg class="thumbnail" viewBox="-0.1 -0.14 1.2 1.28" preserveAspectRatio="none" aria-hidden="true"
            style={{color: option === null ? "var(--accent)" : colourOf(option)}}>
            {points && <polygon points={isMirrored ? `1,1 ${points} 0,1` : `0,1 ${points} 1,1`}/>}
            <polyline points={points}/>
        </svg>
    );
}
