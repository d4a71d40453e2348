// Adding, copying and removing the options of a profile, each of which needs a name of its own.

import type {MenuEntry} from "../controls";
import {replace, set} from "../json/edit";
import {Verbatim, type Written} from "../json/layout";
import {parse, valueAt} from "../json/parse";
import {show} from "./address";
import {change, copyOf, definitions, inside, objectAt} from "./documents";
import {optionsOf, placesOf, type Element} from "./elements";
import {announceRemoval, copiedOf, copyEntry} from "./lists";
import {freeName} from "./names";
import {isSet} from "./schema";

/** Puts it at the end, unless an index is given, and shows it. */
export function addOption(profile: string, name: string, option: Written, index?: number): void {
    const address = definitions("profiles").get(profile);
    if (address) {
        change(`Add option ${name}`, (edits) => edits.insert(inside(address, "options"), option, index));
        show({section: "profiles", name: profile, option: name});
    }
}

/** An option's text, with all that it inherits written out. */
function wholeText(option: Element): Verbatim {
    const [first, ...later] = placesOf(option);
    const keys = later.flatMap((place) => Object.entries(objectAt(place))
        .filter(([, json]) => isSet(json)).map(([key]) => ({key, value: copyOf(inside(place, key))})));
    return new Verbatim(keys.reduce((text, {key, value}) => replace(text, [key], value), copyOf(first).text));
}

/** Under a new name, the copy still runs what the old name stood for. */
function addCopy(profile: string, old: string, {text}: Verbatim, index?: number): void {
    const name = freeName(old, (other) => optionsOf(profile).some((option) => option.name === other));
    const has = (key: string): boolean => isSet(valueAt(parse(text), [key])?.json);
    const pinned = name === old || has("blueprint") || has("behavior") ? text : set(text, ["behavior"], old);
    addOption(profile, name, new Verbatim(name === old ? text : set(pinned, ["name"], name)), index);
}

export function copyingEntries(profile: string, option: Element): MenuEntry[] {
    const next = option.own ? Number(option.own.path.at(-1)) + 1 : undefined;
    return [
        {label: "Duplicate", run: () => addCopy(profile, option.name, wholeText(option), next)},
        copyEntry("option", wholeText(option), option.name),
    ];
}

export function pasteOptionEntry(profile: string): MenuEntry {
    const copied = copiedOf("option");
    return copied !== null && {label: `Paste ${copied.name}`, run: () => addCopy(profile, copied.name, copied.value)};
}

/** An inherited option cannot be taken out, but one that weighs nothing never wins. */
export function removalEntries(option: Element): MenuEntry[] {
    const {name, own, inherited} = option;
    const parent = inherited.at(-1)?.profile;
    const remove = (): void => {
        change(`Remove ${name}`, (edits) => own && edits.set(own, undefined));
        announceRemoval(parent ? `the changes to ${name}` : name);
    };
    return [
        parent !== undefined && {label: "Switch off", hint: "Give it a weight of 0 in this profile",
            run: () => change(`Switch off ${name}`, (edits) => option.write(edits, "weight", 0))},
        own !== null && {label: parent ? `Inherit it all from ${parent}` : "Remove", danger: true, run: remove},
    ];
}
