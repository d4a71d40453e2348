import type {FunctionComponent} from "preact";
import {CurvesView} from "../curves/CurvesView";
import {Effect} from "../effect/Effect";
import {Live} from "../live/Live";
import {ModelView} from "../model/ModelView";
import {place} from "../store/place";
import {Teach} from "../teach/Teach";
import {TextView} from "../text/TextView";
import {WhatIf} from "../what-if/WhatIf";

export interface View {
    /** The place's `view`. */
    id: string;
    title: string;
    purpose: string;
    Part: FunctionComponent;
}

export const VIEWS: View[] = [
    {id: "model", title: "Model", purpose: "Say what agents may do, and when", Part: ModelView},
    {id: "curves", title: "Curves", purpose: "Shape a curve over the inputs that it met", Part: CurvesView},
    {id: "effect", title: "Effect", purpose: "See which recorded decisions your edits change", Part: Effect},
    {id: "what-if", title: "What if", purpose: "Move a decision's inputs, and watch the ranking", Part: WhatIf},
    {id: "teach", title: "Teach", purpose: "Mark wrong decisions, and let deem find the edit", Part: Teach},
    {id: "live", title: "Live", purpose: "Follow the game as it plays", Part: Live},
    {id: "text", title: "Text", purpose: "Edit the JSON itself", Part: TextView},
];

export function currentView(): View {
    return VIEWS.find((view) => view.id === place.value.view) ?? VIEWS[0];
}
