// Behavior trees, with their running paths.

import * as Data from "./types.js";
import {count, counted, dotted, duration, figureBeside, fill, gallery, html, numberOrFormula}
    from "./dom.js";
import {chip, gateText, rootOf} from "./model.js";

/** Nodes that one tree shows before the rest wait to be unfolded. */
const UNFOLDED_NODES = 120;

/**
 * @typedef {object} TreeState What is known of a tree at one tick.
 * @property {number[][]} paths
 * @property {Data.NodeState[]} nodes
 * @property {(path: number[]) => Data.Child} [link] Gives a way into a `decide` node's decision.
 * @property {boolean} [onlyRunning] Folds the branches in which nothing runs.
 */

/** @type {(path: number[], start: number[]) => boolean} */
const beginsWith = (path, start) => start.every((step, index) => path[index] === step);

/** @type {(a: number[], b: number[]) => boolean} */
export const isSamePath = (a, b) => a.length === b.length && beginsWith(a, b);

/**
 * @param {Data.Model} model
 * @param {Data.TreeNode} node
 * @param {Data.NodeState | undefined} state
 * @returns {Data.TreeNode[]}
 */
function childrenOf(model, node, state) {
    if (state && state.instance && state.profile && node.kind === "decide" &&
        (state.behavior || node.children.length === 0)) {
        const root = rootOf(model, state.profile, state.instance[0], state.behavior);
        return root ? [root] : [];
    }
    return node.tree === undefined ? node.children : [model.trees[node.tree].root];
}

/**
 * @param {Data.TreeNode} node
 * @returns {string}
 */
function nodeDetails(node) {
    const isFormula = typeof node.to === "string" && node.to.startsWith("=");
    return dotted([
        node.name !== null && `“${node.name}”`,
        node.tree !== undefined && "tree",
        node.kind === "check" && gateText(node),
        node.profile,
        node.result,
        node.key && `${node.key} ${isFormula ? node.to : `to ${JSON.stringify(node.to)}`}`,
        node.reactive && "reactive",
        node.stop_first && "stops first",
        node.memory && "remembers its place",
        node.kind === "parallel" && `${node.succeed} to succeed, ${node.fail} to fail`,
        node.times !== undefined && counted(node.times, "time"),
        node.seconds !== undefined && numberOrFormula(node.seconds, duration),
        node.carry && "carries time over",
        node.after !== undefined && node.after !== "either" && `after ${node.after}`,
        ...Object.entries(node.args || {}).map(([key, value]) => `${key} ${JSON.stringify(value)}`),
        ...Object.entries(node.bind || {}).map(([key, formula]) => `${key} ${formula}`),
    ]);
}

/**
 * @param {Data.TreeNode} parent
 * @param {number} index
 * @returns {string}
 */
function roleOfChild(parent, index) {
    if (parent.kind === "if") {
        return ["", "then", "else"][index];
    }
    return parent.weights ? `weight ${numberOrFormula(parent.weights[index])}` : "";
}

/**
 * @param {Data.TreeNode} node
 * @param {Data.NodeState} state
 * @returns {Data.Child[]}
 */
function nodeOutcome(node, {instance, ended, passed, raw, tick}) {
    if (instance) {
        return [chip(instance[0], instance[2]), ended && html("small", `ended: ${ended}`)];
    }
    const value = figureBeside(raw, [node.at_least, node.at_most]);
    return [html(passed ? "small.outcome" : "small.outcome.alert",
        `${passed ? "passed" : "failed"} with ${value} in tick ${count(tick)}`)];
}

/**
 * @param {Data.TreeNode} node
 * @param {string} role
 * @param {number[]} path
 * @param {TreeState} tree
 * @param {{model: Data.Model, nodesLeft: number}} drawing
 * @returns {HTMLElement}
 */
function drawNode(node, role, path, tree, drawing) {
    const {model} = drawing;
    const paths = tree.paths.filter((each) => beginsWith(each, path));
    const state = tree.nodes.find((each) => isSamePath(each.path, path));
    const item = html(paths.length > 0 ? "li.running" : "li");
    const children = childrenOf(model, node, state);
    const subject = node.tree === undefined ? node.leaf : model.trees[node.tree].name;
    const line = [
        role && html("small", role),
        html(subject ? "bdi.node.leaf" : "span.node", subject || node.kind),
        html("small", nodeDetails(node)),
        ...(state ? nodeOutcome(node, state) : []),
        node.kind === "decide" && tree.link && tree.link(path),
        paths.some((each) => each.length === path.length) && html("b.badge", "running"),
    ];
    drawing.nodesLeft--;
    if (children.length === 0) {
        return fill(item, [html("div.line", ...line)]);
    }
    const fold = fill(document.createElement("details"), [html("summary.line", ...line)]);
    const unfold = () => {
        if (fold.open && fold.children.length === 1) {
            fold.append(fill(html("ul"), children.map((child, index) =>
                drawNode(child, roleOfChild(node, index), [...path, index], tree, drawing))));
        }
    };
    const isKnown = tree.nodes.some((each) => beginsWith(each.path, path));
    const fits = node.tree === undefined && drawing.nodesLeft >= children.length;
    fold.open = paths.length > 0 ||
        (!(tree.onlyRunning && tree.paths.length > 0) && (isKnown || fits));
    fold.addEventListener("toggle", unfold);
    unfold();
    return fill(item, [fold]);
}

/**
 * @param {Data.Model} model
 * @param {Data.TreeNode} root
 * @param {TreeState} [tree]
 * @returns {HTMLElement}
 */
function drawTree(model, root, tree = {paths: [], nodes: []}) {
    return html("ul.tree", drawNode(root, "", [], tree, {model, nodesLeft: UNFOLDED_NODES}));
}

/**
 * An instance's tree with its running paths, under a heading.
 * @param {Data.Model} model
 * @param {Data.Instance} instance
 * @param {Pick<TreeState, "link" | "onlyRunning">} [settings]
 * @returns {HTMLElement[]}
 */
export function drawInstance(model, instance, settings) {
    const {profile, option, behavior, ended, paths = [], nodes = []} = instance;
    const root = rootOf(model, profile, option, behavior);
    return [
        html("h4", "Behavior", html("small", dotted([behavior || option,
            option === null && "an order", ended && `ended in this tick with ${ended}`]))),
        root ? drawTree(model, root, {paths, nodes, ...settings})
            : html("p.muted", "This model lacks the tree."),
    ];
}

/**
 * @param {Data.Model} model
 * @returns {Data.Child[]}
 */
export function treesSection(model) {
    /** @type {Map<?number, string[]>} */
    const users = new Map();
    for (const profile of model.profiles) {
        for (const {tree, name} of profile.options) {
            users.set(tree, [...users.get(tree) || [], `${profile.name}: ${name}`].slice(0, 5));
        }
    }
    const trees = model.trees
        .map((tree, index) => ({tree, options: users.get(index) || []}))
        .filter(({tree}) => !tree.is_leaf);
    return [gallery("", trees, ({tree, options}) => html("figure.card",
        html("figcaption", html("span.chip", tree.name || options[0] || "unnamed"),
            html("small", !tree.name ? "written in the option" : options.length > 0 &&
                `run by ${options.slice(0, 4).join(", ")}${options.length > 4 ? ", …" : ""}`)),
        drawTree(model, tree.root)))].filter(Boolean);
}
