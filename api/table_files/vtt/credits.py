"""Holds the credits that every exported file carries. They repeat what CREDITS.md says about the tables."""

TITLE = "Kassandra King: Devil's Dice"
AUTHOR = "Michael Elliott"
CREDITS = (
    f"From {TITLE} by {AUTHOR}, whose content this is. The Pay the Price rows are retold in other words. "
    "The game is based on Ironsworn by Shawn Tomkin (https://www.ironswornrpg.com), under CC BY 4.0 "
    "(https://creativecommons.org/licenses/by/4.0/), and on Blades in the Dark by John Harper, One Seven Design "
    "(http://www.bladesinthedark.com/), under CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/). "
    "None of them has endorsed this file."
)
