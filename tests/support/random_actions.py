"""Actions for random play, by subject, with arguments that often succeed and sometimes do not."""

from contextlib import suppress

from referee_screen.common.errors import Problem
from referee_screen.content.shipped import RULESETS, shipped_ruleset
from referee_screen.floors import editing
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.model.activity import WhenWeary
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.encounters.encounter import Aspect, CombatSide, Fate, Spoils
from referee_screen.model.party import Character, Light
from referee_screen.model.player_screen import Framing, HandoutPicture, HeldView, LightShown, ScreenItem
from referee_screen.model.reference import to_character, to_creature
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import CombatDepth, Initiative, LightMethod, Repair, Tracking
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact, Lesser
from referee_screen.model.world import Extent, Faction, Region, Structure
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.dealings import bribes
from referee_screen.rules.encounters import encounter_edits, hazard, meetings, signs
from referee_screen.rules.fights import attacks, combat, initiative
from referee_screen.rules.indoors import door_tasks, doorways, looting, rooms, split_party, tasks
from referee_screen.rules.items import sharing, treasure
from referee_screen.rules.party import careers, characters, complications, encumbrance, funnel, group_actions, scores
from referee_screen.rules.referee import house_rules, rulings, sessions
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.referee.table_uses import UseTable
from referee_screen.rules.showing import brush, player_screen, portraits
from referee_screen.rules.structures import structure_edits, structures
from referee_screen.rules.supplies import custom_resources, hunger, light, meals, timers
from referee_screen.rules.tables import bestiary_edits
from referee_screen.rules.tables.creature_imports import AddCreatures
from referee_screen.rules.tables.library import (
    AddTables,
    DeleteTable,
    DuplicateTable,
    PutTable,
    ResetTable,
)
from referee_screen.rules.tables.unwritten import ENCOUNTERS, lacking
from referee_screen.rules.time import activities, camp
from referee_screen.rules.town import days, henchmen, inheritance, shop, town
from referee_screen.rules.travel import costs, departure, exploring, pathfinding, scouts, waiting, way_home
from referee_screen.rules.world import level_generation, levels, map_edits, sides, territories
from referee_screen.rules.world.courses.edits import DrawCourse, RubOutCourses
from referee_screen.rules.world.sides import SetSide
from tests.support import (
    random_corrections,
    random_crawl,
    random_doors,
    random_flight,
    random_sheets,
    random_story,
    random_things,
    random_town,
)
from tests.support.builders import table
from tests.support.dungeon_imports import dungeon_imports
from tests.support.packs import pack_actions

SWITCHES = {
    "hazard": ["ignore_repeats"],
    "tasks": ["hazard_first", "board"],
    "weariness": ["each_chooses"],
    "light": ["effects_foreshadowed"],
    "complications": ["fall_by_level"],
    "structures": ["maze_soundproof", "maze_binding"],
    "travel": ["halt_halfway"],
    "exploring": ["check_explored", "wandering", "lost_teaches"],
    "encounters": ["harsh", "always_announced"],
    "town": ["toll", "shifting_city"],
    "choices": ["in_use", "stop_the_march"],
    "load": ["in_use", "heirs_inherit_everything"],
    **{section: ["in_use"] for section in ("doors", "flight", "privation", "factions")},
    "regions": ["in_use", "varied_plans", "courses"],
    "people": ["in_use", "exit_clues"],
    "downtime": ["in_use", "rolled_start"],
}
_NAMING = {"name": ["The deeps"], "name_shown": [True, False]}
_AIR = {"name": "Ammunition", "every_hours": 2, "exhaustion": 1}
OPTIONS = [
    *((section, option, [True, False]) for section, options in SWITCHES.items() for option in options),
    ("time", "hour_scale", ["hourly", "turns", "never"]),
    ("light", "method", list(LightMethod)),
    ("resources", "light", [{"setting": one, "fee": 50} for one in Tracking]),
    ("resources", "food", [{"setting": one, "fee": 50} for one in Tracking]),
    ("resources", "others", [[{**_AIR, "setting": one}] for one in Tracking]),
    ("resources", "load", ["counted", "abstract", "ignored"]),
    ("resources", "coin", ["counted", "ignored"]),
    ("characters", "scheme", ["classic six", "body, mind, soul", "four"]),
    ("city", "secret_door_one_in", [2, 20]),
    ("city", "blockage_one_in", [4, 20]),
    ("travel", "day", ["points", "hours"]),
    ("exploring", "lost_table", ["", "lost-encounters"]),
    ("combat", "initiative", list(Initiative)),
    ("combat", "depth", list(CombatDepth)),
    *(("people", option, [0, 1]) for option in ("resident_one_in", "job_one_in", "wares_one_in", "paper_one_in")),
    ("people", "again_in_six", [0, 6]),
    ("people", "true_to", [0, 4]),
    ("people", "reach", [1, 4]),
    ("people", "leads_from_town", [0, 5]),
    ("factions", "turn_days", [1, 7]),
    ("factions", "reoccupied_in_six", [0, 6]),
]


