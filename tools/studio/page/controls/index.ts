// The controls that every part shares.

export {Button, LinkButton} from "./Button";
export {Dialog} from "./Dialog";
export {Chip, Empty, Mount, Section} from "./display";
export {NumberField, Select, Slider} from "./fields";
export {Icon} from "./Icon";
export {Menu, type MenuEntry} from "./Menu";
export {matches, NavGroup, NavItem, SearchBox, Sidebar} from "./Sidebar";
export {TextField, type Suggestion} from "./TextField";
