// Where the designer is in the studio. It is kept in the address, so Back and a reload both work.

import {signal} from "@preact/signals";

/** `view` names the tab. Each part adds keys of its own, which stay when the tab changes. */
export type Place = Readonly<Record<string, string | undefined>>;

export const place = signal<Place>({});

function addressOf(where: Place): string {
    const given = Object.entries(where).filter((entry): entry is [string, string] => entry[1] !== undefined);
    return `#${new URLSearchParams(given).toString()}`;
}

/** The address of a link that makes these changes to the place. */
export function linkTo(changes: Place): string {
    return addressOf({...place.value, ...changes});
}

/** Changes some keys, and drops those given as undefined. Back skips a step made with `replace`. */
export function go(changes: Place, {replace = false} = {}): void {
    const next = {...place.peek(), ...changes};
    if (addressOf(next) !== addressOf(place.peek())) {
        try {
            history[replace ? "replaceState" : "pushState"](null, "", addressOf(next));
        } catch {
            // A browser may refuse many changes in a row, as when a key is held. The next one catches up.
        }
        place.value = next;
    }
}

export function followAddress(): void {
    const read = (): void => {
        place.value = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    };
    addEventListener("hashchange", read);
    read();
}
