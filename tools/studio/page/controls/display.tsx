import type {ComponentChildren, VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {colourOf} from "../../../report/page/model.js";

/** An option's name or a candidate's label, in the option's colour. Null is doing nothing. */
export function Chip({option, children}: {option: string | null; children?: ComponentChildren}): VNode {
    return (
        <span class="chip">
            <i style={{background: colourOf(option)}}/>
            <bdi>{children ?? option ?? "nothing"}</bdi>
        </span>
    );
}

/** What a view shows when it has nothing yet: why, and what to do about it. */
export function Empty({title, children}: {title: string; children?: ComponentChildren}): VNode {
    return <div class="empty"><h2>{title}</h2>{children}</div>;
}

interface SectionProps {
    title: string;
    hint?: ComponentChildren;
    actions?: ComponentChildren;
    children?: ComponentChildren;
}

export function Section({title, hint, actions, children}: SectionProps): VNode {
    return (
        <section class="section" aria-label={title}>
            <header>
                <h2>{title}</h2>
                <span class="section-hint">{hint}</span>
                {actions}
            </header>
            {children}
        </section>
    );
}

type Drawn = Node | string | false | null | undefined;

interface MountProps {
    draw: () => Drawn | Drawn[];
    inputs: unknown[];
    class?: string;
}

/** Shows elements that the report's code makes. It draws them again when one of `inputs` changes. */
export function Mount({draw, inputs, ...rest}: MountProps): VNode {
    const holder = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        holder.current?.replaceChildren(...[draw()].flat().filter((child): child is Node | string => Boolean(child)));
    }, inputs);
    return <div class={rest.class} ref={holder}/>;
}
