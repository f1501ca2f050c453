"""Making levels: dumps, scaffolds, the generator, importers, playtests and the editing model."""
