// What must be seen in every view until it is dealt with.

import type {ComponentChildren, VNode} from "preact";
import {connected} from "../client";
import {Button, Icon, TextField} from "../controls";
import {draft, files, isUnsaved, settle} from "../store/draft";
import {addressWithWork} from "../store/keeping";
import {dismiss, notices} from "../store/notices";
import {openDialog} from "./commands";

function Banner({children, actions}: {children: ComponentChildren; actions?: ComponentChildren}): VNode {
    return <div class="banner" role="alert"><Icon name="alert"/><p>{children}</p>{actions}</div>;
}

function downloadDraft(): void {
    for (const [path, text] of Object.entries(draft.peek())) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([text], {type: "application/json"}));
        link.download = path.slice(path.lastIndexOf("/") + 1);
        link.click();
        URL.revokeObjectURL(link.href);
    }
}

const download = <Button onClick={downloadDraft}>Download my edits</Button>;

function ServerGone(): VNode {
    const isStudio = (text: string): boolean => URL.canParse(text) && new URL(text).protocol === location.protocol
        && new URL(text).hostname === location.hostname;
    const actions = (
        <>
            <TextField label="The studio's new address" placeholder="Paste the new address" value=""
                problemWith={(text) => (isStudio(text) ? undefined : "That is not an address of the studio.")}
                onCommit={(text) => location.assign(addressWithWork(new URL(text)))}/>
            {download}
        </>
    );
    return (
        <Banner actions={isUnsaved.value && actions}>
            <b>The studio's server has gone.</b> Start <code>deem studio</code> again.
            {isUnsaved.value && " Your edits are safe in this tab, and go with you to the address that it prints."}
        </Banner>
    );
}

export function ConflictChoice({path}: {path: string}): VNode {
    return (
        <>
            <Button onClick={() => settle(path, "mine")}>Keep mine</Button>
            <Button onClick={() => settle(path, "theirs")} title="Undo brings yours back">Take theirs</Button>
        </>
    );
}

function Conflict({path}: {path: string}): VNode {
    const compare = <Button onClick={() => (openDialog.value = "changes")}>Compare</Button>;
    return (
        <Banner actions={<>{compare}<ConflictChoice path={path}/></>}>
            <b><bdi>{path}</bdi> was changed outside the studio,</b> in lines that you have edited too.
        </Banner>
    );
}

export function Banners(): VNode {
    const all = [...files.value.values()];
    return (
        <div class="banners">
            {!connected.value && <ServerGone/>}
            {all.filter((file) => file.conflict).map(({disk}) => <Conflict key={disk.path} path={disk.path}/>)}
            {all.filter((file) => file.disk.problem && file.text !== file.disk.text).map(({disk}) => (
                <Banner key={disk.path} actions={download}><b>This cannot be saved yet.</b> {disk.problem}</Banner>
            ))}
        </div>
    );
}

export function Notices(): VNode {
    return (
        <div class="toasts" aria-live="polite">
            {notices.value.map((notice) => (
                <div key={notice.text} class={`toast is-${notice.tone}`}
                    role={notice.tone === "error" ? "alert" : "status"}>
                    <span>{notice.text}</span>
                    {notice.action && (
                        <Button kind="quiet" onClick={() => {
                            dismiss(notice);
                            notice.action?.run();
                        }}>{notice.action.label}</Button>
                    )}
                    {notice.tone === "error" && (
                        <Button kind="quiet" icon="close" title="Dismiss" onClick={() => dismiss(notice)}/>
                    )}
                </div>
            ))}
        </div>
    );
}
