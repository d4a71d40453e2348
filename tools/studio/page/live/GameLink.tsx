import type {VNode} from "preact";
import {Icon} from "../controls";
import {isUnsaved} from "../store/draft";
import {description, isFaulty, traceStatus} from "../store/session";

/** Whether the game has the model that the studio shows, and if not, what it would take. */
export function GameLink(): VNode {
    const trace = traceStatus.value;
    const isSame = !isFaulty.value && trace?.model === description.value?.model;
    const text = (): string => {
        if (isFaulty.value) {
            return "The model has faults";
        }
        if (trace?.ended) {
            return isSame ? "The game ran this model" : "The game ran another model";
        }
        if (isSame) {
            return "The game runs this model";
        }
        return isUnsaved.value ? "Save to send your edits to the game" : "Waiting for the game to reload";
    };
    return (
        <span class={isSame ? "game-link is-good" : "game-link changed"} role="status"
            title="A game picks up a save when it next calls deem_load_changes().">
            <Icon name={isSame ? "check" : "link"}/>{text()}
        </span>
    );
}
