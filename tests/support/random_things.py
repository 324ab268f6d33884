"""Actions for random play with items, caches and choices."""

from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.model.choices import OUTCOME_KINDS, Afterwards, Choice, ItemOutcome, Trial, Whom
from referee_screen.model.reference import to_item
from referee_screen.model.things.item import SUPPLIES, Item
from referee_screen.rules.choices import offers
from referee_screen.rules.core.references import party_place
from referee_screen.rules.items import carrying


def any_choice(pick):
    def outcomes():
        kinds = pick.rng.sample(OUTCOME_KINDS, pick.rng.randint(0, 2))
        flags = [[name for name, field in kind.model_fields.items() if field.annotation is bool] for kind in kinds]
        return [kind(**{name: pick.coin() for name in names}) for kind, names in zip(kinds, flags, strict=True)]

    lists = {name: outcomes() for name in ("outcomes", "success", "failure")}
    return Choice(label="Try it", whom=pick.of(Whom), trial=pick.of(Trial), afterwards=pick.of(Afterwards), **lists)


def things(pick):
    thing = ItemOutcome(
        name=pick.of(["Drum", "Anvil", "Ring"]),
        slots=pick.of([0, 1, 3, 12]),
        value=pick.of(["", "300"]),
        uses=pick.of(["", "2"]),
        choices=[any_choice(pick)],
    )
    return [
        carrying.AddItem(item=thing, to=pick.of([None, pick.who()])),
        carrying.TakeThings(overload=pick.coin(), leaving=[pick.some(Item)] if pick.coin(0.2) else []),
        carrying.HandOver(items=[pick.some(Item)], to=pick.who(), anyway=pick.coin(0.2)),
        carrying.PutDown(items=[pick.some(Item)], hidden=pick.coin()),
        carrying.PutDown(supply=pick.of(SUPPLIES), amount=pick.of([1, 5, 700])),
        carrying.EditItem(item=pick.some(Item), changes=pick.of([{"name": "Gong"}, {"slots": 4}, {"amount": 9}])),
        carrying.RemoveItem(item=pick.some(Item)),
    ]


def choices(pick):
    sources = [offer.source for offer in offers.offers_here(pick.campaign)] or [party_place(pick.campaign)]
    return [
        offers.TakeChoice(source=pick.of(sources), choice=pick.of([0, 0, 1]), who=pick.few()),
        offers.TakeChoice(source=to_item(pick.some(Item)), choice=0, anyway=pick.coin(0.2)),
        bringing_up_to_date(pick.campaign),
    ]
