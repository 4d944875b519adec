"""Lays out the part of the OpenAPI document that belongs to Devil's Dice."""

from schemas.openapi import Group, OptionSet

GROUPS = (
    Group(
        "Session moves",
        "A move is something that Kassandra does, and most moves roll dice. The session's `next` lists those that the "
        "rules allow now. If a move leaves a choice open, make that choice before the next move.",
        ["signAContract", "makeChoice"],
        takes_the_rest=True,
    ),
    Group(
        "Session phases",
        "A session begins with a prologue that creates Kassandra, and ends when she tries to win back her soul. "
        "A sequel gives her another case.",
        ["answerPrologue", "rollOpening", "beginEnding", "createSessionSequel"],
    ),
    Group(
        "Session edits",
        "These operations change a session by hand, where the story calls for it. The log records each change.",
        ["editSheet", "editContract", "endFight", "waive"],
    ),
    Group(
        "Session rules",
        "These operations give the rules of Devil's Dice as data, for a client's help screens. They need no token.",
        ["listMoves", "getMove", "getPrologue", "listAttributes"],
    ),
)

OPTION_SETS = (
    OptionSet("SessionPhase", "Session.phase", "A session passes through these phases, from the prologue to its end."),
    OptionSet("SheetAttribute", "PoolLine.attribute", "Kassandra's sheet has these five attributes."),
    OptionSet("MendableAttribute", "HeartToHeart.attribute", "A Heart to Heart can restore one of these attributes."),
    OptionSet("ContactRole", "Contract.contact", "Kassandra has one contact in each of these roles."),
    OptionSet("ContractStatus", "Contract.status", "A contract is open until it is fulfilled or abandoned."),
    OptionSet("FoeRank", "Foe.rank", "The higher a foe's rank, the more harm they do to Kassandra."),
    OptionSet("Fate", "Ending.outcome", "The last roll of a session decides what becomes of Kassandra's soul."),
    OptionSet("PrologueMode", "NewSession.prologue", "A prologue is rolled at once, or guided a question at a time."),
    OptionSet("AskMethod", "AskTheDevil.method", "These are the ways to ask the Devil a question."),
    OptionSet("PriceMethod", "PayThePrice.method", "These are the ways to decide what goes wrong."),
    OptionSet("MoveKind", "MenuMove.kind", "The menu sorts moves into actions, crises and the Devil's own moves."),
    OptionSet("ActionMove", "Bonus.source", "These moves are actions, which Kassandra takes by choice."),
    OptionSet("RolledMove", "MoveOdds.move", "These moves roll a pool of dice. They are the actions and the crises."),
    OptionSet("OwedMove", "Debt.move", "A result can oblige Kassandra to make one of these moves next."),
    OptionSet("PendingKind", "Pending.kind", "A session can be waiting for a choice, or for a particular move."),
    OptionSet("ChoiceKind", "OpenChoice.kind", "The kind says which of the rules' choices is open."),
    OptionSet("HouseRuleHolder", "SessionHouseRules.undo", "A house rule allows something to these people."),
    OptionSet("LastStraw", "SessionHouseRules.last_straw", "This says how much Kassandra loses with one contact."),
)
