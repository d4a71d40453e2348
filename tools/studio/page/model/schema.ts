// What the model's JSON Schema says of a value. Forms and completion come from here, so a new key
// needs no code in the page.

import modelSchema from "../../../../curves/model.schema.json";
import {isObject, sameJson, type Json, type JsonObject, type Path} from "../json/parse";

interface Schema {
    $ref?: string;
    description?: string;
    type?: string | string[];
    enum?: Json[];
    default?: Json;
    examples?: string[];
    minimum?: number;
    exclusiveMinimum?: number;
    maximum?: number;
    minItems?: number;
    maxItems?: number;
    pattern?: string;
    required?: string[];
    properties?: Record<string, Schema>;
    patternProperties?: Record<string, Schema>;
    additionalProperties?: Schema | false;
    items?: Schema | Schema[];
    allOf?: Schema[];
    anyOf?: Schema[];
    not?: Schema;
    if?: Schema;
    then?: Schema;
    else?: Schema;
}

/** A schema with its references followed and its conditions decided, for one value. */
export interface Shape extends Schema {
    /** The definitions that it came through, outermost first, such as "node" and "wait_node". */
    kinds: string[];
    types: string[];
    required: string[];
    properties: Record<string, Schema>;
}

const ROOT = modelSchema as unknown as Schema & {definitions: Record<string, Schema>};

const nameOf = (reference: string): string => reference.slice(reference.lastIndexOf("/") + 1);

/** Programs write null or "" for a key that they leave out. */
export function isSet(json: Json | undefined): json is Json {
    return json !== undefined && json !== null && json !== "";
}

/** Knows only the words that the schema's conditions use. */
function passes(test: Schema, json: Json | undefined): boolean {
    if (test.$ref) {
        return passes(ROOT.definitions[nameOf(test.$ref)], json);
    }
    const object = isObject(json) ? json : {};
    return (test.type === undefined || test.type === (isObject(json) ? "object" : typeof json))
        && (test.required ?? []).every((key) => object[key] !== undefined)
        && (test.enum?.some((choice) => sameJson(choice, json)) ?? true)
        && (test.anyOf?.some((choice) => passes(choice, json)) ?? true)
        && !(test.not && passes(test.not, json))
        && Object.entries(test.patternProperties ?? {}).every(([pattern, rule]) =>
            Object.keys(object).every((key) => !new RegExp(pattern).test(key) || passes(rule, object[key])));
}

function absorb(shape: Shape, schema: Schema | undefined, json: Json | undefined): void {
    if (schema?.$ref) {
        shape.kinds.push(nameOf(schema.$ref));
        absorb(shape, ROOT.definitions[nameOf(schema.$ref)], json);
    } else if (schema) {
        Object.assign(shape, {...schema, ...shape});
        shape.types.push(...[schema.type ?? []].flat());
        shape.required.push(...schema.required ?? []);
        for (const [key, property] of Object.entries(schema.properties ?? {})) {
            shape.properties[key] = key in shape.properties ? {allOf: [shape.properties[key], property]} : property;
        }
        schema.allOf?.forEach((part) => absorb(shape, part, json));
        if (schema.if) {
            // A bare list of values lets a key be blank, and a form wants what it is when it is not.
            absorb(shape, !schema.if.enum && passes(schema.if, json) ? schema.then : schema.else, json);
        }
    }
}

function shapeOf(schema: Schema | undefined, json: Json | undefined): Shape {
    const shape = {kinds: [], types: [], required: [], properties: Object.create(null) as Shape["properties"]};
    absorb(shape, schema, json);
    return shape;
}

export const FILE_SHAPE = shapeOf(ROOT, {});

/** The shape of a value that one of the schema's definitions, such as "option", describes. */
export function shapeOfKind(kind: string, json?: Json): Shape {
    return shapeOf({$ref: kind}, json);
}

/** The shape of `json` as a key or an item of something that has the shape `parent`. */
export function shapeInside(parent: Shape, step: string | number, json?: Json): Shape {
    if (typeof step === "number") {
        return shapeOf(Array.isArray(parent.items) ? parent.items[step] : parent.items, json);
    }
    return shapeOf(parent.properties[step] ?? (parent.additionalProperties || undefined), json);
}

function childOf(json: Json | undefined, step: string | number): Json | undefined {
    return typeof json === "object" && json !== null ? (json as JsonObject)[step] : undefined;
}

export function shapeAt(file: Json | undefined, path: Path): Shape {
    let [shape, json] = [FILE_SHAPE, file];
    for (const step of path) {
        json = childOf(json, step);
        shape = shapeInside(shape, step, json);
    }
    return shape;
}

export const takesFormula = (shape: Shape): boolean => shape.pattern === "^=" || shape.kinds.includes("input");

/** Why a number does not suit a key, if it does not. The schema's bounds have a little slack. */
export function problemWithNumber(shape: Shape, value: number): string | undefined {
    const round = (bound: number): number => Number(bound.toFixed(4)) + 0;
    if (shape.types.includes("integer") && !Number.isInteger(value)) {
        return "Type a whole number.";
    }
    if (shape.exclusiveMinimum !== undefined && value <= shape.exclusiveMinimum) {
        return `It must be above ${shape.exclusiveMinimum}.`;
    }
    if (shape.minimum !== undefined && value < round(shape.minimum)) {
        return `It must be ${round(shape.minimum)} or more.`;
    }
    return shape.maximum !== undefined && value > round(shape.maximum)
        ? `It must be ${round(shape.maximum)} or less.` : undefined;
}

/** The key that gives each kind of node, such as "sequence". */
export const NODE_KINDS = Object.keys(ROOT.definitions).flatMap((name) => /^(.*)_node$/.exec(name)?.[1] ?? []);

export const CURVE_TYPES = shapeInside(shapeOfKind("curve", {}), "type").enum as string[];

/** "failure_cooldown" becomes "Failure cooldown". */
export function labelOf(key: string): string {
    return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}
