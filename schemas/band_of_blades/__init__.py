"""Band of Blades on the wire."""
