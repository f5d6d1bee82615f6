"""How things are drawn: themes, safe text, cards, and the canvas that boards draw on."""
