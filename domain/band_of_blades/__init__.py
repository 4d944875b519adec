"""Band of Blades, by Stras Acimovic and John LeBoeuf-Little: the mechanics of its play aid, for a table."""
