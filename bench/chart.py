"""Draws groups of bars as SVG. Shorter is better."""
from xml.sax.saxutils import escape

WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW = 640, 170, 400, 18


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(words)}</text>'


def draw(groups: dict[str, dict[str, float]]) -> str:
    parts = []
    y = 4
    for title, bars in groups.items():
        y += ROW
        parts.append(text(8, y, title, ' font-weight="bold"'))
        for name, value in sorted(bars.items(), key=lambda bar: bar[1]):
            y += ROW
            length = BAR_WIDTH * value / max(bars.values())
            colour = "#d9480f" if name.startswith("dataport") else "#adb5bd"
            parts += [
                text(LABEL_WIDTH - 8, y, name, ' text-anchor="end"'),
                f'<rect x="{LABEL_WIDTH}" y="{y - 11}" width="{length:.1f}" height="13" fill="{colour}"/>',
                text(LABEL_WIDTH + length + 6, y, f"{value:.3g}" if value < 100 else f"{value:.0f}"),
            ]
        y += ROW // 2
    size = f'width="{WIDTH}" height="{y + 4}"'
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
        f'<rect {size} fill="white"/>',
        *parts,
        "</svg>\n",
    ])
