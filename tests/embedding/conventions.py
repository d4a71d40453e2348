"""Rules of lib/ that the compiler cannot enforce. They rely on clang-format's layout."""
import re

import tap

# Public functions that only look up, copy and allocate, and so need no DEEM_FLOAT_SCOPE.
WITHOUT_ARITHMETIC = r"""deem_(
    add_\w+ | arrival_fail | agent_(blackboard|exists|next|set_seed|user) | behavior_find |
    blackboard_\w+ | call_(?!random|fail)\w+ | column_call | contexts?_\w+ | error_\w+ | fault_at |
    input_missing | instance_\w+ | key_\w+ | model_hash | reasoner_(create|set_budget) |
    result_text | source_(create|destroy|locate|from_\w+) | verdict_text | version)"""

# The library's own function pointers that share a name with a callback.
OWN_POINTERS = r"(\brun->(read|on_check)|\bsingle->read|\b(walk|paths)->visit)\($"


def code_in(folder):
    """Each file's text, with comments and strings blanked."""
    def blank(found):
        return re.sub(r"[^\n]", " ", found[0])

    paths = sorted((tap.SOURCE_DIR / folder).rglob("*.[ch]"))
    assert paths, f"there is no C in {folder}"
    noise = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
    return {path.relative_to(tap.SOURCE_DIR): re.sub(noise, blank, path.read_text(encoding="utf-8"),
                                                     flags=re.DOTALL) for path in paths}


LIBRARY = code_in("lib")
HEADERS = "\n".join(code_in("include").values())


def place(path, offset):
    return f"{path}:{LIBRARY[path].count(chr(10), 0, offset) + 1}"


def block_at(text, offset, pair="{}"):
    """From the next opening bracket to the one that closes it."""
    start, depth = text.index(pair[0], offset), 0
    for brace in re.finditer(f"[{pair}]", text[start:]):
        depth += 1 if brace[0] == pair[0] else -1
        if depth == 0:
            break
    return text[start:start + brace.end()]


def refuse(faults):
    assert not faults, "\n" + "\n".join(faults)


def test_a_switch_on_one_of_our_enums_names_every_case_and_has_no_default():
    # -Wswitch-enum says nothing where the value is kept in a byte, or has been cast.
    enum_of = {}
    for body in re.findall(r"typedef enum \w* ?\{(.*?)\}", HEADERS + "".join(LIBRARY.values()),
                           re.DOTALL):
        names = set(re.findall(r"^ +(\w+)", body, re.MULTILINE))
        enum_of.update(dict.fromkeys(names, names))
    faults, switches = [], 0
    for path, text in LIBRARY.items():
        for found in re.finditer(r"^( +)switch \(", text, re.MULTILINE):
            body = block_at(text, found.end())
            labels = re.findall(rf"^{found[1]}(?:case )?(\w+):", body, re.MULTILINE)
            if labels and labels[0] in enum_of:
                switches += 1
                has_cases_in_macro = re.match(r"\{\s+[A-Z_]+\(", body)
                wrong = set(labels) - enum_of[labels[0]]
                wrong |= set() if has_cases_in_macro else enum_of[labels[0]] - set(labels)
                faults += [f"{place(path, found.start())}: {name}" for name in sorted(wrong)]
    assert switches > 10
    refuse(faults)


def test_every_public_function_that_computes_has_a_float_scope():
    faults = []
    for name in (tap.SOURCE_DIR / "packaging/exports.txt").read_text().split():
        if not re.fullmatch(WITHOUT_ARITHMETIC, name, re.VERBOSE):
            start = rf"^\w[\w *]*\b{name}\([^;{{]*\{{\n    DEEM_FLOAT_SCOPE"
            if not any(re.search(start, text, re.MULTILINE) for text in LIBRARY.values()):
                faults.append(f"{name} does not begin with DEEM_FLOAT_SCOPE")
    refuse(faults)


def test_every_callback_is_called_in_the_games_float_mode():
    fields = re.findall(r"^ +[\w *]+\(\*(\w+)\)\(", HEADERS, re.MULTILINE)
    types = "|".join(set(re.findall(r"^typedef [\w *]+\(\*(\w+)\)", HEADERS, re.MULTILINE))
                     - {"deem_task"})
    assert {"update", "allocate"} <= set(fields) and "deem_writer" in types
    faults = []
    for path, text in LIBRARY.items():
        names = "|".join([*fields, "write"])
        variables = "|".join(re.findall(rf"\b(?:{types}) (\w+)", text)) or "$^"
        for found in re.finditer(rf"(?:(?:\.|->)(?:{names})|\b(?:{variables}))\(", text):
            statement = re.split(r"[;{}]", text[:found.start()])[-1]
            is_own = re.search(OWN_POINTERS, statement + found[0])
            if not re.search(r"DEEM_CALL_GAME(_UNSWITCHED)?\(", statement) and not is_own:
                faults.append(f"{place(path, found.start())}: {found[0]}...) needs DEEM_CALL_GAME")
        for found in re.finditer(r"(?<!define )DEEM_CALL_GAME", text):
            if len(re.findall(r"\w\(", block_at(text, found.end(), "()"))) > 1:
                faults.append(f"{place(path, found.start())}: work out the arguments beforehand")
    refuse(faults)


tap.main(globals())
