"""The rules that the book's entries take for granted, in brief, from the campaign's own options."""

from collections.abc import Iterator
from dataclasses import replace

from referee_screen.common.formatting import amount, capitalised, counted, duration, listed
from referee_screen.export.book_words.key_passages import KeyPassages
from referee_screen.export.book_words.offers import ARTIFACTS, COMPLICATIONS
from referee_screen.export.passages import pointing
from referee_screen.hexes.terms import terrain_words
from referee_screen.model.campaign import Campaign
from referee_screen.model.ruleset import CombatDepth, Initiative, LightMethod
from referee_screen.model.ruleset.city import Day, Price
from referee_screen.model.ruleset.game import CheckStyle, SaveStyle
from referee_screen.model.ruleset.party import Procedure
from referee_screen.model.ruleset.time import Effect, HazardFace, HourScale
from referee_screen.players.book import Article, CrossReference, Passage, TableKey, named_anchor, said
from referee_screen.rules.artifacts.studying import WITS
from referee_screen.rules.core.resource_modes import hunger_has_stages, light_method, needs_food
from referee_screen.rules.sheets import armour

_PROCEDURES = {
    Procedure.TRAP: "missing 1, a {check} check or a warning click; 2, that check to get the click, or else a save; "
    "3, a save",
    Procedure.EXPOSURE: "every {hours} hours, a fatigue for each piece missing, and a save or hit points are halved",
    Procedure.CLIMB: "a {check} check for each piece missing; one failure is a short fall, three the whole way",
    Procedure.STRENGTH: "all who try take a fatigue for each piece missing and check {check}; one success will do",
    Procedure.REACTION: "a reaction roll, at −1 for each piece missing",
}


def rules_in_brief(words: KeyPassages) -> tuple[Article, ...]:
    campaign = words.campaign
    articles = (
        _hazard_die(words),
        _travel(campaign),
        Article("Encounters", said(*_encounters(campaign)), named_anchor("rule", "encounters")),
        Article("Fights", said(*_fights(campaign)), named_anchor("rule", "fights")),
        Article("Checks and tasks", said(*_checks(campaign)), named_anchor("rule", "checks")),
        Article("Doors and traps", said(*_doors(campaign)), named_anchor("rule", "doors")),
        Article("Light, food and rest", said(*_supplies(campaign)), named_anchor("rule", "supplies")),
        Article("Complications", said(*_complications(campaign)), COMPLICATIONS),
        *([_artifacts(campaign)] if any(one.what == "artifact" for one in words.terms) else []),
    )
    return tuple(replace(one, passages=tuple(map(_as_a_sentence, one.passages))) for one in articles if one.passages)


def _as_a_sentence(passage: Passage) -> Passage:
    """With a capital, unless it begins with a die."""
    return passage if passage.text[1:2].isdigit() else replace(passage, text=capitalised(passage.text))


def _hazard_die(words: KeyPassages) -> Article:
    campaign = words.campaign
    rules, hazard = campaign.rules, campaign.rules.hazard
    often = "every turn" if hazard.every_turns == 1 else f"every {hazard.every_turns} turns"
    hours = {HourScale.HOURLY: " On the march, roll once an hour.", HourScale.NEVER: " Do not roll on the march."}
    text = (
        f"A turn is {counted(rules.time.turn_minutes, 'minute')}, and each room takes one. Roll the die "
        f"{often if hazard.every_turns else 'when you see fit'}, and once more for any noise."
        f"{hours.get(rules.time.hour_scale, '')}"
        f"{' Ignore the same face twice running.' if hazard.ignore_repeats else ''}"
    )
    rows: list[tuple[list[int], HazardFace]] = []
    for number, face in enumerate(hazard.faces, 1):
        if rows and rows[-1][1] == face:
            rows[-1][0].append(number)
        else:
            rows.append(([number], face))
    faces = tuple(
        ("–".join(map(str, sorted({numbers[0], numbers[-1]}))), said(*_face(words, face))) for numbers, face in rows
    )
    table = TableKey("", f"Roll {hazard.die}.", faces)
    return Article(f"The {hazard.name.lower()}", (Passage(text),), named_anchor("rule", "hazard"), tables=(table,))


