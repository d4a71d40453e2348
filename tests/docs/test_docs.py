"""Holds the manual to the product. A block is checked by the language on its fence:

c, cpp       an excerpt of an example, or else compiled after prelude.h
cmake        an excerpt of the project that CI builds
json, jsonc  a model is checked, a scenario played against the model before it on its page, and a
             line of a trace compared with a real one
console      each "$ " line is run, and must print what follows it
output       each line stands in the text that some test expects
sh           builds or installs, so it is not run; it must parse, and its targets exist
text         nothing
ts, csharp,  run by the tests of that language's binding
lua

Files that a page speaks of but does not show come from examples/PAGE or tests/docs/PAGE.
"""
import contextlib
import difflib
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import tap
from manual import DOCS, PAGES, blocks

ROOT = tap.SOURCE_DIR
HERE = ROOT / "tests/docs"
MAKEFILE = (tap.BUILD_DIR / "Makefile").read_text(encoding="utf-8")
LANGUAGES = {"c", "cpp", "cmake", "json", "jsonc", "console", "output", "sh", "text",
             "csharp", "lua", "ts"}
ENVIRONMENT = {**os.environ, "MAKEFLAGS": "",
               "PATH": f"{tap.BUILD_DIR / 'tools'}{os.pathsep}{os.environ['PATH']}"}
DEFINITION = re.compile(r"^#.*|^(?:static|struct|typedef|int main)\b(?:.*\{\n(?s:.*?)^\}.*|.*;.*)",
                        re.MULTILINE)


def read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def run(command, folder):
    return subprocess.run(command, shell=isinstance(command, str), cwd=folder, env=ENVIRONMENT,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", timeout=300)


def report(faults):
    assert not faults, "\n" + "\n".join(faults)


@functools.cache
def shipped():
    """Every file and folder that goes into the tarball."""
    listed = run([os.environ.get("MAKE", "make"), "-s", "list-dist"], tap.BUILD_DIR)
    assert listed.returncode == 0, listed.stdout
    paths = {(base / name).resolve()
             for name in listed.stdout.split() for base in (ROOT, tap.BUILD_DIR)}
    paths |= {inner for path in paths for inner in path.rglob("*")}
    return {folder for path in paths if path.exists() for folder in (path, *path.parents)}


@contextlib.contextmanager
def folder_for(page):
    """Where a reader of the page stands: among its files, or at the top of a built checkout."""
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top) / "page"
        (folder / "build").mkdir(parents=True)
        (folder / "build/release").symlink_to(tap.BUILD_DIR)
        (folder / "examples").symlink_to(ROOT / "examples")
        for source in ROOT / "examples" / page.path.stem, HERE / page.path.stem:
            for file in source.glob("*.json*"):
                shutil.copyfile(file, folder / file.name)
        for file in (tap.BUILD_DIR / "examples" / page.path.stem).glob("*"):
            if file.is_file() and not file.suffix:
                (folder / file.name).symlink_to(file)
        yield folder


def flatten(text):
    return "\n" + "".join(line.strip() + "\n" for line in text.splitlines() if line.strip())


def compile_fragments(fragments, suffix, compiler):
    """Definitions stay at file scope, and the statements after them go into a function."""
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for block in fragments:
            end = max((found.end() for found in DEFINITION.finditer(block.text)), default=0)
            # A block may define a function that the prelude declares for other blocks.
            own = re.findall(r"^static [^(=]*?(\w+)\(", block.text, re.MULTILINE)
            renames = "".join(f"#define {name} own_{name}\n" for name in own)
            files.append(Path(folder) / f"{block.page.stem}-{block.line}{suffix}")
            files[-1].write_text(
                f'#include "prelude.h"\n{renames}#line {block.line} "{block.page.name}"\n'
                f"{block.text[:end]} void fragment(void) {{ {block.text[end:]} }}\n",
                encoding="utf-8")
        result = run([*compiler, "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                      "-Wno-unused", "-Wno-unused-parameter", f"-I{ROOT / 'include'}", f"-I{HERE}",
                      *files], folder)
    assert result.returncode == 0, "\n" + result.stdout


def test_every_block_has_a_language_that_is_checked():
    faults = [f'{block.place}: "{block.language}" is none of {sorted(LANGUAGES)}'
              for page in PAGES for block in page.blocks if block.language not in LANGUAGES]
    faults += [f"{page.path.name}: code outside a closed fence" for page in PAGES
               if re.search(r"```|~~~|<pre|\n\n(?: {4}|\t)", page.prose)]
    report(faults)


def test_c_is_an_excerpt_of_an_example_or_compiles():
    examples = [flatten(read(path)) for path in (ROOT / "examples").rglob("*.c")]
    fragments = [block for block in blocks("c")
                 if not any(flatten(block.text) in example for example in examples)]
    compile_fragments(fragments, ".c", [*shlex.split(os.environ.get("CC", "cc")), "-std=c11"])


def test_cpp_compiles():
    if not shutil.which("c++"):
        raise tap.Skip("there is no C++ compiler")
    compile_fragments(blocks("cpp"), ".cpp", ["c++", "-std=c++11"])


def test_cmake_is_an_excerpt_of_the_project_that_is_built():
    project = flatten(read(ROOT / "tests/embedding/cmake/CMakeLists.txt"))
    report([block.place for block in blocks("cmake") if flatten(block.text) not in project])


def test_the_quick_start_shows_its_files_whole():
    shown = [block for block in blocks("c", "json") if block.page.name == "quick-start.md"]
    files = [read(ROOT / "examples/quick-start" / name)
             for name in ("rabbit.json", "hungry.json", "game.c")]
    assert flatten("".join(block.text for block in shown)) == flatten("".join(files))


