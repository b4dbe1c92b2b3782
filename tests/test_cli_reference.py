"""docs/cli.md and --help keep up with the commands."""

import re
from pathlib import Path

import pytest
import typer

from pgredline.app import build_app

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/cli.md").read_text()
FLAG = r"(?<![\w-])--[a-z][a-z-]*"


def leaves(command, name):
    if not hasattr(command, "commands"):
        yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from leaves(child, f"{name} {word}")


COMMANDS = dict(leaves(typer.main.get_command(build_app()), "pgredline"))
ROWS = {m[1]: m[0] for m in re.finditer(r"^\| `(pgredline(?: [a-z-]+)+).*", PAGE, re.MULTILINE)}


def flags_of(command):
    flags = (flag for option in command.params for flag in (*option.opts, *option.secondary_opts))
    return {flag for flag in flags if flag[:2] == "--"}


def flags_in_table(heading):
    return set(re.findall(FLAG, PAGE.split(f"| {heading} |")[1].split("\n\n")[0]))


def test_the_page_lists_exactly_the_commands():
    assert sorted(ROWS) == sorted(COMMANDS)
    assert {"pgredline diff", "pgredline source poll"} <= set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_page_lists_exactly_the_options(name):
    options = ROWS[name].split("|")[-2]
    listed = set(re.findall(FLAG, options))
    for group in ("Reading", "Report"):
        if group.lower() in options.lower():
            listed |= flags_in_table(f"{group} option")
    assert listed == flags_of(COMMANDS[name]) - flags_in_table("Option")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_uses_real_options(name):
    _, *examples = re.split(r"Examples?:", COMMANDS[name].help or "")
    calls = re.findall(rf"{name}\b([^;|&\n]*)", "".join(examples))
    assert calls, "--help has no example of this command"
    assert set(re.findall(FLAG, " ".join(calls))) <= flags_of(COMMANDS[name])


@pytest.mark.parametrize("name", COMMANDS)
def test_help_names_the_arguments_as_the_page_does_and_no_python_type(name):
    command = COMMANDS[name]
    text = command.get_help(command.context_class(command, info_name=name))
    usage = text.splitlines()[0].removeprefix("Usage: ").replace(" [OPTIONS]", "")
    assert usage == ROWS[name].split("`")[1]
    assert not re.search(r"<(str|int|list|path)", text, re.IGNORECASE)
    assert ("-f, --format" in text) == ("--format" in flags_of(command))


def test_the_page_lists_exactly_the_products_variables():
    code = "".join(path.read_text() for path in (ROOT / "cli").rglob("*.py"))
    variable = r"\bPGREDLINE_[A-Z_]+"
    assert set(re.findall(variable, PAGE)) == set(re.findall(variable, code))
