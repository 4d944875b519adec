"""Files of the largest size allowed that hold no table, each made to set a careless parser backtracking."""

UNITS = [" ", ",", '"', "|", "|-", "1", "1,", "1-", "a\n", "\r", "\\", "- ", "1 \t", "#"]
UNITS += ["[[", "a:\n\n", "|-|\n", "```\n", "1d6+", "<!--\n", "1,a," * 20 + "\n"]


def tangle_of(unit):
    ending = "x" * 10_001 + "\n9. y"
    return "1" + unit * ((1024 * 1024 - len(ending) - 1) // len(unit)) + ending
