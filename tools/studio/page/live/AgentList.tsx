// The agents by name, with what each is doing.

import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {count} from "../../../report/page/dom.js";
import {placeOf, spanAt} from "../../../report/page/moments.js";
import type {Trace} from "../../../report/page/types.js";
import {Chip, matches, NavGroup, NavItem, SearchBox, Sidebar} from "../controls";
import type {NamedAgent} from "../decisions/hooks";
import {linkTo} from "../store/place";

const MOST_LISTED = 200;

const {compare} = new Intl.Collator("en", {numeric: true});

/** For each name, the agent that had it in a tick, or has it now. Those that decide come first. */
export function castAt(agents: Iterable<NamedAgent>, tick: number | undefined): NamedAgent[] {
    const cast = new Map<string, NamedAgent>();
    for (const agent of agents) {
        if (!cast.has(agent.name) || agent.first_tick <= (tick ?? Infinity)) {
            cast.set(agent.name, agent);
        }
    }
    const decides = (agent: NamedAgent): number => Number(agent.profile !== null);
    return [...cast.values()].sort((a, b) => decides(b) - decides(a) || compare(a.name, b.name));
}

const groupOf = ({profile}: NamedAgent): string => profile ?? "Orders only";

interface Props {
    cast: NamedAgent[];
    watched: NamedAgent | undefined;
    tick: number | undefined;
    trace: Trace | undefined;
}

function Doing({agent, tick, trace}: {agent: NamedAgent} & Pick<Props, "tick" | "trace">): VNode | null {
    const found = trace && tick !== undefined ? placeOf(trace, agent.id, tick) : undefined;
    const span = found && spanAt(found.agent, found.at);
    const [option, label] = tick === undefined ? [agent.option, agent.doing] : [span?.[2], span?.[3]];
    return label ? <Chip option={option ?? null}>{label}</Chip> : null;
}

export function AgentList({cast, watched, tick, trace}: Props): VNode {
    const [wanted, setWanted] = useState("");
    const found = cast.filter(({name, profile}) => matches(wanted, name, profile ?? undefined));
    const listed = found.slice(0, MOST_LISTED);
    const item = (agent: NamedAgent): VNode => (
        <NavItem key={agent.name} class="agent-item" href={linkTo({agent: agent.id})} isCurrent={agent === watched}>
            <bdi title={agent.name}>{agent.name}</bdi>
            <Doing agent={agent} tick={tick} trace={trace}/>
        </NavItem>
    );
    return (
        <Sidebar label="Agents">
            <SearchBox value={wanted} onInput={setWanted}/>
            {[...new Set(listed.map(groupOf))].map((group) => (
                <NavGroup key={group} title={group}>
                    {listed.filter((agent) => groupOf(agent) === group).map(item)}
                </NavGroup>
            ))}
            {found.length === 0 && cast.length > 0 && <p>No agent matches.</p>}
            {found.length > MOST_LISTED && <p>Search to find the other {count(found.length - MOST_LISTED)}.</p>}
        </Sidebar>
    );
}
