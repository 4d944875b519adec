"""This package holds the requests and answers that are the same for every game, with a module for each subject."""
