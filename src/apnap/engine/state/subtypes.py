"""Which subtypes belong to which card type (CR 205.3)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.terms import (
    ARTIFACT,
    BATTLE,
    CREATURE,
    ENCHANTMENT,
    INSTANT,
    KINDRED,
    LAND,
    PLANESWALKER,
    SORCERY,
)


def _listed(text: str) -> tuple[str, ...]:
    return tuple([name.strip() for name in text.split(",")])


# In the order of the colours of mana they make (CR 305.6).
BASIC_LAND_TYPES: Final[tuple[str, ...]] = ("Plains", "Island", "Swamp", "Mountain", "Forest")
OTHER_LAND_TYPES: Final = _listed(
    """
    Cave, Desert, Gate, Lair, Locus, Mine, Planet, Power-Plant, Sphere, Tower, Town, Urza's
    """
)
ARTIFACT_TYPES: Final = _listed(
    """
    Attraction, Blood, Bobblehead, Book, Clue, Communicator, Contraption, Equipment, Food,
    Fortification, Gold, Heartwood, Incubator, Infinity, Junk, Lander, Map, Mutagen, Powerstone,
    Spacecraft, Stone, Treasure, Vehicle, Vibranium
    """
)
ENCHANTMENT_TYPES: Final = _listed(
    """
    Aura, Background, Cartouche, Case, Class, Curse, Plan, Role, Room, Rune, Saga, Shard, Shrine
    """
)
SPELL_TYPES: Final = _listed(
    """
    Adventure, Arcane, Chorus, Lesson, Omen, Trap, Vengeance
    """
)
PLANESWALKER_TYPES: Final = _listed(
    """
    Ajani, Aminatou, Angrath, Arlinn, Arzakon, Ashiok, Bahamut, Basri, Bolas, Calix, Chandra,
    Comet, Dack, Dakkon, Daretti, Davriel, Dellian, Dihada, Domri, Dovin, Dyfed, Ellywick,
    Elminster, Elspeth, Estrid, Feroz, Freyalise, Garruk, Gideon, Greensleeves, Grist, Guff,
    Huatli, Jace, Jared, Jaya, Jeska, Kaito, Karn, Kasmina, Kaya, Kiora, Koth, Liliana, Lolth,
    Lukka, Minsc, Mordenkainen, Nahiri, Narset, Niko, Nissa, Nixilis, Oko, Quintorius, Ral,
    Rowan, Saheeli, Samut, Sarkhan, Serra, Sifa, Sivitri, Sorin, Szat, Tamiyo, Tasha, Teferi,
    Teyo, Tezzeret, Thomil, Tibalt, Tyvar, Ugin, Urza, Venser, Vivien, Vraska, Vronos, Will,
    Windgrace, Worzel, Wrenn, Xenagos, Yanggu, Yanling, Zariel
    """
)
CREATURE_TYPES: Final = _listed(
    """
    Advisor, Aenar, Aetherborn, Alien, Ally, Andorian, Android, Angel, Antelope, Ape, Archer,
    Archon, Armadillo, Army, Artificer, Assassin, Assembly-Worker, Astartes, Atog, Aurochs,
    Avatar, Azra, Badger, Bajoran, Balloon, Barbarian, Bard, Basilisk, Bat, Bear, Beast, Beaver,
    Beeble, Beholder, Berserker, Betazoid, Bird, Bison, Blinkmoth, Boar, Borg, Brikar, Bringer,
    Brushwagg, C'tan, Caitian, Camarid, Camel, Capybara, Cardassian, Caribou, Carrier, Cat,
    Centaur, Chimera, Citizen, Cleric, Clown, Cockatrice, Construct, Coward, Coyote, Crab,
    Crocodile, Custodes, Cyberman, Cyclops, Dalek, Dauthi, Demigod, Demon, Denobulan, Deserter,
    Detective, Devil, Dinosaur, Djinn, Doctor, Dog, Dragon, Drake, Dreadnought, Drix, Drone,
    Druid, Dryad, Dwarf, Echidna, Efreet, Egg, El-Aurian, Elder, Eldrazi, Elemental, Elephant,
    Elf, Elk, Employee, Eternal, Excalbian, Eye, Faerie, Ferengi, Ferret, Fish, Flagbearer, Fox,
    Fractal, Frog, Fungus, Gamer, Gamma, Gargoyle, Germ, Giant, Giraffe, Gith, Glimmer, Gnoll,
    Gnome, Goat, Goblin, God, Golem, Gorgon, Gorn, Graveborn, Gremlin, Griffin, Guest, Hag,
    Halfling, Hamster, Harpy, Hedgehog, Hellion, Hero, Hippo, Hippogriff, Hirogen, Homarid,
    Homunculus, Horror, Horse, Human, Hydra, Hyena, Illusion, Illyrian, Imp, Incarnation,
    Inhuman, Inkling, Inquisitor, Insect, Jackal, Jellyfish, Juggernaut, Kangaroo, Kavu,
    Kelpien, Kirin, Kithkin, Klingon, Knight, Kobold, Kor, Kraken, Kree, Kwejian, Lamia,
    Lammasu, Lanthanite, Leech, Lemur, Leviathan, Lhurgoyf, Licid, Lizard, Llama, Lobster,
    Manticore, Masticore, Medusan, Mercenary, Merfolk, Metathran, Mindless-One, Minion,
    Minotaur, Mite, Mole, Monger, Mongoose, Monk, Monkey, Moogle, Moonfolk, Mount, Mouse,
    Mutant, Myr, Mystic, Na'kuhl, Nautilus, Necron, Nephilim, Nightmare, Nightstalker, Ninja,
    Noble, Noggle, Nomad, Nymph, Ocampa, Octopus, Officer, Ogre, Ooze, Orb, Orc, Orgg, Orion,
    Otter, Ouphe, Ox, Oyster, Pangolin, Peasant, Pegasus, Pentavite, Performer, Pest,
    Phelddagrif, Phoenix, Phyrexian, Pilot, Pincher, Pirate, Plant, Platypus, Porcupine, Possum,
    Praetor, Primarch, Prism, Processor, Q, Qu, Rabbit, Raccoon, Ranger, Rat, Rebel, Reflection,
    Rhino, Rigger, Robot, Rogue, Romulan, Sable, Salamander, Samurai, Sand, Saproling, Satyr,
    Scarecrow, Scientist, Scion, Scorpion, Scout, Sculpture, Seal, Serf, Serpent, Servo, Shade,
    Shaman, Shapeshifter, Shark, Sheep, Shi'ar, Siren, Skeleton, Skrull, Skunk, Slith, Sliver,
    Sloth, Slug, Snail, Snake, Soldier, Soltari, Sorcerer, Spawn, Specter, Spellshaper, Sphinx,
    Spider, Spike, Spirit, Splinter, Sponge, Spy, Squid, Squirrel, Starfish, Surrakar, Survivor,
    Symbiote, Synth, Talosian, Tamarian, Tellarite, Tentacle, Tetravite, Thalakos, Tholian,
    Thopter, Thrull, Tiefling, Time Lord, Tosk, Toy, Treefolk, Tribble, Trill, Trilobite,
    Triskelavite, Troll, Turtle, Tyranid, Unicorn, Utrom, Vampire, Varmint, Vau-N'Akat,
    Vedalken, Villain, Volver, Vorta, Vulcan, Wall, Walrus, Warlock, Warrior, Weasel, Weird,
    Werewolf, Whale, Wizard, Wolf, Wolverine, Wombat, Worm, Wraith, Wurm, Xindi, Yeti, Zombie,
    Zubera
    """
)


def _carriers() -> dict[str, int]:
    carriers = {"Siege": BATTLE}
    for names, types in (
        (BASIC_LAND_TYPES + OTHER_LAND_TYPES, LAND),
        (ARTIFACT_TYPES, ARTIFACT),
        (ENCHANTMENT_TYPES, ENCHANTMENT),
        (SPELL_TYPES, INSTANT | SORCERY),
        (PLANESWALKER_TYPES, PLANESWALKER),
        (CREATURE_TYPES, CREATURE | KINDRED),
    ):
        for name in names:
            carriers[name] = carriers.get(name, 0) | types
    return carriers


_CARRIERS: Final = _carriers()


# Subtypes as a bit set. These have a bit of their own, and the others share the rest.
AURA: Final = 1 << 5
EQUIPMENT: Final = 1 << 6
ROLE: Final = 1 << 7
_WITH_OWN_BIT: Final = (*BASIC_LAND_TYPES, "Aura", "Equipment", "Role")
SHARED_SUBTYPE_BITS: Final = (1 << 60) - (1 << 8)
_UNLISTED: Final = 1 << 59
_BITS: Final = {name: 1 << 8 + index % 51 for index, name in enumerate(_CARRIERS)} | {
    name: 1 << index for index, name in enumerate(_WITH_OWN_BIT)
}


def subtype_bits(subtypes: tuple[str, ...]) -> i64:
    bits: i64 = 0
    for name in subtypes:
        bits |= _BITS.get(name, _UNLISTED)
    return bits


def is_known_subtype(subtype: str) -> bool:
    return subtype in _CARRIERS


def carriers_of(subtype: str) -> i64:
    """The card types that can have a subtype. One that is not listed is a new creature type."""
    return _CARRIERS.get(subtype, CREATURE | KINDRED)
