import {useEffect, useState} from "preact/hooks";
import {go, place} from "../store/place";
import {isSameSpot, type Move} from "./world";

/** Browsers refuse to change the address as often as a slider moves. */
const PAUSE_MS = 300;

export interface Moves {
    list: Move[];
    add: (move: Move) => void;
    /** Takes back the move of one value, or all moves. */
    reset: (spot?: Omit<Move, "to">) => void;
}

function movesInPlace(source: string): Move[] {
    try {
        const [of, ...moves] = JSON.parse(place.peek().moves ?? "") as [string, ...Move[]];
        return of === source ? moves.filter(({to}) => to !== undefined) : [];
    } catch {
        return [];
    }
}

/** What the designer has moved in one decision or step. It is kept in the address, and so outlasts a reload. */
export function useMoves(source: string): Moves {
    const [state, setState] = useState<{source: string; list: Move[]} | null>(null);
    const list = state?.source === source ? state.list : movesInPlace(source);
    const keep = (): void => {
        if (state) {
            const moves = state.list.length > 0 ? JSON.stringify([state.source, ...state.list]) : undefined;
            go({moves}, {replace: true});
        }
    };
    useEffect(() => {
        const timer = setTimeout(keep, PAUSE_MS);
        return () => clearTimeout(timer);
    }, [state]);
    const others = (spot: Omit<Move, "to">): Move[] => list.filter((move) => !isSameSpot(move, spot)
        && !(spot.key === undefined && isSameSpot({context: move.context}, spot)));
    return {
        list,
        add: (move) => setState({source, list: [...others(move), move]}),
        reset: (spot) => setState({source, list: spot ? others(spot) : []}),
    };
}
