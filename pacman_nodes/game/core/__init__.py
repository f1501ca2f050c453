"""What every actor is made of: entities, components, bodies on edges, collisions and the world."""
