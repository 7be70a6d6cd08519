"""Read the system and the track from the name of a folder, such as `bert.open`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError, quote
from ..files.folders import Folder

DEFAULT_TRACK = "all"


class Name(NamedTuple):
    system: str
    track: str


def name_systems(folders: Mapping[str, Folder], diagnostics: Diagnostics) -> dict[Name, Folder]:
    """Name the system in each folder. Tracks that differ only in letter case are one track."""
    as_typed: dict[Name, Folder] = {}
    for folder_name, folder in folders.items():
        name = _split(folder_name)
        if name in as_typed:
            message = f"this names the same system and track as {as_typed[name].path}; rename one"
            raise InputError(folder.path, None, "same-system", message)
        as_typed[name] = folder

    # Lower case sorts last, so that spelling is kept if any folder has it.
    tracks = {track.casefold(): track for track in sorted(name.track for name in as_typed)}
    named: dict[Name, Folder] = {}
    for typed, folder in as_typed.items():
        _warn_of_track_in_name(typed, tracks, folder, diagnostics)
        name = Name(typed.system, tracks[typed.track.casefold()])
        # If the respelled name is taken, as for a.Open beside a.open, keep two systems.
        while name != typed and (name in as_typed or name in named):
            name = name._replace(system=f"{name.system}.{typed.track}")
        named[name] = folder
    return named


def _split(folder_name: str) -> Name:
    system, _, track = folder_name.rpartition(".")
    is_version = track[:1].isdigit()  # As in bert-v1.5.
    if system and track and not is_version:
        return Name(system, track)
    return Name(folder_name, DEFAULT_TRACK)


def _warn_of_track_in_name(
    name: Name, tracks: Mapping[str, str], folder: Folder, diagnostics: Diagnostics
) -> None:
    """Warn of names such as `a.closed.v2` and `a-closed`, where others have the track `closed`."""
    for loose_track, track in tracks.items():
        if loose_track in (DEFAULT_TRACK, name.track.casefold()):
            continue
        word = re.escape(loose_track)
        if re.search(rf"[._ -]{word}$|\.{word}\.", name.system.casefold()):
            message = (
                f"this is ranked in the track {quote(name.track)}, apart from the systems of "
                f'{quote(track)}; if it belongs with them, end its name with ".{track}"'
            )
            diagnostics.warn(folder.path, None, "odd-track", message)
