// Reading typed numbers, and keeping dragged ones round.

/** The number that a text spells, with a point or a comma, or NaN. */
export function readNumber(text: string): number {
    const plain = text.trim().replace("−", "-").replace(/,(?!\d{3}$)/, ".");
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** The nearest multiple of `step`, without the stray digits that binary arithmetic leaves. */
export function roundTo(value: number, step: number): number {
    return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

/** The greatest of 1, 2 and 5 times a power of ten that is at most `size`. */
export function roundStep(size: number): number {
    const power = 10 ** Math.floor(Math.log10(size) + 1e-9);
    return power * ([5, 2].find((times) => times * power <= size * (1 + 1e-9)) ?? 1);
}

/** A value moved by some presses of an arrow key, each of which suits its size. */
export function stepped(value: number, steps: number, step = Math.abs(value) >= 5 ? 1 : 0.05): number {
    return Number((value + steps * step).toPrecision(10)) + 0;
}
