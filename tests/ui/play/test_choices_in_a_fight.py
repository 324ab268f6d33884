"""What a room or a hex has on offer can be pressed during a fight in it."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Choice, DamageOutcome, TimeOutcome, Whom
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.things import into_a_vault

BURN = Choice(label="A moth falls in the oil", outcomes=(DamageOutcome(amount="1"),))
FIGHT = StartEncounter(name="Salvager"), NextGo()


def hit_points(referee):
    return [one.hp for one in referee.campaign.living]


def test_the_room_panel_has_those_that_take_no_time(playing_unpeopled):
    playing = playing_unpeopled
    slow = Choice(label="Mop it up", outcomes=(TimeOutcome(),))
    playing.die_off()
    playing.prepare(*into_a_vault(choices=[one.model_dump(mode="json") for one in (slow, BURN)]))
    assert not playing.buttons("Do it", playing.table.room)
    playing.prepare(*FIGHT)
    before = hit_points(playing)
    assert len(playing.buttons("Do it", playing.table.room)) == 1
    playing.push("Do it", playing.table.room)
    assert (hit_points(playing), playing.campaign.encounter.round) == ([hp - 1 for hp in before], 1)


def test_the_hex_panel_asks_whom_one_touches(playing_unpeopled):
    playing = playing_unpeopled
    choices = [BURN.replace(whom=Whom.ONE).model_dump(mode="json")]
    playing.prepare(EditHexes(level=1, places=[CENTRE], changes={"choices": choices}), *FIGHT)
    first, *others = hit_points(playing)
    playing.push("Who…", playing.table.hex)
    playing.pick(playing.campaign.living[0].name)
    assert hit_points(playing) == [first - 1, *others]
