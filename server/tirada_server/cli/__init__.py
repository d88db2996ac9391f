"""The `tirada` command. Each module here holds one subcommand, and is named after it."""

import pkgutil
from importlib import import_module

import click

from tirada_domain.phrases import Refusal


class BadInput(click.ClickException):
    """Ends a command with its cause on standard error."""

    exit_code = 2


class _Subcommands(click.Group):
    """Imports only the subcommand that is run, so that `tirada roll` doesn't load a server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (module_name := _modules().get(cmd_name)) is None:
            return None
        module = import_module(f"{__name__}.{module_name}")
        command: click.Command = getattr(module, module_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from tirada_server.words import render

            raise BadInput(render(refusal.reason)) from None


def _modules() -> dict[str, str]:
    """`import_.py` holds `tirada import`, and `_links.py` would hold no command."""
    return {
        module.name.rstrip("_").replace("_", "-"): module.name
        for module in pkgutil.iter_modules(__path__)
        if not module.name.startswith("_")
    }


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tirada")
def main() -> None:
    """Tabletop role-playing sessions, with dice that can be checked."""
