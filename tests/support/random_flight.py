"""Actions for random play with flight, chases, manoeuvres and effects on several fighters."""

from referee_screen.rules.fights import attacks, combat, escapes, positions
from referee_screen.rules.fights.area_effects import ApplyToFighters, Saving
from referee_screen.rules.travel import flight, pursuit


def flight_and_several(pick):
    campaign = pick.campaign
    doors = [door.number for door in flight.doors_to_flee_by(campaign)]
    wanted = escapes.wanted_drops(campaign, campaign.encounter.creatures if campaign.encounter else ())
    return [
        flight.Flee(door=pick.of([None, *doors]), drop=pick.of([None, escapes.Drop(), *wanted]), anyway=pick.coin(0.2)),
        pursuit.GiveChase(anyway=pick.coin()),
        combat.EndEncounter(how="they flee"),
        attacks.Attack(target=pick.of([pick.foe(), pick.who()]), condition="prone"),
        ApplyToFighters(
            who=(pick.foe(), pick.foe(), *pick.few()),
            deed=pick.of(["damage", "healing", "condition", "cure", "save"]),
            amount=pick.of([1, "2d6"]),
            condition=pick.of(["asleep", "prone"]),
            saving=pick.of(Saving),
            rounds=pick.of([None, 1, "1d4"]),
        ),
        positions.MoveToken(who=pick.of([pick.foe(), pick.who()]), x=pick.of(range(-2, 9)), y=pick.of(range(4))),
    ]
