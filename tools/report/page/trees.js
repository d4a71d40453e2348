// Behavior trees, with their running paths.

/** Nodes that one tree shows before the rest wait to be unfolded. */
const UNFOLDED_NODES = 120;

/**
 * @typedef {object} TreeState What is known of a tree at one tick.
 * @property {number[][]} paths
 * @property {NodeState[]} nodes
 * @property {(path: number[]) => Child} [link] Gives a way into a `decide` node's decision.
 */

/** @type {(path: number[], start: number[]) => boolean} */
const beginsWith = (path, start) => start.every((step, index) => path[index] === step);

/** @type {(a: number[], b: number[]) => boolean} */
const isSamePath = (a, b) => a.length === b.length && beginsWith(a, b);

/**
 * @param {TreeNode} node
 * @param {NodeState | undefined} state
 * @returns {TreeNode[]}
 */
function childrenOf(node, state) {
    if (state && state.instance && state.profile && node.kind === "decide" &&
        (state.behavior || node.children.length === 0)) {
        const root = rootOf(state.profile, state.instance[0], state.behavior);
        return root ? [root] : [];
    }
    return node.tree === undefined ? node.children : [page.model.trees[node.tree].root];
}

/**
 * @param {TreeNode} node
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
 * @param {TreeNode} parent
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
 * @param {NodeState} state
 * @returns {Child[]}
 */
function nodeOutcome({instance, ended, passed, raw, tick}) {
    if (instance) {
        return [chip(instance[0], instance[2]), ended && html("small", `ended: ${ended}`)];
    }
    return [html(passed ? "small.outcome" : "small.outcome.alert",
        `${passed ? "passed" : "failed"} with ${figure(raw)} in tick ${count(tick)}`)];
}

/**
 * @param {TreeNode} node
 * @param {string} role
 * @param {number[]} path
 * @param {TreeState} tree
 * @param {{left: number}} budget
 * @returns {HTMLElement}
 */
function drawNode(node, role, path, tree, budget) {
    const paths = tree.paths.filter((each) => beginsWith(each, path));
    const state = tree.nodes.find((each) => isSamePath(each.path, path));
    const item = html(paths.length > 0 ? "li.running" : "li");
    const children = childrenOf(node, state);
    const subject = node.tree === undefined ? node.leaf : page.model.trees[node.tree].name;
    const line = [
        role && html("small", role),
        html(subject ? "bdi.node.leaf" : "span.node", subject || node.kind),
        html("small", nodeDetails(node)),
        ...(state ? nodeOutcome(state) : []),
        node.kind === "decide" && tree.link && tree.link(path),
        paths.some((each) => each.length === path.length) && html("b.badge", "running"),
    ];
    budget.left--;
    if (children.length === 0) {
        return fill(item, [html("div.line", ...line)]);
    }
    const fold = fill(document.createElement("details"), [html("summary.line", ...line)]);
    const unfold = () => {
        if (fold.open && fold.children.length === 1) {
            fold.append(fill(html("ul"), children.map((child, index) =>
                drawNode(child, roleOfChild(node, index), [...path, index], tree, budget))));
        }
    };
    fold.open = paths.length > 0 || tree.nodes.some((each) => beginsWith(each.path, path)) ||
        (node.tree === undefined && budget.left >= children.length);
    fold.addEventListener("toggle", unfold);
    unfold();
    return fill(item, [fold]);
}

/**
 * @param {TreeNode} root
 * @param {TreeState} [tree]
 * @returns {HTMLElement}
 */
function drawTree(root, tree = {paths: [], nodes: []}) {
    return html("ul.tree", drawNode(root, "", [], tree, {left: UNFOLDED_NODES}));
}

/** @returns {Child[]} */
function treesSection() {
    /** @type {Map<?number, string[]>} */
    const users = new Map();
    for (const profile of page.model.profiles) {
        for (const {tree, name} of profile.options) {
            users.set(tree, [...users.get(tree) || [], `${profile.name}: ${name}`].slice(0, 5));
        }
    }
    const trees = page.model.trees
        .map((tree, index) => ({tree, options: users.get(index) || []}))
        .filter(({tree}) => !tree.is_leaf);
    return [gallery("", trees, ({tree, options}) => html("figure.card",
        html("figcaption", html("span.chip", tree.name || options[0] || "unnamed"),
            html("small", !tree.name ? "written in the option" : options.length > 0 &&
                `run by ${options.slice(0, 4).join(", ")}${options.length > 4 ? ", …" : ""}`)),
        drawTree(tree.root)))].filter(Boolean);
}
