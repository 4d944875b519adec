"""The things that the player may simply declare. The referee logs them, and does not police them."""
