"""Schemathesis on the OpenAPI description. For a long run, set TAVLA_FUZZ_EXAMPLES=200."""

import os

import httpx
import hypothesis
import pytest
import requests
import schemathesis
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tavla.web.app import create_app
from tavla.web.server import running
from tests.web.players import MIDDLE_GAME, RACE, Browser, blunder_and_win, first_play, seat_friends

EXAMPLES = int(os.environ.get("TAVLA_FUZZ_EXAMPLES", "8"))
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture
def address(tmp_path):
    with running(create_app(tmp_path, throw=lambda _: (3, 1), computer=first_play)) as address:
        yield address


def some_matches(host, friend):
    """A reviewed match, one between friends, and one that takes any dice."""
    over = host.act(seat_friends(host, friend, position=MIDDLE_GAME, length=1), "roll")
    host.wait_for_review(blunder_and_win(host, friend, over))
    friends = seat_friends(host, friend, hints_agreed=True, hints=True, position=RACE)
    typed = host.start(opponent="local", variant="acey-deucey", length=0, dice="typed")
    return [over, host.act(friends, "roll"), typed]


def test_no_request_gets_a_server_error_or_an_answer_that_the_description_lacks(address):
    with httpx.Client(base_url=address, trust_env=False) as client, requests.Session() as session:
        host = Browser(client)
        matches = some_matches(host, Browser(client))
        session.trust_env = False
        session.cookies.update(host.cookies)
        schema = schemathesis.openapi.from_dict(host.get("/openapi.json").json())
        operations = [found.ok() for found in schema.get_all_operations()]

        def send(case, match):
            if match:
                make_real(case, host.look(match))
            case.call_and_validate(base_url=address, session=session, checks=CHECKS)

        for operation in operations:
            spare_them = operation.label == "DELETE /api/matches/{match_id}"
            fuzz(operation, send, [None] if spare_them else [*matches, None])
        assert len(operations) > 30


def make_real(case, state):
    """Random IDs and numbers are refused at the door, so put in some that get past it."""
    real = {
        "match_id": state["id"],
        "after": state["number"],
        "id": state["xgid"] or MIDDLE_GAME,
        "variant": state["variant"],
        "position": state["xgid"],
        "game": 1,
        "action": 3,
    }
    for part in (case.path_parameters, case.query, case.body):
        if isinstance(part, dict):
            part.update({name: real[name] for name in part if name in real})


def fuzz(operation, send, matches):
    @hypothesis.settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(
        st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode)),
        st.sampled_from(matches),
    )
    def run(case, match):
        send(case, match)

    run()
