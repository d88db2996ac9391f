"""The names that programs rely on, and whether today's still serve a program written earlier.

Each name maps to its arguments, as in a signature: `["text", "to=", "*", "force="]`. A name that
takes none maps to None.
"""

import dis
import inspect
from enum import Enum
from inspect import Parameter
from itertools import takewhile, zip_longest

import click
import msgspec
from msgspec import NODEFAULT

import tirada_clients
from tests.golden.internals import RULEBOOK, cli, op_requests
from tests.golden.stored import question_of
from tirada_domain import kit

_DUNDERS = {"__aenter__", "__aiter__", "__call__", "__enter__", "__iter__"}
_STARS = {Parameter.VAR_POSITIONAL: "*args", Parameter.VAR_KEYWORD: "**more"}


def public_names(samples):
    """A form's fields depend on the scene, so they are those that these tables lead to."""
    names = {}
    for module in (kit, tirada_clients):
        for name in module.__all__:
            names |= of_python(f"{module.__name__}.{name}", getattr(module, name))
    names |= of_command("tirada", cli)
    for op, request in op_requests().items():
        fields = msgspec.structs.fields(request)
        names[f"op {op}"] = ["*", *(_mark(each.encode_name, each.required) for each in fields)]
    forms = {f"action {action}": set() for action in RULEBOOK.deeds}
    for sample in samples:
        for form, fields in _forms(sample):
            forms.setdefault(form, set()).update(field_paths(fields))
    return names | {
        form: ["*", *(f"{path}=" for path in sorted(paths))] for form, paths in forms.items()
    }


def of_python(name, value):
    if not isinstance(value, type):
        return {name: _arguments(value) if inspect.isfunction(value) else None}
    if issubclass(value, Enum):
        names = {name: None} | {f"{name}.{member}": None for member in value.__members__}
    else:
        is_record = issubclass(value, msgspec.Struct)
        names = {name: _fields(value) if is_record else _arguments(value)}
    for member in _members(value):
        if not member.startswith("_") or member in _DUNDERS:
            found = getattr(value, member, None)
            is_method = inspect.isroutine(found) and not inspect.ismethoddescriptor(found)
            names[f"{name}.{member}"] = _arguments(found) if is_method else None
            if found is msgspec.Struct.__replace__:  # written in C, with no signature
                names[f"{name}.{member}"] = [_STARS[Parameter.VAR_KEYWORD]]
    return names


def _members(kind):
    """What it and its bases define, declare, or set on a new instance."""
    for base in kind.__mro__:
        if base.__module__.partition(".")[0] not in ("builtins", "enum", "msgspec", "typing"):
            yield from vars(base)
            yield from inspect.get_annotations(base)
            if inspect.isfunction(init := vars(base).get("__init__")):
                code = dis.get_instructions(init)
                yield from (each.argval for each in code if each.opname == "STORE_ATTR")


def _fields(record):
    """Not by its signature, for which every annotation would have to be resolved."""
    backwards = zip_longest(
        record.__struct_fields__[::-1], record.__struct_defaults__[::-1], fillvalue=NODEFAULT
    )
    fields = [_mark(name, default is NODEFAULT) for name, default in backwards][::-1]
    places = len(record.__match_args__)
    return [*fields[:places], "*", *fields[places:]] if fields[places:] else fields


def _arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a class that keeps a built-in constructor
        return None
    arguments = []
    for each in parameters:
        if each.kind is Parameter.KEYWORD_ONLY and not {"*", "*args"} & set(arguments):
            arguments.append("*")
        name = "_" if each.kind is Parameter.POSITIONAL_ONLY else each.name
        if each.name != "self":
            arguments.append(_STARS.get(each.kind) or _mark(name, each.default is each.empty))
    return arguments


def _mark(name, required):
    return name if required else f"{name}="


def of_command(name, command):
    names = {}
    arguments, flags = [], []
    for each in command.params:
        if isinstance(each, click.Argument):
            arguments.append("*args" if each.nargs == -1 else _mark("_", each.required))
        else:
            flags += [_mark(flag, each.required) for flag in (*each.opts, *each.secondary_opts)]
        choices = getattr(each.type, "choices", ())
        names |= {f"{name} {each.opts[0]} {choice}": None for choice in choices}
        if each.envvar:
            names[f"{name} ${each.envvar}"] = None
    names[name] = [*arguments, "*", *flags]
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            names |= of_command(f"{name} {each}", command.get_command(context, each))
    return names


def _forms(sample):
    replay = sample.replay
    for menu in sample.expected.get("menus", ()):
        for offer in replay.offers(*menu):
            yield f"action {offer['id']}", offer.get("fields", ())
    for prompt, seq in sample.expected.get("prompts", {}).items():
        question = question_of(replay.world(seq).prompts[prompt])
        yield f"answer {question}", replay.prompts(seq)[prompt].get("fields", ())


def field_paths(fields):
    for field in fields:
        yield field["name"]
        yield from (f"{field['name']}.{path}" for path in field_paths(field.get("fields", ())))


def breaks(released, today):
    """Each way in which a program written for that release could now fail, as a sentence."""
    found = []
    for name, arguments in released.items():
        if name not in today:
            found.append(f"{name} is gone")
        elif arguments is not None and today[name] is None:
            found.append(f"{name} can no longer be called")
        elif arguments is not None:
            found += [f"{name} {fault}" for fault in _faults(arguments, today[name])]
    return found


def _faults(old, new):
    old_places, new_places = _positional(old), _positional(new)
    for place, name in enumerate(old_places):
        if place >= len(new_places) or name not in ("_", new_places[place]):
            yield f"no longer takes {name} in place {place + 1}"
    taken = {each.rstrip("=") for each in new}
    for name in (each.rstrip("=") for each in old[len(old_places) :]):
        if name != "*" and name not in taken:
            yield f"no longer takes {name}"
    for place, name in enumerate(new):
        was_required = name in old and name != "_"
        if place < min(len(old_places), len(new_places)):
            was_required = not old[place].endswith("=")
        if not (name.startswith("*") or name.endswith("=") or was_required):
            yield f"now requires {name}"


def _positional(arguments):
    return [each.rstrip("=") for each in takewhile(lambda each: each[0] != "*", arguments)]
