"""The rules of Kassandra King: Devil's Dice, a solo occult-noir game by Michael Elliott."""