def _face(words: KeyPassages, face: HazardFace) -> Iterator[Passage]:
    campaign = words.campaign
    shared = " Half the time, use the level’s all the same." if campaign.rules.regions.in_use else ""
    most = campaign.rules.hazard.most_burns_in_a_row
    effects = {
        Effect.ENCOUNTER: "Whatever last left a sign comes, or else roll for an encounter.",
        Effect.WEARINESS: "The party rests for a turn, or each takes a level of exhaustion.",
        Effect.BURN: f"A burn step: lights and spells wane.{f' After {most} in a row, nothing.' if most else ''}",
        Effect.EXPIRE: "Spells and other effects run out.",
        Effect.DEPLETE: "Lights burn down.",
        Effect.SIGN: "Roll for an encounter, but give only its sign. It is what is met next.",
        Effect.LOCAL: f"Roll on the hex’s own table of local effects, else its region’s, else its level’s.{shared}",
    }
    text = " ".join(filter(None, (*(effects[one] for one in face.effects), face.note)))
    yield Passage(text or ("See below." if face.table or face.choices else "Nothing happens."), capitalised(face.name))
    yield words.table_line(face.table, "Roll on")
    yield from words.offers.choices(face.choices)


def _travel(campaign: Campaign) -> Article:
    travel, lost = campaign.rules.travel, campaign.rules.exploring
    in_points = travel.day is Day.POINTS

    def price(one: Price) -> str:
        return f"{duration(one.minutes)}, {amount(one.points)} points" if in_points else duration(one.minutes)

    usual = travel.speeds[travel.usual_ancestry]
    day = f"as many points as the slowest has speed ({usual} for most)" if in_points else f"{travel.march_hours} hours"
    check = campaign.rules.characters.score_for
    passages = [
        Passage(
            f"A hex is about a mile across, and the party pays for the one that it leaves. A day’s march is {day}. "
            f"Beyond that, each checks {check(travel.forced_march_check)} or takes a level of exhaustion."
        )
    ]
    for ground in (*travel.grounds, travel.other_ground):
        kinds = "" if ground is travel.other_ground else listed(terrain_words(o.terrain, o.going) for o in ground.hexes)
        if (kinds or ground is travel.other_ground) and (ground.explore.minutes or ground.cross.minutes):
            costs = f"{price(ground.explore)} to explore; {price(ground.cross)} thereafter."
            passages.append(Passage(costs, capitalised(kinds) or "Any other", is_detail=True))
    or_less = " or less" if lost.passages_lose_on > 1 else ""
    passages.append(
        Passage(
            f"In a new hex the leader rolls d{lost.trained_die} if trained, or else d{lost.untrained_die}. Passages "
            f"lose the party on a natural {lost.passages_lose_on}{or_less}, and a maze on a total under "
            f"{lost.maze_loses_under}, with the {check(lost.check)} modifier. The time is spent, and nothing mapped.",
            "Getting lost",
        )
    )
    return Article("Travel", tuple(passages), named_anchor("rule", "travel"))


def _encounters(campaign: Campaign) -> Iterator[Passage]:
    rules = campaign.rules.encounters
    shared = " A faction’s land has its region’s half the time." if campaign.rules.regions.in_use else ""
    yield Passage(
        "Roll on the structure’s own table, else that of the faction that holds the hex, else the region’s, else "
        f"the level’s.{shared} Where a table has signs, an odd number is the sign of the row after it."
    )
    yield Passage(f"{rules.distance} feet.", "Distance")
    yield Passage(
        f"each side surprises on {rules.surprise_words} on {rules.surprise_die}, but never if it shows a light "
        "or is noisy.",
        "Surprise",
    )
    yield Passage(
        f"{rules.reaction_dice}. Hostile on {rules.hostile_to} or less, friendly on {rules.friendly_from} or more, "
        "and otherwise unsure.",
        "Reaction",
    )


