"""Ironclaw's statuses, and the groups of them that rules refer to."""

STATUSES = {
    "focus": "Spend it on a third action or an interrupt. It is lost in place of Reeling.",
    "reeling": "Attackers gain d8. No Counter, no threat, and no action but Recover.",
    "aiming": "d8 on an attack on the named target, until it is made or the turn ends.",
    "guarding": "d8 on Dodge, Parry and Counter until the next turn starts.",
    "hiding": "One step more cover, and d8 concealment, against attacks from beyond Near.",
    "hurt": "+1 on later damage. Ends with a rest.",
    "afraid": "No Attack, Rally or Focus. Ends with a Rally, or out of every foe's sight.",
    "injured": "+1 on later damage, on top of Hurt. Ends with a rest.",
    "dying": "Out of the fight. Rolls Body against 3 each round: three successes stabilise.",
    "stable": "Dying, but no longer rolling for it.",
    "dead": "Out of the fight for good.",
    "overkilled": "Dead so horribly that allies within 4 paces become Afraid.",
    "knockdown": "Disadvantaged, no Retreat, and attacks are Awkward. Ends with Stand up.",
    "terrified": "As Afraid, but a Rally does not help.",
    "confused": "Disadvantaged, no Focus, and must Recover each turn. Its targets gain d8.",
    "enraged": "No Focus, and Counters when able. Used up to cancel Afraid or Unconscious.",
    "berserk": "As Enraged. That it attacks whoever is nearest is left to the GM.",
    "asleep": "Helpless. Ends with a Rally, or on being sent Reeling.",
    "unconscious": "Helpless and out of the fight. Ends with a Rally.",
    "fatigued": "Reeling also causes Knockdown. Ends with a rest.",
    "sick": "Reeling also causes Knockdown, and a botch while Dying kills.",
    "blinded": "Disadvantaged, and Dash 0. Its targets gain d12.",
    "silenced": "No Rally.",
    "slowed": "Disadvantaged, with Stride and Dash 0. Rolls to shake it off as each turn ends.",
    "immobilized": "Disadvantaged, and cannot move. Rolls to become Slowed as each turn ends.",
    "half-buried": "Disadvantaged, and cannot move.",
    "on fire": "Disadvantaged, and takes 2 damage as each turn ends until it does no harm.",
    "grappled": "Cannot move or Retreat. Ends with Break Free.",
    "burdened": "Dash 0, and a d8 limit on Speed and Dodge.",
    "over-burdened": "Burdened and disadvantaged, and cannot Run.",
    "fled": "Has left the fight.",
    "surrendered": "Has given up, and takes no turns.",
}
ALIASES = {
    "focused": "focus",
    "guard": "guarding",
    "prone": "knockdown",
    "knocked down": "knockdown",
    "immobilised": "immobilized",
    "burning": "on fire",
    "onfire": "on fire",
}

DISADVANTAGED = (
    "reeling",
    "knockdown",
    "blinded",
    "confused",
    "slowed",
    "immobilized",
    "half-buried",
    "on fire",
    "over-burdened",
)
UNSOUND = ("afraid", "terrified", "confused", "enraged", "berserk")
"""Not in their right mind: they keep any Focus, but can neither gain nor use it."""
FEARFUL = ("afraid", "terrified")
RAGING = ("enraged", "berserk")
BURDENED = ("burdened", "over-burdened")
WOUNDS = ("hurt", "afraid", "injured", "dying", "dead", "overkilled")
"""A hit gives every one of these up to its net damage."""
LASTING = ("hurt", "injured", "sick", "fatigued", "dead")
