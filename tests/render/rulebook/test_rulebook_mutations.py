"""Changing any rule changes the rulebook, and makes one entry among a variant's differences.

Mutants skip the loader's checks, which keeps them quick and lets most of them through.
"""

import re
from contextlib import suppress
from functools import cache, partial, reduce
from operator import getitem
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel, ValidationError

from clever_rules import Ruleset, RulesetError, load_ruleset
from clever_rules.language import model
from clever_rules.language.definition import Definition
from clever_rules.language.faults import Fault
from clever_rules.language.loading import bundled_names
from clever_rules.language.ruleset import data_of, definition_of
from clever_rules.language.steps import placed_steps
from clever_rules.render.rulebook import book, markdown
from clever_rules.render.sheet import area_svg, dice_svg, legend_svg
from clever_rules.wording.areas import area_chapter
from clever_rules.wording.differences import differences
from clever_rules.wording.outline import chapters

OWN = [str(Path(__file__).with_name(f"every-{part}.yaml")) for part in ("construct", "step", "entry")]
SOURCES = [*bundled_names(), *OWN]
WHOLE = [*OWN, "yahtzee"]
DEFAULTS_WRITTEN_OUT = [
    ("areas", "garden", "columns"),
    ("actions", "nudge", "from"),
    ("actions", "nudge", "choose"),
    ("actions", "shake", "when"),
]
WITHOUT_BEARING = {"noch-mal": [("faces",), ("ends", "thirty_turns", "after")]}
"""Each of that game's dice lists its own faces, and each of its turns is a round."""
WORDING = ("title", "note", "credits", "question", "answer", "symbol", "says")
NOT_RULES = ("format", "name", "examples", "extends", "borrowed_from", "from_area", "about", "before", "after")
CHOICES = [
    ("platter", "fields", "nothing", "aside"),
    ("aside", "pool", "all"),
    ("field", "platter"),
    ("active", "others", "everyone"),
    ("rising", "fallen"),
    ("one", "each"),
    ("pentagon", "hexagon"),
    ("round", "turn"),
    ("cross", "circle"),
    ("marks", "crosses"),
    ("row", "column", "pair", "cell"),
    ("reroll", "extra_die", "return_die", "change_number", "move", "turn"),
]


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if (isinstance(key, int) and isinstance(data, dict)) or path[2:] in (("rewards",), ("start",)):
                yield (*path, key), "key"
            yield from leaves(value, (*path, key))
    elif data is not None:
        yield path, data


def with_a_bearing(found, rules):
    """Without the leaves that are no rule, such as the bound of the lowest rating, which covers all lower totals."""
    lowest_bound = (("ratings", min(rules.ratings, default=None)), "key")
    return [leaf for leaf in found if leaf != lowest_bound and leaf[0] not in WITHOUT_BEARING.get(rules.name, ())]


def others(path, value, rules):
    """Other values that a leaf could hold, to be tried in order."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if path[-1] == "color" and "require" not in path:
        return ["#123456"]
    if path[-1] in WORDING or path[0] == "ratings":
        return [value + "x"]
    if {"names", "row_titles", "column_titles"} & set(path):
        return [value + "x"]
    if path[-1] == "ignores":
        return ["order" if value != "order" else "all"]
    if "faces" in path:
        return [*(name for name in rules.named_faces if name != value), 1]
    if "when" in path:
        return [placed.name for placed in placed_steps(rules) if placed.has_pick and placed.name != value]
    if "map" in path:
        return [value[::-1]]
    if path[-1] in ("letter", "over"):
        return {"letter": ["L" if value == "W" else "W"], "over": ["empty"]}[path[-1]]
    if path[0] == "areas" and path[-1] == "cells" and value in (names := rules.areas[path[1]].names or ()):
        return [name for name in names if name != value]
    if path[-1] in ("along", "cells", "of") or ("groups" in path and path[-1] != "shape"):
        return ["r1c2", "r2c1", "c1", "c2", value.rpartition(" ")[0], f"{value} r2"]
    if value in ("any", "same", "gap"):
        return [3, list(rules.areas)[1:], "all"]
    names = (
        [rules.areas]
        if {"enters", "may_enter"} & set(path)
        else [[*rules.bonuses, *rules.actions, *rules.counters], [*rules.dice, *rules.sums]]
    )
    for kind in [*CHOICES, *names] if path[-1] != "does" else CHOICES[-1:]:
        if value in kind and "regions" not in path:
            return [*(name for name in kind if name != value), [value, value]]
    if "regions" in path:
        return [name for name in rules.areas[path[1]].groups if name != value]
    bumped = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), value, count=1)
    return [text for text in (bumped, f"not ({value})", f"({value}) + 1", "circle") if text != value]


def replaced(data, path, value, *, as_key=False):
    key, copy = path[0], data.copy()
    if path[1:]:
        copy[key] = replaced(data[key], path[1:], value, as_key=as_key)
    elif as_key:
        copy[value] = copy.pop(key)
    else:
        copy[key] = value
    return copy


def mutant(original, data, path, leaf):
    """The first change to a leaf that still makes sense, as a definition."""
    rules, sites = original.rules, set(original.sites())
    if leaf == "key":
        options = [path[-1] + 1] if isinstance(path[-1], int) else ["r1c1 r1c3", "r1c2 r1c4"]
    else:
        options = others(path, leaf, rules)
    for value in options:
        try:
            changed = model.Rules.model_validate(replaced(data, path, value, as_key=leaf == "key"))
            definition = Definition(changed, original.locate)
            is_reread = path[0] == "words" or "names" in path
            definition.expressions = {
                site.path: original.expressions[site.path]
                if site in sites and not is_reread
                else definition.parse(site)
                for site in definition.sites()
            }
            return definition, words_about(definition, path)
        except (ValidationError, Fault):
            continue
    is_relied_on = path[-1] in ("each", "letter") or "names" in path
    has_no_alternative = "enters" in path and len(rules.areas) == 1
    assert is_relied_on or has_no_alternative, f"no mutant of {path}"
    return None, None


def words(definition):
    """What the page says, apart from its pictures."""
    rules = definition.rules
    rulings = [text for each in rules.rulings.values() for text in (each.question, each.answer)]
    told = [rules.title, rules.note, rules.credits, *rulings]
    return [text for text in told if text] + [text for each in chapters(definition) for text in chapter_words(each)]


def chapter_words(chapter):
    told = [chapter.title, chapter.note]
    for passage in chapter.passages:
        for statement in passage.statements if passage.style != "pictured" else ():
            if statement.table:
                told += [
                    statement.label,
                    statement.table.lead_in,
                    *(cell for row in statement.table.rows for cell in row),
                ]
            else:
                told += statement.row or [statement.label, statement.text]
            told += [rule.generated_text for rule in statement.rules()]
    return [text for text in told if text]


def words_about(definition, path):
    """A change to an area has to show in that area's own chapter."""
    return chapter_words(area_chapter(definition, path[1])) if path[0] == "areas" else words(definition)