def house_rule(rng, section, option, values):
    return house_rules.ChangeRule(section=section, option=option, value=rng.choice(values))


class Picker:
    """Draws arguments from what is in the campaign just now."""

    def __init__(self, campaign, rng):
        self.campaign, self.rng, self.here = campaign, rng, campaign.here
        self.people = [one.id for one in (*campaign.living, *campaign.living, *campaign.characters)]

    def of(self, things, default=999):
        return self.rng.choice(list(things) or [default])

    def some(self, kind):
        return self.of(self.campaign.keyed(kind))

    def coin(self, chance=0.5):
        return self.rng.random() < chance

    def who(self):
        return self.of(self.people)

    def few(self):
        return tuple({self.who() for _ in range(self.rng.randint(0, 2))})

    def side(self):
        return self.of(DIRECTIONS)

    def level(self):
        return self.here.level + self.of([0, 0, 0, 0, 1, -1])

    def place(self):
        return self.of([self.here.place, self.here.place.beyond(self.side()), self.anywhere()])

    def anywhere(self):
        return Place(self.rng.randint(-3, 3), self.rng.randint(-3, 3))

    def hex(self):
        return {"level": self.level(), "place": self.place()}

    def stroke(self):
        places = [self.place()]
        while self.coin(0.6):
            places.append(places[-1].beyond(self.side()))
        return {"level": self.level(), "places": tuple(places)}

    def site(self):
        hex_ = self.here if self.coin(0.7) else self.of(self.campaign.hexes(self.here.level))
        return {"level": hex_.level, "place": hex_.place, "site": self.of(site.number for site in hex_.sites)}

    def change(self, **options):
        field = self.of(options)
        return {field: self.of(options[field])}

    def foe(self):
        encounter = self.campaign.encounter
        return self.of([foe.id for foe in encounter.standing or encounter.foes] if encounter else [], -1)


def what_comes_next(pick):
    """What a referee would be likely to do now, so that play gets somewhere."""
    campaign, here = pick.campaign, pick.here
    if campaign.is_wiped_out:
        return [characters.SetDead(who=pick.who(), dead=False), town.GoToTown(), characters.Retire(who=pick.who())]
    if campaign.encounter:
        blows = [attacks.Attack(target=pick.foe()), combat.EditFoe(who=pick.foe(), changes={"hp": 0})]
        return [*blows, *fighting(pick), combat.EndEncounter(), combat.EndEncounter(), combat.EndEncounter()]
    if campaign.get(Spoils):
        return [
            meals.Butcher(chef=pick.of([None, pick.who()]), anyway=True),
            treasure.GainTreasure(),
            activities.ResumeActivity(),
        ]
    if campaign.agenda.activity:
        return [activities.ResumeActivity()]
    if campaign.party.in_town:
        return [*in_town(pick), *random_town.downtime(pick), town.GoDown(anyway=True), town.GoDown()]
    if campaign.structure:
        return [*indoors(pick), *random_doors.what_is_offered(pick), rooms.GoToRoom(anyway=pick.coin(0.3))]
    enter = [rooms.EnterSite(site=site.number) for site in rooms.sites_at_hand(campaign)[:1]]
    if departure.barring_site(campaign):
        return [*enter, departure.WaveAside()]
    moves = [departure.Move(direction=side) for side in costs.ways_out(campaign)]
    return [*enter, *moves, departure.ExploreHere() if here.known is not Known.EXPLORED else camp.MakeCamp()]


