// What the text editor knows of a model: its colours, its completions and the help for its keys.

import {autocompletion, type Completion, type CompletionContext, type CompletionResult} from "@codemirror/autocomplete";
import {StreamLanguage, syntaxHighlighting} from "@codemirror/language";
import type {Extension} from "@codemirror/state";
import {hoverTooltip, type EditorView, type Tooltip} from "@codemirror/view";
import {classHighlighter} from "@lezer/highlight";
import {html} from "../../../report/page/dom.js";
import {suggestionsFor} from "../model/names";
import {roleOf} from "../model/references";
import {shapeInside} from "../model/schema";
import {contextAt, type Context} from "./context";

const STRING = /"(?:[^"\\]|\\.)*"?/;

const jsonWithComments = StreamLanguage.define({
    startState: () => ({inComment: false}),
    token(stream, state) {
        if (state.inComment || stream.match("/*")) {
            state.inComment = !stream.match(/.*?\*\//);
            if (state.inComment) {
                stream.skipToEnd();
            }
            return "comment";
        }
        if (stream.match(/\/\/.*/)) {
            return "comment";
        }
        if (stream.match(STRING)) {
            return stream.match(/\s*:/, false) ? "propertyName" : "string";
        }
        if (stream.match(/true|false|null|-?\d[\d.eE+-]*/)) {
            return "number";
        }
        stream.next();
        return null;
    },
    languageData: {commentTokens: {line: "//"}, closeBrackets: {brackets: ["[", "{", '"']}},
});

function choicesAt({owner, taken, value}: Context, isFormula: boolean): Completion[] {
    if (!value) {
        return Object.keys(owner.properties).filter((key) => !taken.includes(key))
            .map((label) => ({label, info: shapeInside(owner, label).description}));
    }
    const role = roleOf(owner, value.key, value.shape);
    return role && (isFormula || role !== "formula")
        ? suggestionsFor(role).filter(({text}) => !text.endsWith("."))
            .map(({text, hint}) => ({label: text, detail: hint}))
        : (value.shape.enum ?? []).flatMap((label) => (typeof label === "string" ? {label} : []));
}

function complete(asked: CompletionContext): CompletionResult | null {
    const text = asked.state.doc.toString();
    const context = contextAt(text, asked.pos);
    const word = asked.matchBefore(/[\w.]*/);
    if (!context || !word) {
        return null;
    }
    if (context.quote === null) {
        const options = choicesAt(context, false)
            .map((choice) => ({...choice, apply: JSON.stringify(choice.label) + (context.value ? "" : ": ")}));
        return asked.explicit || /^[a-z]/i.test(word.text) ? {from: word.from, options} : null;
    }
    const isFormula = context.value !== null && text[context.quote + 1] === "=";
    const options = choicesAt(context, isFormula)
        .map((choice) => ({...choice, apply: JSON.stringify(choice.label).slice(1, -1)}));
    return isFormula && word.text === "" && !asked.explicit ? null
        : {from: isFormula ? word.from : context.quote + 1, options};
}

function explainKey(view: EditorView, at: number): Tooltip | null {
    const text = view.state.doc.toString();
    const {owner, value, quote} = contextAt(text, at) ?? {};
    const key = owner && !value && quote ? text.slice(quote + 1, text.indexOf('"', at)) : "";
    const description = owner && key in owner.properties && shapeInside(owner, key).description;
    const create = (): {dom: HTMLElement} => ({dom: html("div.key-help", description)});
    return description && quote ? {pos: quote, end: quote + key.length + 2, above: true, create} : null;
}

export const modelLanguage: Extension = [
    jsonWithComments,
    syntaxHighlighting(classHighlighter),
    autocompletion({override: [complete], icons: false}),
    hoverTooltip(explainKey),
];