def is_valid(definition):
    try:
        return bool(load_ruleset(data_of(definition.rules)))
    except RulesetError:
        return False


def has_icons(definition):
    return any(area.rewards for area in definition.rules.areas.values())


def picture(definition, path):
    ruleset = Ruleset(definition)
    if path[0] == "areas":
        return area_svg(ruleset, path[1])
    return dice_svg(ruleset) if path[0] in ("dice", "named_faces") else legend_svg(ruleset)


@pytest.mark.parametrize(
    "source",
    [source if source in OWN else pytest.param(source, marks=pytest.mark.slow) for source in SOURCES],
    ids=lambda source: Path(source).stem,
)
def test_changing_any_leaf_changes_the_words_or_a_picture(source):
    original = definition_of(load_ruleset(source))
    data = original.rules.model_dump(by_alias=True, exclude_unset=True, exclude={"format", "examples"})
    found = [(path, leaf) for path, leaf in leaves(data) if path[0] not in NOT_RULES and "about" not in path]
    if original.parent:  # the rest is tested with the parent
        inherited = list(leaves(original.parent.rules.model_dump(by_alias=True)))
        found = [leaf for leaf in found if leaf not in inherited]
    found = with_a_bearing(found, original.rules)
    if not has_icons(original):
        found = [leaf for leaf in found if leaf[0][-1] != "symbol"]
    assert found
    words_before, picture_before = (cache(partial(show, original)) for show in (words_about, picture))
    unnoticed = []
    for path, leaf in found:
        changed, after = mutant(original, data, path, leaf)
        if after == words_before(path[:2]) and picture(changed, path) == picture_before(path[:2]):
            unnoticed += [path] * is_valid(changed)
    assert unnoticed == []


def entries(changed, original):
    return [entry for _, found in differences(changed, original) for entry in found]


def shows_on_the_sheet(path):
    """Of the author's texts, only the titles and symbols of what a sheet or the dice show are more than wording."""
    is_drawn = path[0] in ("dice", "named_faces", "areas", "actions", "bonuses", "counters", "extras")
    return is_drawn and path[-1] in ("title", "symbol")


def is_quoted_truly(entry, parent):
    """Whether what an entry replaces is in its parent's rulebook, apart from the lines of its tables."""
    statements = [statement for chapter in chapters(parent) for statement in chapter.statements()]
    return any(entry.before.split(": ", 1)[-1] in statement.text for statement in statements)


