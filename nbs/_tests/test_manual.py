"""What the manual shows can be copied. Its cells run as tests of their own; this checks what running them cannot."""

import ast
import builtins
import functools
import inspect
import json
import re
import symtable
from pathlib import Path

import pytest
from typer.main import get_command

import distsim as ds
from distsim._cli import app

NBS = Path(__file__).parents[1]
PAGES = [
    NBS / "index.ipynb",
    *sorted(page for part in ("book", "guides", "reference") for page in NBS.glob(f"{part}/*.ipynb")),
]
HIDDEN = re.compile(r"^#\| *(hide|export|default_exp .*|echo: false|include: false)$", re.MULTILINE)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.stem}")


def sources(page, kind):
    cells = json.loads(page.read_text("utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def globals_used(scope):
    used = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global() and symbol.is_referenced()}
    return used.union(*map(globals_used, scope.get_children()))


@every_page
def test_visible_code_needs_no_hidden_cell(page):
    defined = set(dir(builtins)) | {"display"}
    missing = set()
    for source in sources(page, "code"):
        if not HIDDEN.search(source):
            scope = symtable.symtable(re.sub(r"^[!%].*", "", source, flags=re.MULTILINE), page.name, "exec")
            bound = [symbol for symbol in scope.get_symbols() if symbol.is_assigned() or symbol.is_imported()]
            defined |= {symbol.get_name() for symbol in bound}
            missing |= globals_used(scope) - defined
    assert not missing


def code_in_prose(page):
    prose = "\n\n".join(sources(page, "markdown"))
    fences = re.compile(r"^```\w*\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [*fences.findall(prose), *re.findall(r"`([^`\n]+)`", fences.sub("", prose))]


@every_page
def test_calls_in_the_prose_fit_their_functions(page):
    for code in code_in_prose(page):
        try:
            tree = ast.parse(code.replace("…", "..."))
        except SyntaxError:
            continue  # a command, a formula or a file's name
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and re.fullmatch(r"ds(\.\w+)+", name := ast.unparse(node.func)):
                function = functools.reduce(getattr, name.split(".")[1:], ds)
                inspect.signature(function).bind_partial(**{word.arg: None for word in node.keywords if word.arg})


@every_page
def test_commands_in_the_prose_have_their_flags(page):
    commands = get_command(app).commands
    for name, rest in re.findall(r"\bdistsim ([a-z][\w-]+) ([^|\n]*)", "\n".join(code_in_prose(page))):
        known = {flag for option in commands[name].params for flag in [*option.opts, *option.secondary_opts]}
        assert set(re.findall(r"(?<!\S)--[\w-]+", rest)) <= known | {"--help"}, name
