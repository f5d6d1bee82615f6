"""Those who connect, apart from any table: their addresses, tokens, queues and lent bots."""
