import type {VNode} from "preact";
import {Empty} from "../controls";

export function Effect(): VNode {
    return <Empty title="This view is not built yet"/>;
}
