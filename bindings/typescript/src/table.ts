/** Gives objects numbers from 1, by which C refers to them. A freed number is used again. */
export class Table<T> {
  private readonly items: (T | undefined)[] = [undefined];
  private readonly free: number[] = [];

  add(item: T): number {
    const place = this.free.pop() ?? this.items.length;
    this.items[place] = item;
    return place;
  }

  remove(place: number): void {
    this.items[place] = undefined;
    this.free.push(place);
  }

  /** For a number that is known to be in use. */
  at(place: number): T {
    return this.items[place] as T;
  }

  find(place: number): T | undefined {
    return this.items[place];
  }

  values(): T[] {
    return this.items.filter((item) => item !== undefined);
  }
}
