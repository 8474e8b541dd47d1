"""Effects that deal damage."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.damage import deal_damage, planned_damage
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Effect, Selector


@dataclass(eq=False)
class DealDamage(Effect):
    """Each `source` deals `amount` damage to each recipient, all at once (CR 120.2b)."""

    amount: Amount
    to: Selector
    source: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        recipients = self.to.present(state, ctx)
        planned = [
            planned_damage(state, source, recipient, amount)
            for source in self.source.refs(state, ctx)
            for recipient in recipients
        ]
        for event in deal_damage(state, planned):
            ctx.acted_on(event.other)
