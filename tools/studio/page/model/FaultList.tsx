import type {VNode} from "preact";
import {Empty, Icon, LinkButton} from "../controls";
import {sameJson} from "../json/parse";
import type {Fault} from "../protocol";
import {linkTo, place} from "../store/place";
import {faults} from "../store/session";
import {currentSubject, linkToSubject, subjectAt, titleOf} from "./address";
import {unreadable, type Address} from "./documents";
import {addressOf, faultsWithin} from "./faults";

const linkToFault = ({file, line, column}: Fault): string => linkTo({view: "text", file, reveal: `${line}:${column}`});

/** Each leads to its element, where the forms can show that, and to its line. */
export function FaultList({faults: listed, onFollow}: {faults: Fault[]; onFollow?: () => void}): VNode | null {
    return listed.length === 0 ? null : (
        <ul class="fault-list">
            {listed.map((fault) => {
                const {file, line, message, warning} = fault;
                const subject = unreadable.value || (place.value.view === "text" && !onFollow) ? null
                    : subjectAt(addressOf(fault));
                return (
                    <li class={warning ? "is-warning" : "is-fault"}>
                        <Icon name="alert"/>
                        <span>{message.charAt(0).toUpperCase() + message.slice(1)}</span>
                        {subject && (onFollow || !sameJson(subject, currentSubject()))
                            && <a href={linkToSubject(subject)} onClick={onFollow}>{titleOf(subject)}</a>}
                        <a href={linkToFault(fault)} onClick={onFollow}>{line > 0 ? `${file}:${line}` : file}</a>
                    </li>
                );
            })}
        </ul>
    );
}

/** Stays in sight at the foot of a page, where its coming and going moves nothing that is being dragged. */
export function PageFaults({address}: {address: Address | null}): VNode {
    return <div class="page-faults" aria-live="polite"><FaultList faults={faultsWithin(address)}/></div>;
}

/** Takes the place of a view that needs every file to be JSON. */
export function Unreadable({file}: {file: string}): VNode {
    return (
        <Empty title={`${file} cannot be read as a model`}>
            <FaultList faults={faults.value}/>
            <p>Mend its text, or undo the last edit, and this view will come back.</p>
            <LinkButton kind="primary" href={faults.value.length > 0 ? linkToFault(faults.value[0])
                : linkTo({view: "text", file})}>Show the text</LinkButton>
        </Empty>
    );
}
