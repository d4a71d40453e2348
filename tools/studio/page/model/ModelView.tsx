import "./model.css";
import type {VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {currentSubject, type Subject} from "./address";
import {DefinitionPage} from "./DefinitionPage";
import {definitions, unreadable} from "./documents";
import {optionsOf} from "./elements";
import {PageFaults, Unreadable} from "./FaultList";
import {NameDialog} from "./NameDialog";
import {OptionPage} from "./OptionPage";
import {Outline} from "./Outline";
import {Overview} from "./Overview";
import {ProfilePage} from "./ProfilePage";

function Page({subject}: {subject: Subject | null}): VNode {
    const address = subject && definitions(subject.section).get(subject.name);
    if (!address) {
        return <Overview/>;
    }
    if (subject.section !== "profiles") {
        return <><DefinitionPage {...subject} address={address}/><PageFaults address={address}/></>;
    }
    const option = optionsOf(subject.name).find(({name}) => name === subject.option);
    return option ? <><OptionPage profile={subject.name} option={option}/><PageFaults address={option.own}/></>
        : <><ProfilePage name={subject.name} address={address}/><PageFaults address={address}/></>;
}

export function ModelView(): VNode {
    const subject = currentSubject();
    const pane = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        pane.current?.scrollTo(0, 0);
    }, [JSON.stringify(subject)]);
    return unreadable.value ? <Unreadable file={unreadable.value.file}/> : (
        <div class="split">
            <Outline current={subject}/>
            <div class="pane" ref={pane}><div class="page is-form"><Page subject={subject}/></div></div>
            <NameDialog/>
        </div>
    );
}
