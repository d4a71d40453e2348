import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {Chip, Empty, LinkButton, matches, NavGroup, NavItem, SearchBox, Sidebar} from "../controls";
import {currentSubject, linkToSubject, subjectAt, titleOf} from "../model/address";
import {commentAt, keyOf, objectAt, unreadable} from "../model/documents";
import {isGroup, rangeAt, textIn} from "../model/elements";
import {PageFaults, Unreadable} from "../model/FaultList";
import {faultClass} from "../model/faults";
import {Users} from "../model/Heading";
import {NameDialog} from "../model/NameDialog";
import {CurveEditor} from "./CurveEditor";
import {askedTarget, curveAt, linkToCurve, targetLists, type Target, type TargetList} from "./targets";
import {Thumbnail} from "./Thumbnail";

function TargetLinks({list: {option, targets}, current}: {list: TargetList; current: Target}): VNode {
    return (
        <>
            {option !== null && <div class="nav-option"><Chip option={option}/></div>}
            {targets.map(({address, name}) => (
                <NavItem key={keyOf(address)} href={linkToCurve(address)} isCurrent={address === current.address}
                    class={(option === null ? "" : "is-inner") + faultClass(address)}>
                    <Thumbnail curve={curveAt(address).curve} range={rangeAt(address)} option={option}/>
                    <bdi>{name}</bdi>
                </NavItem>
            ))}
        </>
    );
}

function Targets({lists, current}: {lists: TargetList[]; current: Target}): VNode {
    const [search, setSearch] = useState("");
    const found = lists.map((list) => ({...list, targets: list.targets.filter(({address, name}) =>
        matches(search, name, list.option ?? "", list.profile, textIn(objectAt(address).input)))}))
        .filter(({targets}) => targets.length > 0);
    return (
        <Sidebar label="Curves">
            <SearchBox value={search} onInput={setSearch}/>
            {[...new Set(found.map(({title}) => title))].map((title) => (
                <NavGroup key={title} title={title}>
                    {found.filter((list) => list.title === title)
                        .map((list) => <TargetLinks key={list.option} list={list} current={current}/>)}
                </NavGroup>
            ))}
            {found.length === 0 && <p>Nothing has that in its name.</p>}
        </Sidebar>
    );
}

function TargetHeading({target: {address, name}}: {target: Target}): VNode {
    const subject = subjectAt(address);
    const comment = commentAt(address);
    return (
        <header class="heading">
            <div class="heading-above">{subject && <a href={linkToSubject(subject)}>{titleOf(subject)}</a>}</div>
            <h1><bdi>{name}</bdi>{isGroup(address) && <small> takes its group's combined score</small>}</h1>
            {comment && <p class="comment">{comment}</p>}
            {subject && subject.section !== "profiles" && <Users section={subject.section} name={subject.name}/>}
        </header>
    );
}

/** The one that the address asks for, or else one of what the Model view shows, or else one of the largest profile. */
function currentTarget(lists: TargetList[]): Target | undefined {
    const [asked, subject] = [keyOf(askedTarget()), currentSubject()];
    const sizeOf = ({profile}: TargetList): number =>
        lists.flatMap((list) => (profile !== undefined && list.profile === profile ? list.targets : [])).length;
    const nearest = lists.find(({profile, option}) => subject?.section === "profiles" && profile === subject.name
        && option === (subject.option ?? option));
    return lists.flatMap(({targets}) => targets).find(({address}) => keyOf(address) === asked)
        ?? (nearest ?? lists.toSorted((a, b) => sizeOf(b) - sizeOf(a)).at(0))?.targets[0];
}

export function CurvesView(): VNode {
    if (unreadable.value) {
        return <Unreadable file={unreadable.value.file}/>;
    }
    const lists = targetLists();
    const target = currentTarget(lists);
    return target ? (
        <div class="split">
            <Targets lists={lists} current={target}/>
            <div class="pane">
                <div class="page" key={keyOf(target.address)}>
                    <TargetHeading target={target}/>
                    <CurveEditor address={target.address}/>
                    <PageFaults address={target.address}/>
                </div>
            </div>
            <NameDialog/>
        </div>
    ) : (
        <Empty title="There are no curves yet">
            <p>
                A curve turns an input, such as health, into a score. Add a consideration to an option, and
                shape it here.
            </p>
            <LinkButton kind="primary" href={linkToSubject(currentSubject())}>Go to the model</LinkButton>
        </Empty>
    );
}
