"""The end of the game: the total, ties and solo ratings."""

from ..definition import Definition
from ..expressions import Node
from ..model import Rules, title_of
from .clauses import Speaker
from .english import capital, joined, plural, sentence
from .names import area_name, gift_name
from .statements import Chapter, Passage, Statement, remarks
from .trees import tree


def ending(definition: Definition) -> Chapter:
    rules = definition.rules
    opening = "The game ends when the last turn of the last round is over, passive picks included. Work out your total:"
    passages = [
        Passage("prose", remarks(opening)),
        Passage("list", _total(definition)),
        Passage("prose", _ties(definition) if rules.rounds.by_players[1:] else []),
        Passage("prose", remarks("In a solo game, see how you did:" * bool(rules.ratings))),
        Passage("table", _ratings(rules), head=("Total", "Rating")),
    ]
    return Chapter("end", "The end of the game", passages)


def _total(definition: Definition) -> list[Statement]:
    rules, speaker = definition.rules, Speaker(definition)
    said = remarks("Add the scores of all your areas." if len(rules.areas) > 1 else "Take your area's score.")
    for name in rules.bonuses:
        if worth := tree(definition, ("bonuses", name, "scores")):
            text = f"Each {gift_name(rules, name)} {speaker.scoring(worth, 'scores', 'costs')}."
            said.append(Statement(text, brief=text))
    for name, extra in rules.extras.items():
        condition, points = tree(definition, ("extras", name, "if")), tree(definition, ("extras", name, "points"))
        deed = speaker.scoring(points or Node("number", 0))
        text = sentence(f"{speaker.when(condition)}, {deed}" if condition else deed)
        said.append(
            Statement(joined(text, extra.note or ""), (("extras", name),), text, capital(title_of(name, extra)))
        )
    return said


def _ties(definition: Definition) -> list[Statement]:
    measures = [node for name in definition.rules.tie_breaks if (node := tree(definition, ("tie_breaks", name)))]
    openings = ["If players tie", *["If they still tie"] * len(measures)]
    rules = [f"{opening}, {_winner(definition, node)}." for opening, node in zip(openings, measures, strict=False)]
    return [
        *remarks("The highest total wins."),
        Statement(joined(*rules, f"{openings[-1]}, they share the win."), (("tie_breaks",),)),
    ]


def _winner(definition: Definition, measure: Node) -> str:
    speaker = Speaker(definition)
    is_low = measure.kind == "negative"
    node = measure.parts[0] if is_low else measure
    high, most = ("lowest", "fewest") if is_low else ("highest", "most")
    match node:
        case Node("call", "max" | "min" as end, (Node("word", "areas"),)):
            return f"the one whose {'best' if end == 'max' else 'worst'} area has the {high} score wins"
        case Node("call", "score", (Node(_, name),)):
            return f"the one with the {high} score in {area_name(definition.rules, str(name))} wins"
        case Node("call", "won", (Node(_, name),)):
            return f"the one who has won the {most} {plural(gift_name(definition.rules, str(name)))} wins"
        case Node("call", "unspent", (Node(_, name),)):
            return f"the one with the {most} unspent {plural(gift_name(definition.rules, str(name)))} wins"
    return f"each of them works out {speaker.amount(node)}, and the {high} result wins"


def _ratings(rules: Rules) -> list[Statement]:
    bounds, said = sorted(rules.ratings), []
    for low, above in zip(bounds, [*bounds[1:], None], strict=False):
        if low == bounds[0]:
            totals = "any size" if above is None else f"less than {above}"
        else:
            totals = f"{low} or more" if above is None else str(low) if above == low + 1 else f"{low} to {above - 1}"
        label = rules.ratings[low]
        said.append(
            Statement(
                f"A solo total of {totals} is rated “{label}”.", (("ratings", low),), row=(capital(totals), label)
            )
        )
    return said