def _fights(campaign: Campaign) -> Iterator[Passage]:
    rules, game = campaign.rules.combat, campaign.rules.game
    is_rolled = rules.initiative not in (Initiative.DEXTERITY, Initiative.PHASES, Initiative.NONE)
    order = listed(rules.phases, 20) if rules.initiative is Initiative.PHASES else rules.initiative.value
    yield Passage(f"{rules.initiative_die}, {order}." if is_rolled else f"{order}.", "Initiative")
    attacks = {
        CombatDepth.TARGET_NUMBERS: f"{rules.attack_die}, at or over the attacker’s target number (TN) plus the "
        "defender’s avoidance (AV). The armour die comes off the damage.",
        CombatDepth.ARMOUR_CLASS: f"{rules.attack_die} against armour class, as in {game.name}.",
        CombatDepth.ALWAYS_HIT: "there is no roll to hit. Armour comes off the damage.",
    }
    depth = rules.depth
    if depth is CombatDepth.HIT_POINTS:  # the table rolls them, so say what the creatures' numbers are for
        depth = CombatDepth.ALWAYS_HIT if armour.has_fixed_armour(campaign) else CombatDepth.TARGET_NUMBERS
        depth = CombatDepth.ARMOUR_CLASS if armour.has_armour_class(campaign) else depth
    yield Passage(attacks[depth], "Attacks")
    test = (
        f"unless they make a {game.morale_save} save" if game.morale_save else f"if {rules.morale_dice} beats their ML"
    )
    yield Passage(f"at the first death, and when half are down, foes flee {test}.", "Morale")


def _checks(campaign: Campaign) -> Iterator[Passage]:
    rules, game, tasks = campaign.rules.characters, campaign.rules.game, campaign.rules.tasks
    usual = f" (usually {game.difficulty})"
    yield Passage(f"{rules.check_die}, {game.checks}{usual if game.checks is CheckStyle.DIFFICULTY else ''}.", "Check")
    if game.saves:
        how = f"{game.save_style}{usual if game.save_style is SaveStyle.DIFFICULTY else ''}"
        yield Passage(f"{rules.save_die}, {how}. Where none is named, it is {game.saves[0].name}.", "Save")
    else:
        yield Passage(f"{rules.save_die}, at or over the character’s number, which begins at {rules.save}.", "Save")
    yield Passage(
        f"searching, listening or forcing a door takes a turn. Up to {tasks.most_characters} may try, each rolling "
        f"{tasks.die}, and any {tasks.succeeds_from} or more succeeds.",
        "Task",
    )
    yield Passage(
        f"a character has as many slots as {rules.score_for(rules.slots)}. Things fill them, and so does each fatigue. "
        "A trifle fills none.",
        "Load",
    )


def _doors(campaign: Campaign) -> Iterator[Passage]:
    """What to do about the doors and traps that the key only names."""
    rules = campaign.rules.doors
    if not rules.in_use:
        return
    kinds = {one.procedure: one.name.lower() for one in reversed(campaign.rules.complications.kinds)}

    def attempt(lead: str, words: str, procedure: Procedure, degree: int, after: str = "") -> Passage:
        if procedure not in kinds:
            return Passage(f"{words}, as you rule.", lead)
        link = CrossReference(f"degree {degree}", COMPLICATIONS)
        return pointing([f"{words}: {kinds[procedure]}, ", link, f".{after}"], lead)

    penalty = f", at −{rules.barred_penalty}" if rules.barred_penalty else ""
    yield Passage("Forcing it is a task. After a failure, whoever is beyond cannot be surprised.", "Stuck")
    yield attempt("Locked", "Use its key, force it, or take a turn to pick it", Procedure.TRAP, rules.lock_degree)
    yield Passage(f"The bar lifts from its own side. From the other, force it{penalty}.", "Barred")
    yield attempt("Portcullis", "It takes a turn to lift", Procedure.STRENGTH, rules.portcullis_degree)
    yield Passage("A successful search finds it.", "Secret")
    tell = "The words to read aloud give it away, and so does a search. It may be avoided, or disarmed in a turn"
    yield attempt("Trap", tell, Procedure.TRAP, rules.trap_degree, " A failure springs it.")


