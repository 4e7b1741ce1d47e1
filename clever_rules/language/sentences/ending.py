"""The end of the game: the total, ties and solo ratings."""

from ..definition import Definition
from ..expressions import Node
from ..model import Rules, ends_of, has_fixed_rounds, rounds_of, title_of
from .bonuses import bonus_worth
from .clauses import Speaker
from .english import capital, joined, plural, sentence
from .names import area_name, gift_name
from .players import anyone
from .points import scoring
from .statements import Chapter, Passage, Statement, authored, remarks, says
from .trees import FALSE, tree


def ending(definition: Definition) -> Chapter:
    rules = definition.rules
    passages = [
        Passage("prose", _ends(definition)),
        Passage("prose", remarks("Work out your total:")),
        Passage("list", _total(definition)),
        Passage("prose", _ties(definition) if rounds_of(rules)[1:] else []),
        Passage("prose", remarks("In a solo game, see how you did:" * bool(rules.ratings))),
        Passage("table", _ratings(rules), head=("Total", "Rating")),
    ]
    return Chapter("end", "The end of the game", passages)


def _ends(definition: Definition) -> list[Statement]:
    rules, said = definition.rules, []
    if has_fixed_rounds(rules):
        included = ", passive picks included" * any(placed.step.ask == "others" for placed in definition.steps)
        said += remarks(f"The game ends when the last turn of the last round is over{included}.")
    ends = ends_of(rules)
    for name, end in ends.items():
        clause = Speaker(definition).clause(anyone(definition, tree(definition, definition.end(name)) or FALSE))
        moment = "at once when" if end.after == "step" else f"after a {end.after}, if by then"
        text = f"{'It also' if said else 'The game'} ends {moment} {clause}."
        alone = Statement(f"The game ends {moment} {clause}.", (("ends", name),), label=capital(end.title or ""))
        rule = authored(definition, alone._replace(brief=alone.text))
        said.append(
            Statement(
                joined(rule.text if rule.exact else text, end.note or ""),
                brief=rule.brief,
                label=rule.label,
                parts=(rule,),
            )
        )
    moments = {end.after for end in ends.values()}
    return said + remarks(
        "“At once” means that everybody finishes the current step, and no later step is played." * ("step" in moments),
        "The players need not have had equally many turns." * bool(moments - {"round"} and rounds_of(rules)[1:]),
    )


def _total(definition: Definition) -> list[Statement]:
    rules, speaker = definition.rules, Speaker(definition)
    areas = "the scores of all your areas" if len(rules.areas) > 1 else "the points for your entries"
    said = [Statement(f"Add up {areas}.", brief=f"At the end, add up {areas}.")]
    for name in rules.bonuses:
        if rules.bonuses[name].scores is not None:
            text = says(definition, ("bonuses", name)) or sentence(bonus_worth(definition, name))
            said.append(Statement(text, brief=text))
    for name, extra in rules.extras.items():
        condition, worth = tree(definition, ("extras", name, "if")), tree(definition, ("extras", name, "points"))
        deed = scoring(speaker, worth or Node("number", 0))
        text = sentence(f"{speaker.when(condition)}, {deed}" if condition else deed)
        rule = authored(definition, Statement(text, (("extras", name),), text, capital(title_of(name, extra))))
        said.append(rule._replace(text=joined(rule.text, extra.note or "")))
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
