// Comparing texts by lines, to show what an edit changes and to join two edits of one text.

/** The lines from `start` up to `end` of the old text become `lines`. Each has its line break. */
export interface Hunk {
    start: number;
    end: number;
    lines: string[];
}

/** Past this many pairs of lines, all that lies between the first and last change is one hunk. */
const MOST_PAIRS = 4e6;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** How many items two sequences share at their start, and then at their end. */
export function sharedEnds<T>(a: ArrayLike<T>, b: ArrayLike<T>): [head: number, tail: number] {
    const most = Math.min(a.length, b.length);
    let [head, tail] = [0, 0];
    while (head < most && a[head] === b[head]) {
        head++;
    }
    while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) {
        tail++;
    }
    return [head, tail];
}

export function hunksOf(before: string, after: string): Hunk[] {
    const [allOld, allNew] = [linesOf(before), linesOf(after)];
    const [head, tail] = sharedEnds(allOld, allNew);
    const [a, b] = [allOld, allNew].map((lines) => lines.slice(head, lines.length - tail));
    if (a.length * b.length > MOST_PAIRS) {
        return [{start: head, end: head + a.length, lines: b}];
    }
    // common[i][j] is the length of the longest subsequence that a from i and b from j share.
    const common = Array.from({length: a.length + 1}, () => new Uint16Array(b.length + 1));
    for (let i = a.length - 1; i >= 0; i--) {
        for (let j = b.length - 1; j >= 0; j--) {
            common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
        }
    }
    const hunks: Hunk[] = [];
    let open: Hunk | null = null;
    for (let i = 0, j = 0; i < a.length || j < b.length;) {
        if (a[i] === b[j]) {
            [open, i, j] = [null, i + 1, j + 1];
            continue;
        }
        if (!open) {
            open = {start: head + i, end: head + i, lines: []};
            hunks.push(open);
        }
        if (i < a.length && (j === b.length || common[i + 1][j] >= common[i][j + 1])) {
            open.end = head + ++i;
        } else {
            open.lines.push(b[j++]);
        }
    }
    return hunks;
}

/** A text with the changes that both sides made to `base`, or null if they changed the same lines. */
export function merge(base: string, mine: string, theirs: string): string | null {
    const hunks = [...hunksOf(base, mine), ...hunksOf(base, theirs)].sort((a, b) => a.start - b.start);
    const lines = linesOf(base);
    let merged = "";
    let last: Hunk | undefined;
    for (const hunk of hunks) {
        if (JSON.stringify(hunk) === JSON.stringify(last)) {
            continue;
        }
        if (last && (hunk.start < last.end || hunk.start === last.start)) {
            return null;
        }
        merged += lines.slice(last?.end ?? 0, hunk.start).join("") + hunk.lines.join("");
        last = hunk;
    }
    return merged + lines.slice(last?.end ?? 0).join("");
}
