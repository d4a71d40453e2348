// Everything that the model defines, as a list to choose from.

import type {VNode} from "preact";
import {useState} from "preact/hooks";
import {Button, Chip, matches, NavGroup, NavItem, SearchBox, Sidebar} from "../controls";
import {linkToOption, linkToSubject, type Subject} from "./address";
import {definitions, SECTIONS, type Address, type Section} from "./documents";
import {optionsOf} from "./elements";
import {faultClass} from "./faults";
import {askForName} from "./NameDialog";
import {labelOf} from "./schema";

interface EntryProps {
    section: Section;
    name: string;
    address: Address;
    current: Subject | null;
    search: string;
}

function Entry({section, name, address, current, search}: EntryProps): VNode | null {
    const isOpen = current?.section === section && current.name === name;
    const showsOptions = section === "profiles" && (search !== "" || isOpen || definitions(section).size === 1);
    const options = showsOptions ? optionsOf(name).filter((option) => matches(search, option.name)) : [];
    return options.length === 0 && !matches(search, name) ? null : (
        <>
            <NavItem href={linkToSubject({section, name})} isCurrent={isOpen && current.option === undefined}
                class={faultClass(address)}><bdi>{name}</bdi></NavItem>
            {options.map((option) => (
                <NavItem key={option.name} href={linkToOption(name, option.name)}
                    isCurrent={isOpen && current.option === option.name} class={`is-inner${faultClass(option.own)}`}>
                    <Chip option={option.name}/>
                </NavItem>
            ))}
        </>
    );
}

export function Outline({current}: {current: Subject | null}): VNode {
    const [search, setSearch] = useState("");
    return (
        <Sidebar label="Outline">
            <SearchBox value={search} onInput={setSearch}/>
            {search === "" && <NavItem href={linkToSubject(null)} isCurrent={!current}>Overview</NavItem>}
            {(Object.keys(SECTIONS) as Section[]).map((section) => (
                <NavGroup title={labelOf(section)} action={
                    <Button kind="quiet" icon="add" title={`New ${SECTIONS[section]}`}
                        onClick={() => askForName({section})}/>
                }>
                    {[...definitions(section)].map(([name, address]) =>
                        <Entry key={name} {...{section, name, address, current, search}}/>)}
                </NavGroup>
            ))}
        </Sidebar>
    );
}
