import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {counted} from "../../../report/page/dom.js";
import {Chip, Empty, LinkButton, matches, NavGroup, NavItem, SearchBox, Sidebar} from "../controls";
import {currentSubject, linkToSubject, subjectAt, titleOf} from "../model/address";
import {commentAt, isSame, keyOf, objectAt, unreadable} from "../model/documents";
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

/** Past this many curves, only one profile's are listed at a time, as each move of a drag draws them all. */
const MOST_LISTED = 80;

const targetsIn = (lists: TargetList[]): Target[] => lists.flatMap(({targets}) => targets);

function Targets({lists, current}: {lists: TargetList[]; current: Target}): VNode {
    const [search, setSearch] = useState("");
    const found = search === "" ? lists : lists.map((list) => ({
        ...list,
        targets: list.targets.filter(({address, name}) =>
            matches(search, name, list.option ?? "", list.title, textIn(objectAt(address).input))),
    })).filter(({targets}) => targets.length > 0);
    const isLong = targetsIn(found).length > MOST_LISTED;
    const group = (title: string): VNode => {
        const own = found.filter((list) => list.title === title);
        const targets = targetsIn(own);
        return (
            <NavGroup key={title} title={title}>
                {isLong && !targets.includes(current) ? (
                    <NavItem href={linkToCurve(targets[0].address)} isCurrent={false}>
                        {counted(targets.length, "curve")}
                    </NavItem>
                ) : own.map((list) => <TargetLinks key={list.option} list={list} current={current}/>)}
            </NavGroup>
        );
    };
    return (
        <Sidebar label="Curves">
            <SearchBox value={search} onInput={setSearch}/>
            {[...new Set(found.map(({title}) => title))].map(group)}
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
    const [asked, subject] = [askedTarget(), currentSubject()];
    const nearest = lists.find(({profile, option}) => subject?.section === "profiles" && profile === subject.name
        && option === (subject.option ?? option));
    const sizes = new Map(lists.map(({profile}) => [profile, 0]));
    lists.forEach(({profile, targets}) => profile && sizes.set(profile, (sizes.get(profile) ?? 0) + targets.length));
    return targetsIn(lists).find(({address}) => isSame(address, asked))
        ?? (nearest ?? lists.find(({profile}) => sizes.get(profile) === Math.max(...sizes.values())))?.targets[0];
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
