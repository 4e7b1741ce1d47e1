"""The end of the game: when it comes, the total, ties and solo ratings."""

from ..language.analysis.reads import topic_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Rules, ends_of, has_fixed_rounds, rounds_of, title_of
from ..language.topics import Topic
from ..language.vocabulary import FUNCTIONS
from .bonuses import bonus_worth, bonuses_with_listed_points
from .cases import cases_table
from .conditions import Speaker
from .english import capital, joined, plural, sentence
from .nouns import area_name, gift_name
from .player_conditions import for_any_player
from .points import scoring
from .score_terms import score_rules
from .simplifying import FALSE, expression_at, for_player_count, literal
from .statements import Chapter, Passage, Statement, authors_sentence, remarks, with_authors_sentence, with_note


def ending(definition: Definition) -> Chapter:
    """The rulebook's chapter on the end of the game."""
    rules = definition.rules
    allows_several_players = len(rounds_of(rules)) > 1
    total = _total(definition)
    passages = [
        Passage("prose", _ends(definition, allows_several_players)),
        Passage("prose", remarks("Work out your total:") if len(total) > 1 else []),
        Passage("list", total),
        Passage("prose", _ties(definition) if allows_several_players else []),
        Passage("prose", remarks("In a solo game, see how you did:") if rules.ratings else []),
        Passage("table", _ratings(rules), head=("Total", "Rating")),
    ]
    return Chapter("end", "The end of the game", passages)


def _ends(definition: Definition, allows_several_players: bool) -> list[Statement]:
    statements = []
    if has_fixed_rounds(definition.rules):
        has_passive_picks = any(placed.step.ask == "others" for placed in definition.steps)
        included = ", passive picks included" if has_passive_picks else ""
        statements += remarks(f"The game ends when the last turn of the last round is over{included}.")
    ends = ends_of(definition.rules)
    for name in ends:
        statements.append(_end(definition, name, follows_another=bool(statements)))
    if any(end.after == "step" for end in ends.values()):
        statements += remarks(
            "“At once” means that the entries which are being made still count, but the rest of the turn is not played."
        )
    if allows_several_players and any(end.after != "round" for end in ends.values()):
        statements += remarks("The players need not have had equally many turns.")
    return statements


def ends_of_solo_game(definition: Definition) -> list[str]:
    """The sentences on the ends that only a solo game has."""
    with_several_players = _possible_ends(definition, is_solo=False)
    names = [name for name in definition.rules.ends if name not in with_several_players]
    return [_end(definition, name, follows_another=False).text for name in names]


def ends_in_brief(definition: Definition, *, is_solo: bool) -> list[str]:
    """The sentences on the ends that can come about with one player, or with several."""
    names = _possible_ends(definition, is_solo=is_solo)
    return [_end(definition, name, follows_another=place > 0).text for place, name in enumerate(names)]


def _possible_ends(definition: Definition, *, is_solo: bool) -> list[str]:
    conditions = {name: expression_at(definition, definition.end(name)) or FALSE for name in definition.rules.ends}
    return [name for name, condition in conditions.items() if for_player_count(condition, is_solo) != FALSE]


def _end(definition: Definition, name: str, follows_another: bool) -> Statement:
    end = ends_of(definition.rules)[name]
    condition = expression_at(definition, definition.end(name)) or FALSE
    alone, together = (for_player_count(condition, is_solo) for is_solo in (True, False))
    game = "The game"
    if FALSE in (alone, together) and alone != together:
        game, condition = ("A solo game", alone) if together == FALSE else ("A game of several players", together)
    clause = Speaker(definition).clause(condition if game == "A solo game" else for_any_player(definition, condition))
    when = f"at once when {clause}" if end.after == "step" else f"once {clause}, but that {end.after} is played out"
    is_whole_round = end.after == "round" or (end.after == "turn" and definition.rules.rounds.turns == "one")
    match condition:
        case Node("==" | ">=", _, (Node("word", "round"), Node("number", last))) if is_whole_round:
            when = f"after round {last}"
    text = f"{game} ends {when}."
    goes_on = f"The game does not end just because {clause}."
    single = Statement(text, (("ends", name),), brief=text, label=capital(end.title or ""), without_it=goes_on)
    single = with_authors_sentence(definition, single)
    is_plain = game == "The game" and not single.generated_text
    in_context = f"The game also ends {when}." if follows_another and is_plain else single.text
    return Statement(joined(in_context, end.note or ""), brief=single.brief, label=single.label, parts=(single,))


def _total(definition: Definition) -> list[Statement]:
    rules = definition.rules
    statements = _points_of_the_areas(definition)
    in_table = bonuses_with_listed_points(definition)
    if in_table:
        text = "Add the points of the bonuses that you have won."
        statements.append(Statement(text, brief=text))
    for name, bonus in rules.bonuses.items():
        if bonus.scores is not None and name not in in_table:
            text = authors_sentence(definition, ("bonuses", name)) or sentence(bonus_worth(definition, name))
            statements.append(Statement(text, brief=text))
    return statements + [_extra(definition, name) for name in rules.extras]


