// The controls that every part shares.

export {Button} from "./Button";
export {Dialog} from "./Dialog";
export {Chip, Empty, Mount, Section} from "./display";
export {NumberField, Select, Slider} from "./fields";
export {Icon} from "./Icon";
export {Menu, type MenuEntry} from "./Menu";
export {TextField, type Suggestion} from "./TextField";