def trace_fault(line, folder):
    example = ROOT / "examples/tuning"
    run(["deem", "run", example / "before.json", example / "coward.json", "--record", "t"], folder)
    real = [list(json.loads(each)) for each in read(folder / "t").splitlines()]
    return "" if list(json.loads(line)) in real else "no line of a real trace has these keys"


def json_fault(text, folder):
    if re.search(r'"(deem_trace|tick)" *:', text):
        return trace_fault(text, folder)
    if re.search(r'"steps" *:', text):
        (folder / "scenario.json").write_text(text, encoding="utf-8")
        result = run(["deem", "run", "--quiet", "model.json", "scenario.json"], folder)
    else:
        (folder / "model.json").write_text(text, encoding="utf-8")
        result = run(["deem", "check", "--quiet", "model.json"], folder)
    return result.stdout or (f"exit status {result.returncode}" if result.returncode else "")


def test_models_load_without_a_warning_and_scenarios_meet_their_expectations():
    faults = []
    for page in PAGES:
        with folder_for(page) as folder:
            for block in page.blocks:
                if block.language in ("json", "jsonc"):
                    fault = json_fault(block.text, folder)
                    faults += [f"{block.place}: {fault}"] if fault else []
    report(faults)


def test_commands_print_what_is_shown():
    faults = []
    for page in PAGES:
        shown = "".join(block.text for block in page.blocks if block.language == "console")
        with folder_for(page) as folder:
            printed = "".join(f"$ {command}\n{run(command, folder).stdout}"
                              for command in re.findall(r"^\$ (.*)", shown, re.MULTILINE))
        faults += difflib.unified_diff(shown.splitlines(), printed.splitlines(), page.path.name,
                                       "printed", lineterm="")
    report(faults)


def test_shown_output_is_what_some_test_expects():
    tests = [*(ROOT / "examples").glob("*/test.sh"),
             *(path for suffix in ("c", "py", "sh", "txt")
               for path in (ROOT / "tests").rglob(f"*.{suffix}"))]
    expected = re.sub(r'"\n *"', "", "".join(map(read, tests))).replace('\\"', '"')
    report([f"{block.place}: {line}" for block in blocks("output")
            for line in block.text.splitlines() if line.strip() not in expected])


def test_shell_parses_and_leaves_the_deem_command_to_blocks_that_are_run():
    report([block.place for block in blocks("sh")
            if run(["bash", "-n", "-c", block.text], ROOT).returncode
            or re.search(r"^deem ", block.text, re.MULTILINE)])


def test_every_target_of_make_and_run_exists():
    targets = {"make": re.findall(r"^([\w-]+) *:", MAKEFILE, re.MULTILINE),
               "./run": re.findall(r"\./run (\w+)", read(ROOT / "run"))}
    command = re.compile(r"(?:^|&& )(make|\./run) ([a-z][\w-]*)", re.MULTILINE)
    faults = []
    for page in PAGES:
        code = re.findall(r"`([^`\n]+)`", page.prose)
        code += [block.text for block in page.blocks if block.language == "sh"]
        faults += [f"{page.path.name}: {program} {target}"
                   for program, target in command.findall("\n".join(code))
                   if target not in targets[program]]
    report(faults)


def test_every_link_and_path_leads_to_something_that_is_shipped():
    anchors = {page.path: page.anchors() for page in PAGES}
    faults = []
    for page in PAGES:
        paths = re.findall(r"`((?:docs|examples|include|lib|packaging|tests|tools)/[\w./-]+)`",
                           page.prose)
        for path, anchor in [(page.path, ""), *page.links(), *((ROOT / p, "") for p in paths)]:
            is_program = f"{os.path.relpath(path, ROOT)}$(EXEEXT):" in MAKEFILE
            if path not in shipped() and not is_program:
                faults.append(f"{page.path.name}: {path} is missing, or make dist leaves it out")
            elif anchor and anchor not in anchors.get(path, ()):
                faults.append(f"{page.path.name}: {path.name} has no heading #{anchor}")
    report(faults)


def test_every_name_of_deem_is_declared():
    name = re.compile(r"\b(?:deem|DEEM)_\w+")
    headers = "".join(map(read, (ROOT / "include/deem").glob("*.h")))
    declared = set(name.findall(re.sub(r"(?s)/\*.*?\*/", "", headers)))
    cmake = read(ROOT / "CMakeLists.txt") + read(ROOT / "packaging/deemConfig.cmake.in")
    declared |= {"DEEM_NO_THREADS", *name.findall(cmake)}
    declared.add("deem_marks")  # The key that begins a file of marks.
    # The page for contributors may also name what only the library declares.
    inner = "".join(map(read, (ROOT / "lib").rglob("*.h")))
    known = {"architecture.md": declared | set(name.findall(re.sub(r"(?s)/\*.*?\*/", "", inner)))}
    # A name that ends in an underscore stands for all that begin so.
    report([f"{page.path.name}: {used}" for page in PAGES for used in name.findall(page.text)
            if used not in known.get(page.path.name, declared)
            and not (used.endswith("_") and any(each.startswith(used) for each in declared))])


def test_every_file_on_the_architecture_page_exists():
    paths = re.findall(r"`(\w+/[\w./]*)`", read(ROOT / "docs/architecture.md"))
    assert paths
    report([path for path in paths
            if not (ROOT / "lib" / path).exists() and not (ROOT / path).exists()])


def test_every_page_is_in_the_table_of_the_readme():
    rows = "\n".join(re.findall(r"^\|.*", read(ROOT / "README.md"), re.MULTILINE))
    report([page.path.name for page in DOCS if f"({page.path.relative_to(ROOT)})" not in rows])


tap.main(globals())
