"""The pages that take the map's place do no work while they are hidden, and are right when they come back."""

from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.ui.play.centre.stack import CentreView
from tests.support.dungeons import put_under_the_party
from tests.support.floor_plans import three_rooms


def test_a_hidden_plan_catches_up_when_it_is_seen_again(playing):
    playing.die_off()
    put_under_the_party(playing.engine, three_rooms())
    playing.prepare(EnterSite(site=1))
    centre, who = playing.table.centre, playing.campaign.living[0]
    page = centre.views[CentreView.FLOOR]
    centre.glance()
    playing.prepare(EditCharacter(who=who.id, field="name", value="Zed"))
    assert page.view.scene.token_looks[0].name == page.walkers[who.id].text() == who.name
    centre.glance()
    assert page.view.scene.token_looks[0].name == page.walkers[who.id].text() == "Zed"


def test_every_foe_of_a_crowd_gets_a_row_in_order_and_the_next_fight_has_only_its_own(playing, qtbot):
    def fight(name, number):
        playing.prepare(meetings.StartEncounter(name=name, number=str(number), stat_line="HD 1"), initiative.NextGo())
        page, foes = playing.table.centre.views[CentreView.FIGHT], playing.campaign.encounter.foes
        qtbot.waitUntil(lambda: set(page.rows) == {one.id for one in (*playing.campaign.present, *foes)})
        playing.settle()
        rows = [page.rows[foe.id] for foe in foes]
        assert [one.y() for one in rows] == sorted({one.y() for one in rows})
        assert all(foe.name in playing.reads(row) for foe, row in zip(foes, rows, strict=True))
        assert [one.hp.text() for one in rows] == [str(foe.hp) for foe in foes]
        playing.prepare(combat.EndEncounter())

    playing.die_off()
    fight("Rat", 16)
    fight("Eel", 2)
