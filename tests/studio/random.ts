/** Seeded draws, so that a failure can be had again. */
export class Random {
    constructor(private state: number) {}

    /** A whole number from 0 up to `limit`, which is left out. */
    below(limit: number): number {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return Math.floor(this.state / 2 ** 32 * limit);
    }

    pick<T>(items: readonly T[]): T {
        return items[this.below(items.length)];
    }
}
