"""What the server keeps from other sites and from other seats."""

import json
import re
from pathlib import Path

import pytest
from web_support import HERE, LINK, Guest, Refused, serving

from clever_rules import CleverError, Game, web
from clever_rules.web import address, capacity


def status_of(call, *arguments, **message):
    with pytest.raises(Refused) as refusal:
        call(*arguments, **message)
    return refusal.value.status


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "other.example@127.0.0.1", "", "[x"])
def test_a_foreign_host_header_is_refused(site, host):
    assert site.request("/", host=host)[0] == 421
    assert site.request("/api/games", "{}", host=host)[0] == 421


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "LOCALHOST", "[::1]"])
def test_each_name_of_loopback_is_answered(site, name):
    host = f"{name}:{site.port}"
    assert site.request("/api/games", "{}", host=host, origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_another_origin_cannot_start_a_game(site, origin):
    before = set(site.folder.iterdir())
    assert status_of(site.post, "/api/tables", {"game": "clever-cubed", "seats": [HERE]}, origin=origin) == 403
    assert set(site.folder.iterdir()) == before


def test_a_script_is_sent_to_any_origin_but_no_other_site_is_allowed_to_read_it(site):
    status, headers, _ = site.request("/static/api.js", origin="https://dice.example")
    assert (status, headers["access-control-allow-origin"]) == (200, None)


def test_a_form_cannot_start_a_game(site):
    body = json.dumps({"game": "clever-cubed", "seats": [HERE]})
    assert site.request("/api/tables", body, **{"content-type": "text/plain"})[0] == 400


def test_a_public_address_is_admitted_and_goes_into_the_links(tmp_path):
    with serving(tmp_path, public="https://Dice.example/") as site:
        assert site.request("/api/games", "{}", host="dice.example", origin="https://dice.example")[0] == 200
        (seat,) = site.table(HERE, LINK).post("invitations")["seats"]
    assert seat["link"].startswith("https://dice.example/table/")


@pytest.mark.parametrize("public", ["dice.example", "https://dice.example/table", "ftp://dice.example", "http://a:b"])
def test_a_public_address_must_be_an_origin(public):
    with pytest.raises(CleverError, match="--public takes"):
        address.address_of("127.0.0.1", "127.0.0.1", 80, public)


@pytest.mark.parametrize("public", [None, "http://dice.example"])
def test_a_proxy_that_public_does_not_name_gets_a_message_that_names_the_option(tmp_path, public):
    with serving(tmp_path, public=public) as site:
        status, _, text = site.request("/", host="other.example")
        assert status == 421 and "--public" in text
        for host in ("127.0.0.1", "dice.example"):
            _, _, text = site.request("/api/games", "{}", host=host, origin="https://dice.example")
            assert "--public" in json.loads(text)["message"]


def test_the_page_may_load_nothing_from_other_hosts(site):
    assert "default-src 'self'" in site.request("/")[1]["content-security-policy"]
    files = list((Path(web.__file__).parent / "static").iterdir())
    named = {url for file in files for url in re.findall(r"https?://[^\s\"']+", file.read_text(encoding="utf-8"))}
    assert named == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize("route", ["look", "news", "play", "undo", "hints", "rules", "save", "invitations", "clear"])
def test_a_table_is_closed_without_its_own_secret(site, route):
    host, other = site.table(), site.table()
    for secret in ("", host.secret[:-1], other.secret):
        assert status_of(Guest(site, f"/{host.name}#{secret}").post, route) == 404


def test_nobody_moves_for_another_seat(site):
    host = site.table(LINK, LINK, HERE)
    first, second = host.invited()
    decision, move = first.look()["prompt"]["decision"], str(host.saved().legal_moves(0)[0])
    for other in (host, second):
        assert other.look(player=0)["prompt"] is None
        assert status_of(other.post, "play", player=0, decision=decision, move=move) == 403
        assert status_of(other.post, "hints", player=0) == 403
        assert status_of(other.post, "undo", player=0, version=other.screen["version"]) == 403
    assert not any(step.move for step in host.saved().history)


def test_only_the_host_sees_the_links_or_ends_the_game(site):
    (guest,) = site.table(HERE, LINK).invited()
    assert status_of(guest.post, "invitations") == status_of(guest.post, "clear") == 403
    assert status_of(guest.post, "again", version=guest.look()["version"]) == 403


def test_no_answer_holds_the_seed_or_another_secret(site):
    host = site.table(LINK, LINK)
    first, second = host.invited()
    answers = [first.look(), first.post("hints", player=0), first.play(), first.post("save")]
    seed = json.loads(host.saved().to_json())["seed"]
    assert not any(secret in json.dumps(answers) for secret in (seed, host.secret, second.secret))
    assert Game.from_json(answers[-1]["text"]).history == host.saved().history


def test_no_request_leads_to_a_file(site, tmp_path):
    (own := tmp_path / "own.yaml").write_text("extends: clever-cubed\n")
    host = site.table()
    assert status_of(site.table, game=str(own)) == status_of(site.post, "/api/rules", {"game": str(own)}) == 404
    expert = Path(web.__file__).parents[1] / "bots" / "experts" / "clever-cubed.bot"
    assert status_of(site.table, HERE, {"kind": "bot", "bot": str(expert)}) == 400
    for path in (
        "/static/../routes.py",
        "/static/%2e%2e/routes.py",
        f"/{host.name}.json",
        f"/books/x/{host.name}.json",
    ):
        assert site.request(path)[0] == 404


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[" * 5000,
        b"\xff\xfe",
        '{"game": "clever-cubed"}',
        '{"game": "clever-cubed", "seats": []}',
        '{"game": "clever-cubed", "seats": [{"kind": "here"}], "seed": 1}',
        '{"game": "clever-cubed", "seats": [{"kind": "here", "name": "\\ud800"}]}',
        json.dumps({"game": "clever-cubed", "seats": [HERE] * 5}),
        json.dumps({"game": "clever-cubed", "seats": [HERE | {"name": "n" * (capacity.NAME_LENGTH + 1)}]}),
    ],
    ids=range(9),
)
def test_a_bad_request_is_told_why(site, body):
    status, _, text = site.request("/api/tables", body)
    assert status == 400
    assert json.loads(text)["message"]


def test_a_request_has_a_largest_size(site):
    assert site.request("/api/tables", " " * (capacity.REQUEST_BYTES + 1))[0] == 413


def test_a_name_cannot_reorder_the_text_around_it(site):
    host = site.table(HERE | {"name": "Ann\u202e\n<b>"})
    assert host.look()["seats"][0]["name"] == "Ann\ufffd <b>"
