"""Lays out the part of the OpenAPI document that belongs to Band of Blades."""

from schemas.openapi import Group, OptionSet

GROUPS = (
    Group(
        "Campaign characters",
        "A character is one soldier of the Legion. A new campaign has none, so add one before you roll.",
        ["addCharacter", "getCharacter", "editCharacter", "removeCharacter", "improve"],
    ),
    Group(
        "Campaign moves",
        "These moves roll for a soldier in one call, or help with a roll. A preview gives the odds without rolling.",
        ["actionRoll", "previewActionRoll", "teamwork", "previewTeamwork", "setup", "previewSetup", "removeSetup"],
        takes_the_rest=True,
    ),
    Group(
        "Campaign attempts",
        "An attempt is a roll made in steps. A player declares it, the game master judges it, and the player rolls.",
        ["declare", "judge", "offerBargain", "join", "previewAttempt", "roll", "drop"],
    ),
    Group(
        "Campaign consequences",
        "A bad roll leaves a consequence hanging over a soldier. They can try to reduce it, and then they suffer it.",
        ["inflict", "getConsequenceOdds", "resist", "useArmor", "protect", "suffer", "editConsequence"],
    ),
    Group(
        "Campaign missions",
        "The Legion goes on missions, and between them it rests and marches. Tracks and clocks measure its progress.",
        [
            "engagement",
            "debrief",
            "passTime",
            "campaignAction",
            "advance",
            "editTracks",
            "addClock",
            "editClock",
            "removeClock",
        ],
    ),
    Group(
        "Campaign rules",
        "The play aid gives the rules of Band of Blades as data, for a client's help screens. It needs no token.",
        ["getPlayAid"],
    ),
)

OPTION_SETS = (
    OptionSet("DueMove", "Wait.action", "A campaign can be waiting for one of these moves."),
    OptionSet("DueFrom", "Wait.on", "A move is due from the game master, or from a character's player."),
    OptionSet("Position", "Assessment.position", "The position says how bad the consequences of a roll can be."),
    OptionSet("EffectLevel", "Terms.effect", "The effect says how much a successful roll achieves."),
    OptionSet("ActionName", "ActionRoll.action", "A soldier has a rating in each of these actions."),
    OptionSet("SetupAction", "SetupRoll.action", "A setup is rolled with one of the actions, or as a fortune roll."),
    OptionSet("SoldierAttribute", "Resist.attribute", "A soldier resists with one of these three attributes."),
    OptionSet("Push", "ActionRoll.push", "A soldier can take stress for a die, for more effect, or to act when hurt."),
    OptionSet("MemberPush", "Member.push", "A team's member can take stress for a die, or to act when badly hurt."),
    OptionSet("Benefit", "Setup.benefit", "A setup improves the position or the effect of a later roll."),
    OptionSet("BargainPrice", "OfferedBargain.price", "A devil's bargain gives a die at one of these prices."),
    OptionSet("Suffering", "Consequence.options", "A consequence can be suffered in these ways."),
    OptionSet("Settlement", "Suffer.option", "A consequence is suffered in one of these ways, or waived with `none`."),
    OptionSet("SoldierStatus", "Legionnaire.status", "Only an active soldier can take part in a roll."),
    OptionSet("Playbook", "Legionnaire.playbook", "A playbook is a soldier's type, like a character class."),
    OptionSet("SpecialistAction", "Specialist.action", "A specialist has one of these actions, with limited uses."),
    OptionSet("Footing", "Legionnaire.footing", "A consequence can leave a soldier in this position until they roll."),
    OptionSet("TraumaOn", "Campaign.trauma_on", "Trauma comes with the last box of stress, or with stress beyond it."),
    OptionSet("CampaignActionKind", "CampaignAction.kind", "The Legion can take these actions between missions."),
    OptionSet("OnceOnlyAction", "CampaignEngine.done", "These actions can be taken only once between two missions."),
    OptionSet("AssessedQuantity", "Reason.of", "A reason explains a roll's position, its effect or its harm."),
    OptionSet("HouseRuleHolder", "CampaignHouseRules.undo", "A house rule allows something to these people."),
    OptionSet("TermsHolder", "CampaignHouseRules.terms", "These people may set the terms of a roll."),
)
