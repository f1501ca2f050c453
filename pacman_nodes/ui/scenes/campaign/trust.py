"""Asking whether a pack's code may run."""

from __future__ import annotations

from collections.abc import Callable

from pacman_nodes.files.text import reason
from pacman_nodes.saves.trusted_packs import trust
from pacman_nodes.ui.app import App
from pacman_nodes.ui.scenes.campaign.campaign import Campaign
from pacman_nodes.ui.widgets.menu import Dialog


def ask_about_code(app: App, campaign: Campaign, then: Callable[[], object] | None = None) -> None:
    """The answer under the cursor is no, so that a key pressed in haste runs nothing."""
    pack = campaign.pack
    assert pack

    def agree() -> None:
        try:
            trust(pack.digest)
        except OSError as error:
            app.report(f"Cannot remember your answer, so you will be asked again: {reason(error)}")
        campaign.allow_code()
        if then:
            then()

    with_code, plain = len(pack.code), len(pack.levels) - len(pack.code)
    text = (
        f"Levels with Python code in this pack: {with_code} of {len(pack.levels)}. Code can do anything that you can "
        "on this computer, such as read or delete your files. Run it only if you trust its maker."
    )
    refusal = "No, only the other levels" if plain and not then else "No"
    app.push(Dialog(app, "Run this pack's code?", text, {refusal: None, "Yes, I trust it": agree}))
