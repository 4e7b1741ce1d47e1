"""`clever-rules show`: a ruleset with all that it extends and borrows."""

from typing import Annotated

import typer


def command(
    ruleset: Annotated[str, typer.Argument(help="A ruleset's name or a path.")],
    prune: Annotated[
        bool, typer.Option("--prune", help="Leave out the inherited examples that the variant's changes overturn.")
    ] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Write the short form of the turn out as its steps.")] = False,
) -> None:
    """Print a ruleset as one YAML file, with all that it extends and borrows."""
    from ..engine.examples import applicable_examples
    from ..language.loading import load_ruleset
    from ..language.ruleset import data_of, definition_of
    from ..language.steps import long_form
    from ..language.writing import write_yaml

    loaded = load_ruleset(ruleset)
    data = data_of(definition_of(loaded).rules)
    if steps and "steps" not in data["turn"]:
        data["turn"] = {"steps": long_form(data["turn"])}
    applicable = set(applicable_examples(loaded))
    overturned = [name for name in data.get("examples", ()) if name not in applicable]
    comment = ""
    if prune:
        for name in overturned:
            del data["examples"][name]
    elif overturned:
        comment = f"# Inherited examples that no longer hold, and that --prune leaves out: {', '.join(overturned)}\n"
    typer.echo((comment + write_yaml(data)).encode(), nl=False)  # as bytes, so that a redirected file is UTF-8
