"""What a cell or a line is, going by its look alone. Every step asks these."""
