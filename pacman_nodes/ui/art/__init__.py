"""Everything that is drawn rather than laid out: colours, lettering, sprites, walls and graphs."""
