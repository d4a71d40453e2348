import type {VNode} from "preact";
import {Empty} from "../controls";

export function Teach(): VNode {
    return <Empty title="This view is not built yet"/>;
}