def one_of_each_kind(found):
    """Of leaves whose paths differ only in the author's names, the first."""
    parts = [kind for kind in vars(model).values() if isinstance(kind, type) and issubclass(kind, BaseModel)]
    keys = {field.alias or name for kind in parts for name, field in kind.model_fields.items()}
    by_kind = {}
    for path, leaf in found:
        by_kind.setdefault(tuple(key for key in path if key in keys), (path, leaf))
    return list(by_kind.values())


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)
def test_changing_any_part_makes_exactly_one_entry_and_changing_its_wording_none(source):
    original = definition_of(load_ruleset(source))
    data = original.rules.model_dump(by_alias=True, exclude_unset=True, exclude={"format", "examples", "name"})
    data["name"] = original.rules.name
    wrong = []
    parts = with_a_bearing(leaves(data), original.rules)
    for path, leaf in parts if source in WHOLE else one_of_each_kind(parts):
        changed = path[0] != "name" and "about" not in path and mutant(original, data, path, leaf)[0]
        if not changed:
            continue
        found = entries(changed, original)
        expected = 0 if path[-1] in WORDING and not shows_on_the_sheet(path) else 1
        if leaf == "key":  # one rule goes and another comes
            expected = min(len(found), 2) or 1
        if (len(found) != expected or not all(is_quoted_truly(entry, original) for entry in found)) and is_valid(
            changed
        ):
            wrong.append((path, found))
    assert not wrong, "\n".join(map(str, wrong))


def removable(data, path=()):
    for key, value in data.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from removable(value, (*path, key))


def without(data, path):
    copy = data.copy()
    if path[1:]:
        copy[path[0]] = without(data[path[0]], path[1:])
    else:
        del copy[path[0]]
    return copy


def as_definition(data, original):
    """None for data that is no ruleset."""
    try:
        definition = Definition(model.Rules.model_validate(data), original.locate)
        return definition if definition.expressions is not None and is_valid(definition) else None
    except (ValidationError, Fault, KeyError):
        return None


@pytest.mark.slow
@pytest.mark.parametrize("source", OWN, ids=lambda source: Path(source).stem)
def test_dropping_or_adding_any_part_makes_an_entry_that_says_what_is_true_now(source):
    original = definition_of(load_ruleset(source))
    data = original.rules.model_dump(by_alias=True, exclude_defaults=True, exclude={"format", "examples"})
    wrong = []
    for path in removable(data):
        changed = path[-1] not in WORDING and as_definition(without(data, path), original)
        for found in (entries(changed, original), entries(original, changed)) if changed else ():
            is_one_value = not isinstance(reduce(getitem, path, data), dict | list)
            is_vague = any(entry.now == "This rule does not apply." for entry in found)
            if bool(found) == (path in DEFAULTS_WRITTEN_OUT) or is_vague or (is_one_value and len(found) > 1):
                wrong.append((path, found))
    assert not wrong, "\n".join(map(str, wrong))


def respelled(data, original):
    """The same rules, with other names for those that nothing refers to, and brackets around each expression."""
    for site in original.sites():
        if site.path[:2] != ("turn", "steps") or original.rules.turn.steps:
            with suppress(KeyError):  # it is left to its default
                data = replaced(data, site.path, f"({reduce(getitem, site.path, data)})")
    ignored = [source.ignores for source in (*original.rules.sums.values(), *original.rules.bonuses.values())]
    for path in list(removable(data))[::-1]:
        if (
            len(path) > 1
            and path[-1] not in ignored
            and path[-2] in ("require", "score", "effects", "ways", "ends", "tie_breaks")
        ):
            siblings = reduce(getitem, path[:-1], data)
            renamed = {f"{key}_too" if key == path[-1] else key: value for key, value in siblings.items()}
            data = replaced(data, path[:-1], renamed)
    return data


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)
def test_other_names_and_spellings_make_no_entry(source):
    original = definition_of(load_ruleset(source))
    data = original.rules.model_dump(by_alias=True, exclude_defaults=True, exclude={"examples"})
    assert entries(definition_of(load_ruleset(respelled(data, original))), original) == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)
def test_the_rulebook_holds_all_those_words_and_pictures(source):
    ruleset = load_ruleset(source)
    files, definition = book.rulebook_files(ruleset), definition_of(ruleset)
    assert [text for text in words(definition) if markdown.text(text).lower() not in files[book.PAGE].lower()] == []
    for path in [
        ("dice",),
        *[("bonuses",)] * has_icons(definition),
        *(("areas", name) for name in definition.rules.areas),
    ]:
        assert picture(definition, path) in files.values()
    assert set(re.findall(r"\]\(([^)]+\.svg)\)", files[book.PAGE])) == set(files) - {book.PAGE}


def test_the_mutated_rulesets_use_every_key_of_the_language():
    def owner(kind, name):
        """A step of the turn has the keys of any step, and the solo turn those of a deal."""
        return next(
            (base for base in (model.Step, model.Deal) if issubclass(kind, base) and name in base.model_fields), kind
        )

    def used(value):
        if isinstance(value, BaseModel):
            for name in value.model_fields_set:
                yield owner(type(value), name), name
                yield from used(getattr(value, name))
        elif isinstance(value, dict):
            for inner in value.values():
                yield from used(inner)

    def declared(kind):
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            for name, field in kind.model_fields.items():
                if name not in NOT_RULES and (kind, name) != (model.Reward, "each"):  # loading writes that out
                    yield owner(kind, name), name
                    yield from declared(field.annotation)
        for inner in get_args(kind):
            yield from declared(inner)

    seen = {pair for source in SOURCES for pair in used(definition_of(load_ruleset(source)).rules)}
    assert set(declared(model.Rules)) - seen == set()
