import type {VNode} from "preact";
import {colourOf} from "../../../report/page/model.js";
import {useSampled} from "./samples";
import type {Curve} from "./targets";

interface ThumbnailProps {
    curve: Curve | null;
    /** Its range falls. Inputs always rise to the right, so it is then drawn the other way round. */
    isMirrored?: boolean;
    /** Gives it its colour. */
    option: string | null;
}

export function Thumbnail({curve, isMirrored, option}: ThumbnailProps): VNode {
    const samples = useSampled(curve)?.samples ?? [];
    const points = samples.map(([x, y]) => `${(isMirrored ? 1 - x : x).toFixed(3)},${(1 - y).toFixed(3)}`).join(" ");
    return (
        <svg class="thumbnail" viewBox="-0.1 -0.14 1.2 1.28" preserveAspectRatio="none" aria-hidden="true"
            style={{color: option === null ? "var(--accent)" : colourOf(option)}}>
            {points && <polygon points={isMirrored ? `1,1 ${points} 0,1` : `0,1 ${points} 1,1`}/>}
            <polyline points={points}/>
        </svg>
    );
}
