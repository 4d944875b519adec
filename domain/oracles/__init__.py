"""Tables to roll on when the story needs a prompt. Either game may use any of them."""
