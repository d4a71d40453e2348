import "./text.css";
import type {VNode} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {Icon, NavGroup, NavItem, Sidebar} from "../controls";
import {documents} from "../model/documents";
import {FaultList} from "../model/FaultList";
import {faultClass} from "../model/faults";
import {draft, files} from "../store/draft";
import {go, linkTo, place} from "../store/place";
import {faults} from "../store/session";
import {openEditor, type Editor} from "./editor";

function FileEditor({file}: {file: string}): VNode {
    const holder = useRef<HTMLDivElement>(null);
    const editor = useRef<Editor | null>(null);
    const {reveal} = place.value;
    useLayoutEffect(() => {
        editor.current = holder.current && openEditor(file, holder.current);
        return () => editor.current?.close();
    }, [file]);
    useLayoutEffect(() => {
        if (reveal !== undefined) {
            editor.current?.reveal(reveal);
            go({reveal: undefined}, {replace: true});
        }
    }, [reveal]);
    return <div class="text-editor" ref={holder}/>;
}

export function TextView(): VNode {
    // A fault can hide a model's includes, and a file with unsaved edits can be left out of them.
    const names = [...new Set([...documents.value.map(({file}) => file), ...Object.keys(draft.value)])]
        .filter((name) => files.value.has(name));
    const file = names.find((name) => name === place.value.file) ?? names[0];
    return (
        <div class="split text-view">
            <Sidebar label="Files">
                <NavGroup title="Files">
                    {names.map((name) => (
                        <NavItem key={name} href={linkTo({file: name})} isCurrent={name === file}
                            class={faultClass({file: name, path: []})}>
                            <bdi>{name}</bdi>{Object.hasOwn(draft.value, name) && <small>edited</small>}
                        </NavItem>
                    ))}
                </NavGroup>
            </Sidebar>
            <div class="text-pane">
                <FileEditor file={file}/>
                <section class="text-faults" aria-label="Faults and warnings">
                    <FaultList faults={faults.value}/>
                    {faults.value.length === 0
                        && <p class="row"><Icon name="check"/>The model loads, with no warnings.</p>}
                </section>
            </div>
        </div>
    );
}
