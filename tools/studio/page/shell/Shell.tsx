import "./shell.css";
import {useSignalEffect} from "@preact/signals";
import type {ComponentChildren, VNode} from "preact";
import {useErrorBoundary, useLayoutEffect} from "preact/hooks";
import {Button, Empty} from "../controls";
import {commitFocusedField} from "../controls/TextField";
import {EffectBar} from "../effect/EffectBar";
import {isUnsaved} from "../store/draft";
import {messageOf} from "../store/notices";
import {opening} from "../store/session";
import {Banners, Notices} from "./Banners";
import {onKeyDown} from "./commands";
import {Dialogs} from "./dialogs";
import {TopBar} from "./TopBar";
import {currentView} from "./views";

/** A part that fails leaves the rest, and so Save and Undo, working. */
function Guarded({children}: {children: ComponentChildren}): VNode {
    const [error, retry] = useErrorBoundary(reportError) as [unknown, () => void];
    return error === undefined ? <>{children}</> : (
        <Empty title="This view has failed">
            <p>{messageOf(error)}</p>
            <p>Your edits are safe, and the other views still work.</p>
            <Button onClick={retry}>Try again</Button>
        </Empty>
    );
}

export function Shell(): VNode {
    const {id, title, Part} = currentView();
    useLayoutEffect(() => {
        addEventListener("keydown", onKeyDown);
        addEventListener("beforeunload", commitFocusedField);
    }, []);
    useSignalEffect(() => {
        document.title = `${isUnsaved.value ? "• " : ""}${opening.model} – deem studio`;
    });
    return (
        <div class="shell">
            <TopBar/>
            <Banners/>
            <main class="stage view" aria-label={title} key={id}><Guarded><Part/></Guarded></main>
            <div class="foot view"><Notices/><Guarded><EffectBar/></Guarded></div>
            <Dialogs/>
        </div>
    );
}
