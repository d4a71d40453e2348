import type {VNode} from "preact";
import {Icon} from "../controls";
import type {Fault} from "../protocol";
import {linkTo, place} from "../store/place";
import {linkToSubject, subjectAt, titleOf} from "./address";
import {unreadable} from "./documents";
import {addressOf} from "./faults";

/** Each leads to its element, where the forms can show that, and to its line. */
export function FaultList({faults, onFollow}: {faults: Fault[]; onFollow?: () => void}): VNode {
    return (
        <ul class="fault-list">
            {faults.map((fault) => {
                const {file, line, column, message, warning} = fault;
                const subject = unreadable.value || (place.value.view === "text" && !onFollow) ? null
                    : subjectAt(addressOf(fault));
                return (
                    <li class={warning ? "is-warning" : "is-fault"}>
                        <Icon name="alert"/>
                        <span>{message.charAt(0).toUpperCase() + message.slice(1)}</span>
                        {subject && <a href={linkToSubject(subject)} onClick={onFollow}>{titleOf(subject)}</a>}
                        <a href={linkTo({view: "text", file, reveal: `${line}:${column}`})} onClick={onFollow}>
                            {line > 0 ? `${file}:${line}` : file}
                        </a>
                    </li>
                );
            })}
        </ul>
    );
}
