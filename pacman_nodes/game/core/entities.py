"""Entities, their components, and the manager that runs them.

A component keeps no reference to its entity or to the world; both are handed to it. So the state of a game is
a tree of small records without cycles, and copying a game is copying each record.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeVar

from msgspec import Struct

from pacman_nodes.features.feature import NEVER

if TYPE_CHECKING:
    from typing_extensions import Self

    from pacman_nodes.game.core.body import Body
    from pacman_nodes.game.core.world import World


class Component(Struct, eq=False, gc=False, kw_only=True):
    """A part of an entity. It sleeps until the tick in `due`, which `World.wake` sets."""

    due: int = NEVER

    # Components that do the same job in different ways share a role, by which they are looked up.
    role: ClassVar[type[Component] | None] = None
    changes: ClassVar[bool] = True  # copies of a game share a component that never does

    def awake(self, entity: Entity, world: World) -> None:
        """Set itself up. Other newcomers may not be awake yet."""

    def start(self, entity: Entity, world: World) -> None:
        """Begin. Every newcomer is awake by now."""

    def update(self, entity: Entity, world: World) -> None:
        """Do what is due."""

    def polls(self, world: World) -> bool:
        """Whether it needs `poll`. Only a level's features may, since most ticks must cost next to nothing."""
        return False

    def poll(self, entity: Entity, world: World) -> None:
        """Look at the world, at the end of every tick of play."""

    if TYPE_CHECKING:

        def __copy__(self) -> Self: ...


Part = TypeVar("Part", bound=Component)


class Entity(Struct, eq=False, gc=False):
    """Pac-Man, a ghost or a fruit: a name, a body on the graph, and whatever parts the factory gave it."""

    name: str
    body: Body
    parts: dict[type[Component], Component]

    @classmethod
    def of(cls, name: str, body: Body, *parts: Component) -> Entity:
        return cls(name, body, {part.role or type(part): part for part in parts})

    def __getitem__(self, kind: type[Part]) -> Part:
        return self.parts[kind.role or kind]  # type: ignore[return-value]

    def get(self, kind: type[Part]) -> Part | None:
        return self.parts.get(kind)  # type: ignore[return-value]

    def copy(self) -> Entity:
        parts = self.parts.copy()
        for kind, part in self.parts.items():
            if part.changes:
                parts[kind] = part.__copy__()
        return Entity(self.name, self.body.__copy__(), parts)


class EntityManager(Struct, eq=False, gc=False):
    """Entities come and go only between ticks, so nothing changes under a loop that is running."""

    entities: dict[str, Entity] = {}
    changes: dict[str, Entity | None] = {}
    next_due: int = NEVER

    def add(self, entity: Entity) -> None:
        self.changes[entity.name] = entity

    def remove(self, name: str) -> None:
        self.changes[name] = None

    def commit(self, world: World) -> None:
        """Carry out the additions and removals, waking every newcomer before starting any."""
        changes, self.changes = self.changes, {}
        for name, entity in changes.items():
            if entity is None:
                self.entities.pop(name, None)
            else:
                self.entities[name] = entity
        world.index_actors()
        newcomers = [(new, part) for new in changes.values() if new for part in (new.body, *new.parts.values())]
        for entity, part in newcomers:
            part.awake(entity, world)
        for entity, part in newcomers:
            part.start(entity, world)

    def copy(self) -> EntityManager:
        return EntityManager({name: entity.copy() for name, entity in self.entities.items()}, {}, self.next_due)

    def update_due(self, world: World) -> None:
        """Update the parts that are due. None is before `next_due`."""
        now, next_due, due = world.clock, NEVER, []
        for entity in self.entities.values():
            for part in entity.parts.values():
                if part.due < next_due:
                    if part.due <= now:
                        due.append((entity, part))
                    else:
                        next_due = part.due
        self.next_due = next_due
        for entity, part in due:
            if part.due <= now:  # unless an earlier one has put it off
                part.due = NEVER
                part.update(entity, world)