def _supplies(campaign: Campaign) -> Iterator[Passage]:
    rules = campaign.rules
    light, weary = rules.light, rules.weariness
    methods: dict[LightMethod | None, str] = {
        LightMethod.LUMENS: f"at each burn step, and each hour of travel, a lantern takes "
        f"{counted(light.lantern_rate, 'lumen')} of oil. A torch lasts {counted(light.torch_steps, 'step')}.",
        LightMethod.DIMS: "when lights burn down, a torch goes out, and a lantern dims and the next time goes out.",
        LightMethod.FORESHADOWED: f"a light first gutters, and then dies on 1 in {light.ends_one_in} each time.",
        LightMethod.CLOCK: f"a torch lasts {counted(light.torch_turns, 'turn')}, and a flask {light.flask_turns}.",
    }
    yield Passage(methods.get(light_method(campaign), ""), "Light")
    if hunger_has_stages(campaign):
        *early, last = rules.hunger.stages
        stages = "".join(f"{one.name.lower()} for {one.hours} hours, then " for one in early) + last.name.lower()
        yield Passage(f"after a meal the party is {stages}.", "Food")
    elif needs_food(campaign):
        yield Passage(f"a ration each every {rules.hunger.ration_hours} hours, or a level of exhaustion.", "Food")
    levels = [f"{number} {one}" for number, one in enumerate(weary.reminders, 1)]
    levels += [f"{weary.death_at} death"] if weary.death_at else []
    rest = f" Rest one turn in {weary.rest_every_turns}, or take a level." if weary.rest_every_turns else ""
    yield Passage(f"{'; '.join(levels or weary.states)}.{rest}", "Exhaustion")
    yield Passage(
        f"{counted(rules.camp.hours, 'hour')}, with one roll of the die. Sleep removes a fatigue and a level of "
        "exhaustion.",
        "Camp",
    )


def _artifacts(campaign: Campaign) -> Article:
    rules, wits = campaign.rules.artifacts, campaign.rules.characters.score_for(WITS)
    text = (
        f"To work out one above tech level {rules.culture}, roll d{rules.first_die}, plus the {wits} modifier, less "
        f"its complexity. The die grows with success, and at d{rules.true_at} what it truly is becomes plain."
    )
    results = sorted(rules.results, key=lambda one: one.lowest)
    rows: list[tuple[str, tuple[Passage, ...]]] = []
    for one in results:
        facts = (
            one.harm and f"{one.harm} damage",
            one.uses and f"uses: {one.uses}",
            one.sessions and f"game sessions: {one.sessions}",
            f"next roll d{one.die}" if one.die else "",
        )
        more = "; ".join(filter(None, facts))
        total = f"{one.lowest}+" if rows or len(results) == 1 else f"<{results[1].lowest}"
        rows.append((total, (Passage(f"{one.name}{more and f' ({more})'}."),)))
    return Article("Artifacts", (Passage(text),), ARTIFACTS, tables=(TableKey("", "By the total.", tuple(rows)),))


def _complications(campaign: Campaign) -> Iterator[Passage]:
    rules = campaign.rules.complications
    if rules.kinds:
        yield Passage(
            "Each has a degree. Take 1 off for each piece of the right kit. What is left is how many pieces are "
            "missing, and with none missing there is no roll."
        )
    for procedure, template in _PROCEDURES.items():
        if kinds := [one for one in rules.kinds if one.procedure is procedure]:
            check = campaign.rules.characters.score_for(kinds[0].check)
            kits = " ".join(f"{one.name} needs {listed(one.kit, 6)}." for one in kinds)
            text = f"{template.format(check=check, hours=rules.exposure_hours)}. {kits}"
            yield Passage(text, capitalised(listed((one.name.lower() for one in kinds), 9)), is_detail=True)
