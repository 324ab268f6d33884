"""A fight in which the party goes first, and nobody is surprised."""

from referee_screen.model.ruleset import Initiative
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative


def start_fight(game, number="3", feet=40):
    game.die_off().rule("combat", initiative=Initiative.SIDES_ONCE.value).rule("encounters", distance=str(feet))
    game.rule("encounters", surprises_from=7)
    game.do(meetings.StartEncounter(name="Rust eel", number=number, stat_line="HD 9, ML 12"))
    return game.dice("Initiative for the party", 6).dice("Initiative for the foes", 1).do(initiative.NextGo())
