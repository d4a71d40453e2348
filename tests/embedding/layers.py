"""Includes run one way."""
import re

import tap

# From the bottom up. A folder may include those on lower lines, but not those on its own.
LAYERS = [
    ["base"],
    ["blackboard", "json"],
    ["curve"],
    ["simd"],
    ["model"],
    ["schema"],
    ["source", "agent", "formula"],
    ["input"],
    ["score"],
    ["select"],
    ["tree"],
    ["link", "lint", "describe", "explain"],
    ["reasoner"],
    ["trace", "snapshot"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def includes(folder):
    """Yields each file under the folder with each thing that it includes, such as '<math.h>'."""
    files = sorted((tap.SOURCE_DIR / folder).rglob("*.[ch]"))
    assert files, f"there is no C in {folder}"
    for path in files:
        text = path.read_text(encoding="utf-8")
        for header in re.findall(r'^\s*#\s*include\s*([<"][^>"]+[>"])', text, re.MULTILINE):
            yield path.relative_to(tap.SOURCE_DIR), header


def layer_of(header):
    """The folder of lib/ that a quoted include names, or None."""
    folder = header[1:].split("/")[0]
    return folder if header.startswith('"') and folder in LEVEL else None


def refuse(found):
    lines = [f"{path} includes {header}" for path, header in found]
    assert not lines, "\n".join(lines)


def test_every_folder_of_the_library_is_a_layer():
    assert {path.parts[1] for path, _ in includes("lib")} == set(LEVEL)


def test_the_library_names_its_headers_by_layer():
    refuse((path, header) for path, header in includes("lib")
           if header.startswith('"') and (not layer_of(header) or ".." in header))


def test_a_layer_includes_only_itself_and_those_below():
    refuse((path, header) for path, header in includes("lib")
           if layer_of(header) not in (None, path.parts[1])
           and LEVEL[layer_of(header)] >= LEVEL[path.parts[1]])


def test_deciding_and_running_know_no_json():
    refuse((path, header) for path, header in includes("lib")
           if path.parts[1] in ("score", "select", "tree") and layer_of(header) == "json")


def test_only_the_json_layer_includes_cjson():
    refuse((path, header) for path, header in includes("lib")
           if "cJSON" in header and path.parts[1] != "json")


def test_public_headers_include_only_each_other_and_the_freestanding_headers():
    refuse((path, header) for path, header in includes("include")
           if not re.fullmatch(r"<(deem/\w+|stdbool|stddef|stdint)\.h>", header))


def test_examples_include_nothing_private():
    refuse((path, header) for path, header in includes("examples") if layer_of(header))


def test_the_command_reaches_the_reasoner_through_the_public_headers():
    """Only what judges recorded decisions may go further, to use the library's own programs."""
    judges = {"report/judge", "studio/followed_trace", "studio/page_ranking", "studio/survey"}
    refuse((path, header) for path, header in includes("tools")
           if layer_of(header) not in (None, "base", "json") and path.parts[1] != "fit"
           and f"{path.parent.name}/{path.stem}" not in judges)


tap.main(globals())
