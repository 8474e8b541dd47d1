"""What is modelled: of the cards, and of the rules."""

from dataclasses import replace
from typing import Any

from apnap.api.coverage import coverage_verdict, editions_named, set_groups, subjects
from apnap.core.verdict import Verdict
from apnap.proof.ledger.standing import standing_verdict
from apnap.server.work.running import Report
from apnap.server.work.setting import Setting


def every_set(setting: Setting, report: Report) -> Verdict:
    cards = setting.cards
    editions = [] if cards.forge is None else editions_named(cards, ())
    groups = set_groups(cards, ()) if editions else []
    with report.stage("Reading cards", len(cards.names())) as advance:
        verdict = coverage_verdict(cards, cards.names(), groups, setting.workers, advance)
    rows = [
        row | {"code": edition.code, "name": edition.name, "date": edition.date}
        for row, edition in zip(verdict.result["groups"], editions, strict=True)
    ]
    return replace(verdict, result={**verdict.result, "groups": rows})


def one_set(setting: Setting, code: str) -> dict[str, Any]:
    cards = setting.cards
    groups = set_groups(cards, [code])
    return coverage_verdict(cards, subjects(cards, groups), groups, 1, lambda _: None).to_dict()


def ledger(setting: Setting, report: Report) -> Verdict:
    return standing_verdict(setting.cards, "", None, setting.workers, report.stage)