def travel_and_time(pick):
    rng, known = pick.rng, [one for one in pick.campaign.hexes(pick.level()) if one.known is not Known.ROLLED]
    goal = pick.of(known, pick.here)
    return [
        departure.Move(direction=pick.side(), anyway=pick.coin()),
        departure.ExploreHere(),
        departure.WaveAside(),
        departure.ChangeLevel(level=pick.here.level + pick.of([-1, 1])),
        departure.PutParty(**pick.hex()),
        *[pathfinding.TravelTo(level=goal.level, place=goal.place)] * 3,
        scouts.Scout(who=pick.who(), direction=pick.of([None, *pick.here.exits]), anyway=pick.coin(0.8)),
        exploring.SetLeader(who=pick.who()),
        sides.ClearBlockage(level=pick.here.level, place=pick.here.place, direction=pick.side()),
        tasks.WorkOnTask(task=tasks.search_of(pick.side())),
        *(activities.ResumeActivity(anyway=pick.coin()), activities.DropActivity(), camp.MakeCamp(), camp.RestADay()),
        waiting.TakeTurns(turns=rng.randint(1, 5)),
        waiting.Wait(minutes=rng.randint(1, 400)),
        hazard.RollHazard(face=pick.of([None, 1, 2, 3]), noise=pick.coin()),
        *(signs.RollSigns(), signs.RollEncounter(), signs.ShakeOff()),
        rooms.EnterSite(site=pick.of(site.number for site in pick.here.sites), who=pick.few(), anyway=pick.coin()),
        town.GoToTown(anyway=pick.coin()),
        way_home.GoHome(),
    ]


def indoors(pick):
    structure, at = pick.campaign.structure, pick.campaign.party.room
    numbers = [room.number for room in structure.rooms] if structure else []
    doors = [door.number for door in doorways.doors_from(structure, at)] if structure else []
    unplanned = [one for one in numbers if structure.is_off_the_plan(one)][:2]
    at_doors = [door_tasks.at_door_of(structure, one, forcing=one % 2 == 0) for one in unplanned]
    task = pick.of([*tasks.usual_tasks(pick.campaign), *at_doors])
    return [
        *[rooms.GoToRoom(door=pick.of(doors), who=pick.few() * pick.coin(0.4), anyway=pick.coin()) for _ in range(3)],
        rooms.GoToRoom(room=pick.of(numbers), anyway=pick.coin(0.3)),
        split_party.TurnToRoom(room=pick.of(doorways.groups(pick.campaign))),
        split_party.CallTheOthers(who=pick.few() * pick.coin(0.4), anyway=pick.coin(0.3)),
        rooms.OpenDoor(door=pick.rng.randint(1, 9)),
        looting.Loot(room=pick.of([at, *numbers[-1:]])),
        brush.BrushOver(points=((1, 1), (4, 3)), radius=1, hides=at % 2 == 0),
        brush.BrushAll(hides=at % 2 == 0),
        tasks.WorkOnTask(task=task),
        tasks.AssignTask(who=pick.who(), task=pick.of([task, task, None])),
    ]


def fighting(pick):
    foe = pick.change(hp=[0, 1, 30], fate=list(Fate), conditions=[["prone"]], max_hp=[1, 40])
    return [
        attacks.Attack(target=pick.of([pick.foe(), pick.who()]), grapple=pick.coin(0.3)),
        attacks.Attack(target=pick.foe(), attacker=pick.of([pick.foe(), pick.who()])),
        attacks.Attack(target=pick.of([pick.foe(), pick.who()]), using=pick.of([0, 0, 1, 2])),
        combat.EditFoe(who=pick.foe(), changes=foe),
        portraits.SetPicture(
            subject=pick.of([to_character(pick.who()), to_creature("Tallow hog")]), picture=pick.of(["", "a" * 64])
        ),
        attacks.AttackTogether(side=pick.of(CombatSide), targets=[(pick.foe(), pick.who()), (pick.who(), pick.foe())]),
        bribes.Bribe(coin=pick.of([0, 10, 99_999])),
        combat.CheckMorale(),
        combat.EndEncounter(how=pick.of(combat.Ending.__args__)),
        initiative.NextGo(whole_round=pick.coin(0.3)),
        initiative.SetInitiative(method=pick.of(Initiative)),
        meetings.StartEncounter(name=pick.of([pick.some(Creature), "Ogre"]), number=pick.of(["", "1", "2d4"])),
        encounter_edits.ChangeEncounterPart(
            aspect=pick.of(Aspect), total=pick.of([None, None, 2, 6]), words="yes" * pick.coin(0.2)
        ),
        encounter_edits.SetCircumstance(shift=pick.of([-1, 1])),
        meetings.MeetWaiting(),
        encounter_edits.ShowCreature(shown=pick.coin(0.8)),
    ]


