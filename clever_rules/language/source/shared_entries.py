"""One entry for several things, as in `red, yellow:` or `every area:`. It is written out for each before the merge."""

from .values import Entries, Value, entries_of

SECTIONS = ("dice", "sums", "actions", "bonuses", "counters", "areas")
"""Where a key can list several names."""

EVERY = {"dice": "every die", "areas": "every area"}
"""The key that stands for all things of a section, inherited or not."""


def names_in_key(key: str) -> list[str]:
    return [name.strip() for name in key.split(",")]


def written_for_each(own: Value, parent: Value | None) -> Value:
    """A file in which each key of those sections is a single name."""
    sections = dict(own.data)
    for section in SECTIONS:
        entries = entries_of(sections.get(section))
        if any("," in key or key == EVERY.get(section) for key in entries):
            inherited = entries_of(entries_of(parent).get(section))
            sections[section] = sections[section].with_data(_single_entries(entries, inherited, EVERY.get(section)))
    return own.with_data(sections)


def _single_entries(entries: Entries, inherited: Entries, every: str | None) -> Entries:
    """Things stand where they are first named. Where entries disagree, the one for fewer things wins."""
    named = [name for key in entries if key != every for name in names_in_key(key)]
    things = {key: names_in_key(key) for key in entries if key != every}
    widest_first = sorted(things, key=lambda key: len(things[key]), reverse=True)
    if every is not None and every in entries:
        things[every] = list(dict.fromkeys([*inherited, *named]))
        widest_first.insert(0, every)

    single: Entries = {}
    for key in widest_first:
        for name in things[key]:
            single[name] = _laid_over(single.get(name), entries[key], inherited.get(name))
    return {name: single[name] for name in dict.fromkeys([*named, *single])}


def _laid_over(general: Value | None, specific: Value, inherited: Value | None) -> Value:
    """Two entries of one file as one. A null takes back what the general entry adds, and stays if that is inherited."""
    if general is None or not (isinstance(general.data, dict) and isinstance(specific.data, dict)):
        return specific
    merged = dict(general.data)
    for key, value in specific.data.items():
        if value.data is None and key in merged and key not in entries_of(inherited):
            del merged[key]
        else:
            merged[key] = _laid_over(merged.get(key), value, entries_of(inherited).get(key))
    return specific.with_data(merged)
