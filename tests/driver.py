"""Working the real app without a display: events go through pygame's queue, and frames take the time we say."""

import pygame

from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import CODES
from pacman_nodes.ui.open_file import open_dropped_file
from pacman_nodes.ui.play.for_score import ScoreMode
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.title import TitleScene


class Driver:
    def __init__(self):
        self.app = App(open_dropped_file)
        self.app.open(TitleScene(self.app))
        self.frame()

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def showing(self):
        """The kind of scene on top or, in play, its mode."""
        name = type(self.scene.mode if isinstance(self.scene, PlayScene) else self.scene).__name__
        return "Play" if name == "ScoreMode" else name.removesuffix("Scene").removesuffix("Mode")

    @property
    def surface(self):
        return self.app.window.surface

    def play(self, *levels, difficulty="medium", rules=None):
        match = Match.of(levels) if levels else builtin_match(self.app)
        self.app.push(PlayScene(ScoreMode(self.app, match.under(open_rulebook(difficulty, rules), "test.yaml", 0))))
        self.frame(0)
        return self.scene.game

    def frame(self, seconds=1 / 60):
        self.app.frame(seconds)

    def wait(self, seconds, rate=10):
        for _ in range(round(seconds * rate)):
            self.frame(1 / rate)

    def until(self, done, rate=60):
        for _ in range(120 * rate):
            if done():
                return
            self.frame(1 / rate)
        raise AssertionError("still not so after two minutes of play")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def key(self, name, kind=pygame.KEYDOWN, key=None, mod=0):
        self.post(kind, scancode=CODES["keys"][name], key=key or pygame.key.key_code(name), mod=mod)

    def tap(self, *names, mod=0):
        for name in names:
            self.key(name, mod=mod)
            self.key(name, pygame.KEYUP)
            self.frame(0)

    def buttons(self, *names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=7, button=CODES["buttons"][name])
            self.frame(0)

    def click(self, point):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=point, button=1)
        self.frame(0)

    def choose(self, label):
        if isinstance(self.scene, TitleScene) and label not in [item.label for item in self.scene.menu.items]:
            self.choose(self.scene.menu.items[-1].label.replace("Quit", "More"))
        menu = self.scene.menu
        self.click(menu.cells[[item.label for item in menu.items].index(label)].center)

    def resize(self, size):
        self.app.window.window.size = size
        self.app.stale = True
        self.frame(0)

    def where(self, color):
        """The box around the pixels of a colour, or None."""
        boxes = pygame.mask.from_threshold(self.surface, color, (1, 1, 1)).get_bounding_rects()
        return boxes[0].unionall(boxes) if boxes else None

    def picture(self):
        return pygame.image.tobytes(self.surface, "RGB")

    def close(self):
        self.app.close()