def in_town(pick):
    gone = [one.id for one in inheritance.without_heirs(pick.campaign)]
    return [
        town.GoDown(anyway=pick.coin()),
        days.PassDays(days=pick.rng.randint(1, 9)),
        shop.Buy(ware=pick.of(pick.campaign.rules.town.wares).name, who=pick.of([None, pick.who()]), anyway=True),
        henchmen.Hire(animal=pick.of(["", "", "pony"]), anyway=pick.coin()),
        inheritance.TakeHeir(of=pick.of(gone), name="Tam", anyway=pick.coin()),
        inheritance.TakeHeir(of=pick.of(gone), henchman=pick.who()),
        sharing.ShareTreasure(coin=pick.rng.randint(1, 500), who=pick.few(), as_coin=pick.coin()),
        sharing.PoolCoin(),
    ]


def the_party(pick):
    rng, rules, kind = pick.rng, pick.campaign.rules, pick.of(pick.campaign.rules.complications.kinds)
    kit = {who: tuple(rng.sample(kind.kit, rng.randint(0, 3))) for who in pick.few()}
    ((field, value),) = pick.change(
        hp=[0, 6],
        exhaustion=[0, 2, 6],
        speed=[None, 0, 50],
        chef=[True],
        artifact_bonus=[15],
        character_class=["sentinel", "healer"],
        level=[7],
    ).items()
    score = pick.of(rules.characters.scores)
    return [
        characters.AddCharacters(recruits=(characters.Recruit(name="Wen", items=("rope",) * rng.randint(0, 12)),)),
        characters.RemoveCharacter(who=pick.some(Character)),
        *[characters.EditCharacter(who=pick.who(), field=field, value=value)] * 2,
        characters.SetDead(who=pick.some(Character), dead=pick.coin(0.3)),
        characters.Retire(who=pick.of([pick.who(), 999])),
        characters.SetMarchingOrder(order=pick.few()),
        characters.Ride(who=pick.who(), mount=pick.of([None, *pick.people[-1:]])),
        scores.SetScore(who=pick.who(), score=score, value=pick.of([None, 9, 18])),
        scores.ShiftScore(who=pick.who(), score=score, by=pick.of([-2, 1])),
        *(
            scores.RollScores(who=pick.who()),
            scores.RollCheck(who=pick.who(), score=score),
            scores.RollSave(who=pick.who()),
        ),
        careers.RollCareer(who=pick.who()),
        funnel.RollUpFunnel(count=2, hit_points="1d4"),
        careers.SetCareer(highest=rng.randint(9, 18), lowest=rng.randint(3, 12), name=pick.of(["", "Tinker"])),
        group_actions.ApplyToGroup(
            who=pick.few(), deed=pick.of(group_actions.Deed), amount=pick.of([-1, 1, "1d3"]), words=score
        ),
        complications.FaceComplication(name=kind.name, kit=kit, degree=pick.of([None, 1, 2])),
        complications.RememberKit(name=kind.name, kit=kit),
        encumbrance.AuditEncumbrance(),
        meals.BuyMeal(anyway=pick.coin()),
        meals.EatFind(stolen=pick.coin()),
        meals.Butcher(creature=pick.some(Creature), companion=pick.of([None, pick.some(Character)])),
        meals.PassUpMeal(was_no_chance=pick.coin()),
        hunger.SetHunger(stage=rng.randint(0, 2), hours_left=rng.randint(0, 9)),
        light.LightTorch(and_always=pick.coin()),
        light.RefillLantern(light=pick.some(Light)),
        light.AddLantern(),
        light.SetLit(light=pick.some(Light), lit=pick.coin()),
        light.PassLight(light=pick.some(Light), bearer=pick.who()),
        light.SetLanternRate(light=pick.some(Light), rate=rng.randint(1, 3)),
        light.DropLight(light=pick.some(Light)),
        custom_resources.SpendStock(name="Ammunition"),
        custom_resources.SetStock(name="Ammunition", amount=rng.randint(0, 4)),
        treasure.GainTreasure(coin=pick.of([None, 300])),
    ]


