"""What every game is made of. It knows neither game, and nothing of storage."""
