"""Help and usage errors. Typer has only English ones, so these are worded from its parameters."""

from typing import Any

import typer

from rules.plan.references import Spelling
from scenarios.cli.terminal import Terminal


def _command(root: Any, name: str | None) -> Any:
    return root.commands[name] if name else root


def _is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _spelt(parameter: Any) -> str:
    """Such as `FILE`, `--json` or `--port N`."""
    if not _is_option(parameter):
        return str(parameter.metavar)
    return str(parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {parameter.metavar}")


def _usage(terminal: Terminal, root: Any, name: str | None) -> str:
    parts = [_spelt(each) if each.required else f"[{_spelt(each)}]" for each in _command(root, name).params]
    return terminal.say("command.usage.line", call=" ".join(filter(None, ["everwinter", name, *parts])))


def show_help(terminal: Terminal, root: Any, name: str | None) -> None:
    command = _command(root, name)
    terminal.show(f"{_usage(terminal, root, name)}\n\n{terminal.say(command.help)}\n")
    options = [(_spelt(each), each.help) for each in command.params]
    options += [("--lang en|ko", "command.option.lang"), ("--help", "command.option.help")]
    terminal.show_table([(spelt, terminal.say(key)) for spelt, key in options], head=False, left=2)
    if name is None:
        terminal.show(f"\n{terminal.say('command.usage.subcommands')}")
        rows = [(each, terminal.say(subcommand.help)) for each, subcommand in root.commands.items()]
        terminal.show_table(rows, head=False, left=2)


def _with_hint(terminal: Terminal, key: str, word: str, known: list[str]) -> str:
    text = terminal.say(key, word=word, known=", ".join(known))
    hint = Spelling(known).hint(word)
    return f"{text} {terminal.say('problem.did_you_mean', **hint)}" if hint else text


def unknown_subcommand(terminal: Terminal, word: str, root: Any) -> str:
    return _with_hint(terminal, "command.usage.unknown_subcommand", word, list(root.commands))


def explain(terminal: Terminal, error: typer.TyperException, root: Any, name: str | None) -> str:
    """What was wrong with a call, and how it should look."""
    parameter, option = getattr(error, "param", None), getattr(error, "option_name", None)
    options = {word: each for each in _command(root, name).params if _is_option(each) for word in each.opts}
    if parameter is not None and not error.message:
        cause = terminal.say("command.usage.missing", parameter=_spelt(parameter))
    elif parameter := parameter or options.get(option):
        cause = terminal.say("command.usage.invalid", parameter=_spelt(parameter))
        if parameter.min is not None and parameter.max is not None:
            cause += " " + terminal.say("command.usage.range", least=parameter.min, most=parameter.max)
    elif option is not None:
        cause = _with_hint(terminal, "command.usage.unknown_option", option, [*options, "--lang", "--help"])
    else:
        cause = terminal.say("command.usage.extra")
    return f"{cause}\n{_usage(terminal, root, name)}"