def artifact_actions(pick):
    found = [one.id for one in pick.campaign.all(Artifact) if one.found and one.condition is not Repair.DESTROYED]
    which, who, anyway = pick.of(found, pick.some(Artifact)), pick.who(), pick.coin(0.8)
    learners = [who for one in pick.campaign.all(Artifact) for who in one.grasps if one.id == which]
    fields = pick.change(complexity=[0], lesser=list(Lesser), condition=list(Repair), like=[pick.some(Artifact)])
    edited = (pick.campaign.get(Artifact, which) or Artifact(id=1, name="Orb")).replace(**fields)
    return [
        *[
            studying.StudyArtifact(
                artifact=which, who=who, assistants=pick.few(), luck={who: pick.coin()}, anyway=anyway
            )
        ]
        * 2,
        tinkering.UseArtifact(artifact=which, who=who, anyway=anyway),
        tinkering.Teach(artifact=which, teacher=pick.of(learners), pupil=pick.who()),
        tinkering.Tinker(artifact=which, who=who, job=pick.of(tinkering.TinkeringJob), anyway=anyway),
        tinkering.PutArtifact(artifact=edited, is_new=pick.coin(0.2)),
        tinkering.FindArtifact(artifact=pick.some(Artifact)),
        tinkering.RemoveArtifact(artifact=pick.some(Artifact)),
    ]


def _redrawing(pick):
    structure = pick.campaign.structure or pick.of(pick.campaign.keyed(Structure).values(), None)
    if structure is None:
        return structure_edits.RedrawPlan(**pick.site(), plan=editing.EMPTY)
    plan, number = structure.plan, pick.rng.randint(1, 5)
    with suppress(Problem):
        plan = editing.remove_room(plan, number) if pick.coin() else editing.set_door(plan, number, pick.of(DoorKind))
    return structure_edits.RedrawPlan(level=structure.level, place=structure.place, site=structure.site, plan=plan)


def map_tools(pick):
    land, cold = pick.of([pick.some(Faction), pick.some(Region)]), {"name": "Cold", "degree": 3}
    extent = pick.of([Extent(radius=pick.rng.randint(1, 4)), Extent(columns=pick.rng.randint(3, 9), rows=7)])
    prepared = [{"name": pick.some(Creature), "count": 2}, {"name": "Gas", "text": "It stinks."}]
    hexes = pick.change(
        locked=[True, False], known=list(Known), climate=[cold], prepared=prepared, label=["Here"], **_NAMING
    )
    site = pick.change(
        side=[None, pick.side()], across=[True], passed=[False], hidden=[True, False], kind=["maze"], **_NAMING
    )
    room = pick.change(
        occupants=prepared, artifact=[None, pick.some(Artifact)], seen=[True, False], treasure=["9 sp"], **_NAMING
    )
    actions = [
        *[map_edits.PaintTerrain(**pick.stroke(), terrain=pick.of(Terrain), going=pick.of(Going)) for _ in range(2)],
        map_edits.RerollHexes(**pick.stroke()),
        map_edits.EraseHexes(**pick.stroke()),
        DrawCourse(**pick.stroke(), kind=pick.of(CourseKind)),
        RubOutCourses(**pick.stroke()),
        map_edits.SetSides(level=pick.level(), sides=((pick.place(), pick.side()),), side=pick.of(Side)),
        map_edits.SetStairs(**pick.hex(), to=pick.here.level + pick.of([-1, 1]), present=pick.coin(0.8)),
        map_edits.EditHexes(**pick.stroke(), changes=hexes),
        map_edits.EditHexes(**pick.stroke(), changes={"faction": pick.some(Faction), "region": pick.some(Region)}),
        SetSide(level=pick.here.level, place=pick.here.place, direction=pick.side(), side=pick.of(Side)),
        level_generation.RollAhead(level=pick.level(), hand=pick.of(level_generation.Hand)),
        levels.NewLevel(extent=extent),
        levels.EditLevel(level=pick.level(), changes=pick.change(climate=[None, cold], **_NAMING)),
        levels.ResizeLevel(level=pick.level(), extent=extent),
        levels.DeleteLevel(level=pick.here.level + pick.of([-1, 0, 1])),
        territories.NewLand(sort=pick.of(["faction", "region"]), name="The Wards"),
        territories.EditLand(
            land=land, changes=pick.change(attitude=[2], climate=[cold], encounters=["", "encounters-2"])
        ),
        territories.RemoveLand(land=land),
        structure_edits.AddSite(
            **pick.hex(), kind=pick.of(["maze", "vault", "wonder", "mine"]), side=pick.side(), across=pick.coin()
        ),
        structure_edits.EditSite(**pick.site(), changes=site),
        structure_edits.RemoveSite(**pick.site()),
        structure_edits.MakeStructure(**pick.site(), blank=pick.coin(0.2)),
        _redrawing(pick),
        structure_edits.EditStructure(
            **pick.site(), changes=pick.change(binding=[True], soundproof=[True], by_hand=[True])
        ),
        structure_edits.EditRoom(**pick.site(), room=pick.rng.randint(1, 3), changes=room),
        structures.KeyStructures(level=pick.level(), places=(pick.place(),)),
        structures.Restock(days=pick.of([None, 0])),
        bestiary_edits.PutCreature(creature=Creature(name="Ogre", stat_line="AC 5, HD 4+1, ML 10")),
        AddCreatures(creatures=(Creature(name="Ogre", morale=9), Creature(name="Elk", blank=tuple(Stat)))),
        bestiary_edits.RemoveCreature(name=pick.some(Creature)),
    ]
    return [action.replace(anyway=True) for action in actions] if pick.coin() else actions


