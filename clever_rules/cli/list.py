"""`clever-rules list`: the rulesets that can be given by name."""

import sys
from typing import Annotated, NamedTuple

import typer

from ..errors import RulesetError
from .terminal import plain, print_json

_JSON_FORMAT = 1


class _Listing(NamedTuple):
    """One ruleset. The fields are the keys of its JSON, which leaves out `package` for a bundled one."""

    name: str
    title: str
    most_players: int
    extends: str | None
    is_default: bool
    package: str | None


def command(as_json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False) -> None:
    """List the bundled rulesets, and those of installed packages."""
    listings, warnings = _listings_and_warnings()
    if as_json:
        print_json({"format": _JSON_FORMAT, "rulesets": [_as_data(listing) for listing in listings]})
    else:
        _print_table(listings)
    for warning in warnings:
        print(plain(f"warning: {warning}"), file=sys.stderr)


def _print_table(listings: list[_Listing]) -> None:
    rows = [("name", "title", "players", "")]
    rows += [(each.name, _one_line(each.title), f"1 to {each.most_players}", _remark(each)) for each in listings]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:  # one line each, however narrow the window, so that a script can read them
        print("  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())


def _listings_and_warnings() -> tuple[list[_Listing], list[str]]:
    """The rulesets that load, and what is wrong with the packages that offer others."""
    from ..language.bundled import bundled_names
    from ..language.installed import complaints, installed_names

    listings = [_listing(name) for name in bundled_names()]
    warnings = complaints()
    for name in installed_names():
        try:
            listings.append(_listing(name))
        except RulesetError as error:
            warnings.append(f"{name} does not load:\n{error}")
    return listings, warnings


def _listing(name: str) -> _Listing:
    from ..language.bundled import default_name
    from ..language.installed import find_installed
    from ..language.loading import load_ruleset
    from ..language.model import rounds_of
    from ..language.ruleset import definition_of

    ruleset = load_ruleset(name)
    definition = definition_of(ruleset)
    installed = find_installed(name)
    return _Listing(
        name=name,
        title=ruleset.title,
        most_players=len(rounds_of(definition.rules)),
        extends=definition.parent.rules.name if definition.parent else None,
        is_default=name == default_name(),
        package=installed.package if installed else None,
    )


def _as_data(listing: _Listing) -> dict[str, object]:
    data = listing._asdict()
    if listing.package is None:
        del data["package"]
    return data


def _remark(listing: _Listing) -> str:
    remarks = []
    if listing.is_default:
        remarks.append("the default")
    elif listing.extends:
        remarks.append(f"extends {listing.extends}")
    if listing.package:
        remarks.append(f"from the package {_one_line(listing.package)}")
    return ", ".join(remarks)


def _one_line(text: str) -> str:
    return " ".join(plain(text).split())
