"""The app's own colours, and the arithmetic that keeps text readable on them."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

READABLE = 4.5  # WCAG AA, for text of ordinary size


@dataclass(frozen=True)
class Palette:
    window: str  # behind the cards
    surface: str  # cards and controls
    sunken: str  # tracks and idle segments
    grid: str
    border: str
    outline: str  # axes, and the edges of fields
    ink: str
    muted: str
    focus: str
    selection: str  # behind white text
    progress: str  # behind ink
    error: str
    success: str
    notice: str  # behind ink
    gold: str  # highlights, never text
    #: Okabe and Ito's colour-blind-safe set first, then colours after Paul Tol's.
    agents: tuple[str, ...]


LIGHT = Palette(
    window="#f2f4f7",
    surface="#ffffff",
    sunken="#eaedf3",
    grid="#eceef3",
    border="#dce0e8",
    outline="#8992a5",
    ink="#1c2230",
    muted="#596379",
    focus="#2f7bf5",
    selection="#2563d6",
    progress="#a9c8f7",
    error="#b92525",
    success="#00704f",
    notice="#fff7e0",
    gold="#f2b632",
    agents=(
        *("#d55e00", "#0072b2", "#009e73", "#c4679b", "#b98000", "#3598d0"),
        *("#5b3fb5", "#882255", "#7f8420", "#7a5230", "#6f7785"),
    ),
)

DARK = Palette(
    window="#11141b",
    surface="#1b202b",
    sunken="#292f3e",
    grid="#272d3a",
    border="#363e50",
    outline="#6d778d",
    ink="#e9ecf3",
    muted="#a3adc1",
    focus="#5c9dff",
    selection="#2563d6",
    progress="#28508f",
    error="#ff8f87",
    success="#4fd6a9",
    notice="#352e19",
    gold="#f2b632",
    agents=(
        *("#f5813a", "#4aa5ee", "#22c497", "#e08fbd", "#ecc03f", "#9adcf5"),
        *("#a77bfb", "#e8607f", "#b4bb4a", "#c79c74", "#98a1b0"),
    ),
)


def mix(base: QColor, other: QColor, share: float) -> QColor:
    """`base`, moved a `share` of the way to `other`."""
    channel_pairs = zip(_channels(base), _channels(other), strict=True)
    red, green, blue = (round(one + share * (two - one)) for one, two in channel_pairs)
    return QColor(red, green, blue)


def contrast(one: QColor, other: QColor) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable(colour: QColor, background: QColor, ink: QColor) -> QColor:
    """`colour`, moved just far enough towards `ink` to be read on `background`."""
    shades = (mix(colour, ink, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, background) >= READABLE)


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def _luminance(colour: QColor) -> float:
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
        for share in (channel / 255 for channel in _channels(colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