def the_referee(pick):
    rng, coin = pick.rng, pick.coin
    timer = {"unit": pick.of(Unit), "repeats": coin(0.2), "public": coin(), "is_effect": coin()}
    return [
        timers.StartTimer(name="Bell", count=rng.randint(1, 9), on=pick.of([None, pick.who()]), **timer),
        timers.EditTimer(timer=pick.some(Timer), count=2),
        timers.EndTimer(timer=pick.some(Timer)),
        rulings.SetSupply(supply=pick.of(rulings.Supply.__args__), value=rng.randint(0, 5)),
        rulings.SetPointsLeft(points=pick.of([0, 2.5, 40])),
        rulings.SetMarchLeft(minutes=pick.of([0, 120])),
        rulings.SetClock(minute=rng.randint(0, 5000)),
        rulings.GiveOrders(when_weary=pick.of(WhenWeary), light_in_camp=coin()),
        rulings.ChooseOwnDice(kinds=tuple(rng.sample(list(RollKind), rng.randint(0, 2)))),
        rulings.SetFavouriteDice(dice=("3d6",) * coin()),
        rulings.RenameCampaign(name=f"Delve {rng.randint(1, 9)}"),
        rulings.RollDice(notation="2d6", in_the_open=coin()),
        *[house_rule(rng, *pick.of(OPTIONS)) for _ in range(2)],
        house_rules.UseRules(rules=shipped_ruleset(pick.of(RULESETS))),
        *(sessions.BeginSession(), sessions.EndSession(), sessions.WriteEntry(text="Rain.", for_players=coin())),
    ]


SUBJECTS = (
    *(travel_and_time, indoors, fighting, in_town, the_party, artifact_actions, map_tools, the_referee),
    *(random_things.things, random_things.choices, random_town.downtime, random_flight.flight_and_several),
    *(random_corrections.corrections, random_doors.doors, random_story.dealings, random_story.story_edits),
    *(random_sheets.sheets, random_crawl.crawling, pack_actions, dungeon_imports),
)


def showing_actions(campaign, rng):
    """One of each, for random play."""
    hold = HeldView(level=rng.randint(1, 2), x=rng.randint(-300, 300), y=0, width=800, height=500)
    digest = rng.choice("ab") * 64
    return [
        player_screen.ShowOnScreen(item=rng.choice(list(ScreenItem)), shown=rng.random() < 0.7),
        player_screen.ShowLight(how=rng.choice(list(LightShown))),
        player_screen.FrameMap(framing=rng.choice([*Framing, hold])),
        player_screen.ShowPassage(text=rng.choice(["Speak, and pass.", " "])),
        player_screen.ShowLine(),
        player_screen.ShowPicture(picture=HandoutPicture(digest=digest, name="The gate")),
        player_screen.ForgetPicture(digest=digest),
        player_screen.PutHandoutAway(),
        player_screen.AnimateScreen(animated=digest < "b"),
        player_screen.LayScreenFlat(inches=(55, None)[hold.level - 1]),
    ]


def library_actions(campaign, rng):
    tables = list(campaign.keyed(Table).values())
    some = rng.choice([one for one in tables if one.own] or tables or [table("Gone", "nothing")])
    purpose = rng.choice([ENCOUNTERS, *lacking(campaign)])
    return [
        AddTables(tables=(table("Omen", "[1d4] [bird]", "Frost", once=True), table("Bird", "owls", "[rooks|daws]"))),
        PutTable(table=some.replace(name=f"Table {rng.randint(1, 9)}")),
        DuplicateTable(table=some.id),
        DeleteTable(table=some.id),
        ResetTable(table=some.id),
        UseTable(table=some.id, purpose=purpose, level=rng.choice([None, 1])),
        RollOnTable(table=some.id, dice=rng.choice(["", "2d6"]), modifier=rng.randint(-2, 2)),
    ]
