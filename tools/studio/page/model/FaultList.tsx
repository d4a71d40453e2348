import type {VNode} from "preact";
import type {Fault} from "../protocol";

export function FaultList({faults}: {faults: Fault[]; onFollow?: () => void}): VNode {
    return <ul>{faults.map((fault) => <li>{fault.file}:{fault.line}: {fault.message}</li>)}</ul>;
}
