"""Figures as Markdown tables, and as one chart."""

import math


def seconds(value):
    if value < 0.1:
        return f"{value * 1000:.1f} ms" if value < 0.01 else f"{value * 1000:.0f} ms"
    return f"{value:.2f} s" if value < 10 else f"{value:.0f} s"


def size(value):
    if value < 1e6:
        return f"{value / 1e3:,.0f} KB"
    return f"{value / 1e6:.1f} MB" if value < 1e8 else f"{value / 1e6:,.0f} MB"


def mebibytes(value):
    return f"{value / 2**20:,.0f} MiB"


def times(ratio):
    return f"{ratio:.2f}x" if ratio < 2 else f"{ratio:.1f}x"


def against(ratio, target):
    """A ratio where more is better, and its target's cell."""
    if target is None:
        return [times(ratio), ""]
    return [times(ratio), f"{target:g}x" + ("" if ratio >= target else ", **missed**")]


def table(heading, rows):
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def chart(rows):
    """Bars of seconds on a logarithmic scale, as SVG. `rows` maps a title to seconds by system."""
    least = min(value for row in rows.values() for value in row.values()) / 2
    most = max(value for row in rows.values() for value in row.values())
    parts = ['<text x="10" y="20">Time taken; shorter is better. The scale is logarithmic.</text>']
    y = 36
    for title, row in rows.items():
        parts.append(f'<text x="10" y="{y + 10}" font-weight="bold">{title}</text>')
        for system, value in row.items():
            width = 400 * math.log(value / least) / math.log(most / least)
            colour = "#1a7f5a" if system == "FLR" else "#aab2bb"
            parts.append(f'<rect x="200" y="{y}" width="{width:.0f}" height="11" fill="{colour}"/>')
            label = f"{system} {seconds(value)}"
            parts.append(f'<text x="{206 + width:.0f}" y="{y + 10}">{label}</text>')
            y += 14
        y += 10
    frame = f'width="740" height="{y}" font-family="sans-serif" font-size="12"'
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', paper, *parts, "</svg>\n"]
    return "\n".join(lines)
