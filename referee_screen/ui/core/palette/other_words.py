"""The words that a referee might try for a line of the palette, beside those of its title and its tip."""

_AT_A_DOOR = {
    "Listen": "listen, eavesdrop, hear noise, listen at door",
    "Force": "force, force door, open doors, stuck, bash, kick in, break down, smash, crowbar",
    "Pick": "pick, pick lock, lockpick, open locks, unlock, thieves tools",
    "Spike": "spike, spike door, wedge, jam, barricade",
    "Shut": "shut, close door",
    "Disarm": "disarm, remove traps, disable trap",
    "Send one ahead": "scout, scout ahead, sneak, peek",
}
_CACHE = "cache, stash, bury, hide loot, leave behind"
_DOUSE = "douse, put out, extinguish, snuff"
_FLEE = "flee, run, run away, retreat, escape, evade, withdraw"
_SPLIT = "split, split the party, separate, stay behind"

# By a command's id or, for a button or a menu's item, by its text. A phrase typed in full puts its line near the top.
OTHER_WORDS = {
    # Time and dice
    "turn": "advance clock, pass time, end turn, dungeon turn, crawling round, ten minutes",
    "wait": "wait, pass time, skip ahead, hours",
    "camp": "camp, make camp, sleep, long rest, overnight",
    "rest-turn": "rest, breather, short rest",
    "timer": "timer, countdown, alarm, reminder",
    "effect": "spell duration, cast spell, buff",
    "session": "end session, start session, recap",
    "write": "note, jot, write down, memo, log",
    "undo": "undo, take back, oops, mistake",
    "hazard": "encounter check, wandering monster check, event die, overloaded",
    "roll": "roll, roll dice, d4, d6, d8, d10, d12, d20, d100, 2d6, percentile, die of fate",
    # Travel and doors
    "go-n": "move, walk",
    "travel": "move, walk, travel, journey, route",
    "put-party": "teleport",
    "home": "go home, return",
    "town": "go home, return to town, back to town, end expedition, surface",
    "scout": f"scout, {_SPLIT}",
    "door": _SPLIT,
    "enter": "enter, go in, dungeon, building",
    "leave": "leave, exit, go out",
    "search-side": "search, secret doors",
    "search-room": "search, look for traps, find traps, secret doors, examine room, investigate, inspect, perception",
    "doors": ", ".join(_AT_A_DOOR.values()),
    **_AT_A_DOOR,
    # The party
    "check": (
        "check, ability check, skill roll, test, luck, save, saving throw, fortitude, reflex, will, "
        "save vs poison, save vs death, save vs wands, save vs paralysis, save vs breath, save vs spells"
    ),
    "hurt": "damage, take damage, hurt, wound, hp, hit points, heal, healing, cure, first aid, restore hp",
    "several": "condition, poisoned, exhaustion, fatigue, deprived, group save",
    "xp": "xp, give xp, experience",
    "marching-order": "marching, formation, who is in front, ranks, rear",
    "sheet": "stats, spells, armour class, armor class, kill, dead",
    "add-character": "add character, new pc, new player",
    "take-treasure": "take, loot, pick up, grab",
    "treasure": "gold, gp, silver, money, coins",
    "share": "divide treasure, split treasure, split loot",
    "things": "inventory, encumbrance, gear, equipment, slots, backpack",
    "items": f"{_CACHE}, drop, give, drink potion",
    "Cache": _CACHE,
    "torch": "light, torch",
    "lights": f"{_DOUSE}, lantern, lamp, oil, refill",
    "Douse it": _DOUSE,
    "eat-find": "eat, food, rations, forage",
    "buy-meal": "eat, food, rations, meal",
    "butcher": "hunt",
    "leads": "rumour, rumor, quests, hooks",
    "talk": "parley, negotiate, speak, bribe, npc",
    # Encounters
    "encounter": "monster, ambush",
    "roll-encounter": "random encounter, wandering monster",
    "reaction": "reaction, reaction roll, disposition, attitude",
    "next-round": "fight, combat, initiative, start battle",
    "blow": "attack, strike, hit, shoot, melee, missile, damage, hp, heal",
    "several-fighters": "area effect, fireball, turn undead",
    "manoeuvre": "maneuver, mighty deed, stunt",
    "morale": "morale, morale check, rout",
    "end-is-over": "end combat, end fight",
    "flee": _FLEE,
    "end-the-party-flees": _FLEE,
    "give-chase": "pursuit",
    # Town
    "sell-treasure": "sell, fence",
    "buy": "buy, purchase, market",
    "take-level": "level up, gain a level",
    "hire": "retainer, hireling, porter, torchbearer, mule",
    "pass-days": "downtime",
    # The screens
    "players": "show the players, player screen, player view, tv, projector",
    "players-passage": "handout",
    "players-blank": "blackout, hide screen",
    "show-creature": "reveal, show monster",
    "prep-tables": "roll table, random table",
    "keys": "shortcuts, hotkeys",
    "manual": "help",
}
