// What can be shaped: the considerations of the model, and its named curves.

import stock from "../../../../curves/stock.json";
import {isObject, type JsonObject} from "../json/parse";
import {listInPlace, nameAt} from "../model/address";
import {definitions, inside, isSame, itemsAt, jsonAt, keyOf, type Address} from "../model/documents";
import {isGroup, optionsOf, sourceOf, textIn} from "../model/elements";
import {isSet} from "../model/schema";
import {linkTo} from "../store/place";

/** A curve as a model writes it. */
export type Curve = JsonObject;

export const STOCK_CURVES = new Map<string, {description: string; curve: Curve}>(
    Object.entries(stock.curves).map(([name, {description, ...curve}]) => [`deem/${name}`, {description, curve}]));

export const isNamedCurve = ({path}: Address): boolean => path[0] === "curves";

export interface CurveSource {
    /** Null if it is the name of no curve. */
    curve: Curve | null;
    /** Where a change of its shape is written. A stock curve is copied to there. */
    home: Address;
    /** The name that the consideration knows it by, if any. */
    name?: string;
}

/** The curve of a consideration, of a group, or of a definition under "curves". */
export function curveAt(address: Address): CurveSource {
    const written = isNamedCurve(address) ? address : inside(address, "curve");
    const name = textIn(jsonAt(written));
    const home = definitions("curves").get(name ?? "") ?? written;
    const json = jsonAt(home);
    const unwritten = name === undefined ? {type: "linear"} : STOCK_CURVES.get(name)?.curve ?? null;
    return {curve: isObject(json) ? json : unwritten, home, name};
}

export const linkToCurve = (address: Address): string => linkTo({view: "curves", curve: keyOf(address)});

export function askedTarget(): Address {
    const [file, ...path] = listInPlace("curve");
    return {file: String(file), path};
}

/** The considerations and groups that are written at an address, or in the groups there. */
function writtenWithin(address: Address): Address[] {
    return isObject(jsonAt(address)) ? [address, ...itemsAt(inside(address, "considerations")).flatMap(writtenWithin)]
        : [];
}

export interface Target {
    address: Address;
    name: string;
}

export interface TargetList {
    title: string;
    profile?: string;
    option: string | null;
    targets: Target[];
}

/** A group is listed only once it has a curve, or while it is open. */
function targetsWithin(addresses: Address[]): Target[] {
    const asked = askedTarget();
    return addresses.flatMap(writtenWithin)
        .filter((address) => !isGroup(address) || isSet(jsonAt(inside(address, "curve"))) || isSame(address, asked))
        .map((address) => ({address, name: nameAt(address)}));
}

export function targetLists(): TargetList[] {
    const profiles = [...definitions("profiles").keys()];
    const ofOptions = profiles.flatMap((profile) => optionsOf(profile).map(({name, own}) => ({
        title: profile, profile, option: name,
        targets: targetsWithin(own ? itemsAt(inside(own, "considerations")) : []),
    })));
    return [
        ...ofOptions,
        {title: "Shared considerations", option: null,
            targets: targetsWithin([...definitions("considerations").values()])},
        {title: "Shared curves", option: null,
            targets: [...definitions("curves")].map(([name, address]) => ({address, name}))},
    ].filter(({targets}) => targets.length > 0);
}

export interface Reader {
    profile: string;
    option: string;
}

/** The options whose scores a consideration is a part of, whether by its name or by inheritance. */
export function readersOf(consideration: Address): Reader[] {
    const known = new Map([[keyOf(consideration), true]]);
    const leadsThere = (member: Address): boolean => {
        const address = definitions("considerations").get(textIn(jsonAt(member)) ?? "") ?? member;
        if (!known.has(keyOf(address))) {
            // A faulty model may have a group inside itself.
            known.set(keyOf(address), false);
            known.set(keyOf(address), itemsAt(inside(address, "considerations")).some(leadsThere));
        }
        return known.get(keyOf(address)) === true;
    };
    return [...definitions("profiles").keys()].flatMap((profile) => optionsOf(profile).flatMap((option) => {
        const list = sourceOf(option, "considerations");
        return list && itemsAt(list).some(leadsThere) ? [{profile, option: option.name}] : [];
    }));
}