def _points_of_the_areas(definition: Definition) -> list[Statement]:
    """A sheet with only one area has no scores to add up, so its score terms are said again."""
    if len(definition.rules.areas) > 1:
        brief = "At the end, add up the scores of all your areas."
        return [Statement("Add up the scores of all your areas.", brief=brief)]
    terms = [term for area in definition.rules.areas for term in score_rules(definition, area) if term.rule]
    return remarks(*(term.brief for term in terms))


def _extra(definition: Definition, name: str) -> Statement:
    extra = definition.rules.extras[name]
    path = ("extras", name)
    speaker = Speaker(definition)
    worth = expression_at(definition, (*path, "points")) or literal(0)
    condition = expression_at(definition, (*path, "if"))
    opening = f"{speaker.opening_clause(condition)}, " if condition else ""
    text = sentence(opening + scoring(speaker, worth))
    title = title_of(name, extra)
    statement = Statement(
        text,
        (path,),
        brief=text,
        label=capital(title),
        table=cases_table(speaker, worth, sentence(f"{opening}score by this table"), "Points"),
        without_it=f"There are no points for “{title}”.",
    )
    return with_note(with_authors_sentence(definition, statement), extra.note)


def extras_won_in(definition: Definition, area: str) -> list[Statement]:
    """A reminder of each extra that goes by one area alone, for that area's chapter."""
    reminders = []
    for name in definition.rules.extras:
        trees = [tree for path, tree in definition.expressions.items() if path[:2] == ("extras", name)]
        if _areas_read(definition, trees) == {area} and len(definition.rules.areas) > 1:
            extra = _extra(definition, name)
            text = joined(extra.text, "These points count for your total, but not for this area.")
            reminders.append(Statement(text, label=extra.label))
    return reminders


def _areas_read(definition: Definition, trees: list[Node]) -> set[str]:
    """The areas that some expressions name. Empty if they read anything else."""
    areas = set()
    for node in (node for tree in trees for node in tree.walk() if topic_of(node) != Topic.RULES):
        takes = FUNCTIONS[str(node.value)].takes if node.kind == "call" else None
        if takes not in ("area", "cells"):
            return set()
        areas.add(str(node.parts[0].value) if takes == "area" else definition.cells_of(node.parts[0], None)[0])
    return areas


def _ties(definition: Definition) -> list[Statement]:
    sentences = []
    opening = "If players tie"
    for name in definition.rules.tie_breaks:
        if measure := expression_at(definition, ("tie_breaks", name)):
            sentences.append(f"{opening}, {_who_wins(definition, measure)}.")
            opening = "If they still tie"
    sentences.append(f"{opening}, they share the win.")
    return [Statement("The highest total wins."), Statement(joined(*sentences), (("tie_breaks",),))]


def _who_wins(definition: Definition, measure: Node) -> str:
    """A tie-break as a clause. The highest number wins it, so a negative one favors the lowest."""
    rules = definition.rules
    highest, most = "highest", "most"
    if measure.kind == "negative":
        highest, most = "lowest", "fewest"
        (measure,) = measure.parts
    match measure:
        case Node("call", "max" | "min" as function, (Node("word", "areas"),)):
            return f"the one whose {'best' if function == 'max' else 'worst'} area has the {highest} score wins"
        case Node("call", "score", (Node(_, str(area)),)):
            return f"the one with the {highest} score in {area_name(rules, area)} wins"
        case Node("call", "won", (Node(_, str(gift)),)):
            return f"the one who has won the {most} {plural(gift_name(rules, gift))} wins"
        case Node("call", "unspent", (Node(_, str(action)),)):
            return f"the one with the {most} unspent {plural(gift_name(rules, action))} wins"
    return f"each of them works out {Speaker(definition).amount(measure)}, and the {highest} result wins"


def _ratings(rules: Rules) -> list[Statement]:
    thresholds = sorted(rules.ratings)
    statements = []
    for threshold in thresholds:
        totals = _totals_rated(thresholds, threshold)
        rating = rules.ratings[threshold]
        text = f"A solo total of {totals} is rated “{rating}”."
        paths = (("ratings", threshold), ("ratings",))
        gone = f"There is no rating “{rating}”."
        statements.append(Statement(text, paths, row=(capital(totals), rating), without_it=gone))
    return statements


def _totals_rated(thresholds: list[int], threshold: int) -> str:
    """The totals from a threshold up to the next. The lowest rating also takes all totals below its threshold."""
    following = min((other for other in thresholds if other > threshold), default=None)
    if threshold == thresholds[0]:
        return "any size" if following is None else f"less than {following}"
    if following is None:
        return f"{threshold} or more"
    highest = following - 1
    return str(threshold) if highest == threshold else f"{threshold} to {highest}"
