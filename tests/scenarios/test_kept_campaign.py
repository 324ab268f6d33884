"""A referee upgrades: the campaign of format 1 is played as it was, brought up to date, and played on."""

import shutil
from pathlib import Path

from referee_screen.model.story.people import Conversation
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction
from referee_screen.rules.fights.combat import EndEncounter
from referee_screen.rules.people.leads import open_leads
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.town.spending import stored_coin
from referee_screen.storage.backups.catalogue import BackupReason, backups_of
from referee_screen.ui.prep import pages
from tests.support.formats import kept
from tests.support.game import state

# The settings name a command by its id, so the key that a referee gave to one is lost if its id goes.
RELEASED_COMMANDS = Path(__file__).with_name("released-commands.txt").read_text().split()


def players_see(referee):
    return repr(referee.table.players.window.view)


def play_as_it_was(referee):
    campaign = referee.campaign
    assert "plays as it did" in referee.now
    assert "Campaign › Bring up to date" in referee.now
    assert [one.why for one in backups_of(referee.engine.path)].count(BackupReason.UPGRADE) == 1
    assert set(RELEASED_COMMANDS) - set(referee.workspaces.commands.all) == set()
    referee.press("F2")
    assert referee.buttons("Flee") == []
    referee.prepare(EndEncounter(), SetSupply(supply="purse", value=60_000))
    referee.die_off()
    began = campaign.clock.now
    referee.press("Space")
    assert (campaign.clock.now - began, open_leads(campaign), campaign.all(Item)) == (10, [], [])
    assert "Bring up to date" not in referee.now
    assert referee.buttons("Leads") == []


def bring_it_up_to_date(referee):
    campaign, before, seen = referee.campaign, state(referee.engine), players_see(referee)
    referee.command("bring up to date")
    [heap] = stored_coin(campaign)
    assert (heap.amount + campaign.party.purse, heap.haul, campaign.party.haul) == (60_000, 0, 110)
    assert f"Savings of {heap.amount:,} sp, too heavy to carry, are in the store in town." in referee.now
    assert "The party is now slowed by wounds or exhaustion, from 30 to 15." in referee.now
    assert len(open_leads(campaign)) == 3
    assert referee.buttons("Leads")
    after = state(referee.engine)
    referee.press("Ctrl+Z")
    assert (state(referee.engine), players_see(referee)) == (before, seen)
    referee.press("Ctrl+Y")
    assert state(referee.engine) == after


def play_on(referee):
    campaign = referee.campaign
    referee.press("Shift+L")
    assert "slots free, speed 15" in referee.reads(referee.table.centre)
    referee.press("Shift+L", "Shift+B", "Shift+Return")
    assert (campaign.party.in_town, campaign.party.purse) == (True, 60_000)
    referee.push("Talk")
    assert campaign.get(Conversation)
    referee.press("F6", "Ctrl+9")
    at_work = [one for one in campaign.all(Faction) if one.level == campaign.party.level]
    assert {bool(one.seat and one.leader and one.goal) for one in at_work} == {True}
    assert referee.workspaces.prep.current is pages.FACTIONS


def test_the_campaign_kept_from_format_1(referee, tmp_path):
    referee.start(Path(shutil.copyfile(kept(1, ".delve"), tmp_path / "Kept.delve")))
    play_as_it_was(referee)
    bring_it_up_to_date(referee)
    play_on(referee)
