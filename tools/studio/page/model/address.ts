// What the Model view shows, as the place's key `at` gives it.

import {go, linkTo, place, type Place} from "../store/place";
import {definitions, isSection, objectAt, SECTIONS, type Address, type Section} from "./documents";
import {optionNameAt, optionsOf, textIn} from "./elements";

/** A definition, or one of a profile's options. */
export interface Subject {
    section: Section;
    name: string;
    option?: string;
}

/** Reads a place's key that holds a list as JSON. */
export function listInPlace(key: string): (string | number)[] {
    try {
        return [JSON.parse(place.value[key] ?? "[]") as unknown].flat()
            .filter((step) => typeof step === "string" || typeof step === "number");
    } catch {
        return [];
    }
}

function askedSubject(): Subject | null {
    const [section, name, option] = listInPlace("at").map(String);
    return isSection(section) ? {section, name, option} : null;
}

function exists({section, name, option}: Subject): boolean {
    return definitions(section).has(name)
        && (option === undefined || optionsOf(name).some((each) => each.name === option));
}

/** What the address asks for, or the nearest to it that is still there. Null is the overview. */
export function currentSubject(): Subject | null {
    const asked = askedSubject();
    return (asked && [asked, {...asked, option: undefined}].find(exists)) ?? null;
}

export function placeOf(subject: Subject | null): Place {
    const steps = subject && [subject.section, subject.name, subject.option ?? []].flat();
    return {view: "model", at: steps ? JSON.stringify(steps) : undefined};
}

export const linkToSubject = (subject: Subject | null): string => linkTo(placeOf(subject));
export const show = (subject: Subject | null, replace = false): void => go(placeOf(subject), {replace});

export function linkToOption(profile: string, option: string): string {
    return linkToSubject({section: "profiles", name: profile, option});
}

export function subjectAt({file, path}: Address): Subject | null {
    const [section, name, key, index] = path;
    if (!isSection(section) || typeof name !== "string") {
        return null;
    }
    const isOption = section === "profiles" && key === "options" && typeof index === "number";
    return {section, name, option: isOption ? optionNameAt({file, path: path.slice(0, 4)}) : undefined};
}

export function titleOf({section, name, option}: Subject): string {
    return option === undefined ? `${SECTIONS[section]} ${name}` : `${name} › ${option}`;
}

/** What a consideration or a group is called. */
export function nameAt(address: Address): string {
    const {name, input} = objectAt(address);
    return textIn(name) ?? (address.path.length === 2 ? String(address.path[1]) : textIn(input)) ?? "group";
}

export function placeInText({file, path}: Address): Place {
    return {view: "text", file, reveal: JSON.stringify(path)};
}
