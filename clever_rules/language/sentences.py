"""Rules as English sentences."""

from .definition import Definition, Rule


def requirement(definition: Definition, area: str, rule: Rule) -> str:
    """One requirement as a full sentence in plain text."""
    return f"The rule {rule.name} forbids it."


def action_condition(definition: Definition, action: str) -> str:
    """An action's `if` as a full sentence in plain text."""
    return f"The rule of {action} forbids it."
