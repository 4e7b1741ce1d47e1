"""The small parts of grammar."""

from clever_rules.wording.english import a, listing, plural, runs


def test_the_article_goes_by_the_sound():
    nouns = (8, 11, 1, 110, "orange 4", "unique fox")
    assert [a(noun) for noun in nouns] == ["an 8", "an 11", "a 1", "a 110", "an orange 4", "a unique fox"]


def test_a_plural_goes_by_the_ending():
    assert [plural(noun) for noun in ("fox", "die", "cherry", "key")] == ["foxes", "dice", "cherries", "keys"]


def test_a_list_has_its_word_before_the_last_item():
    assert listing("abc", "or") == "a, b or c"


def test_three_or_more_consecutive_numbers_make_a_run():
    assert runs([1, 2, 3, 5, 6]) == "1 to 3, 5 and 6"
