"""Seeded files with many spellings and layouts, and tables whose rows are related."""

import csv
import io

import numpy as np
import pandas as pd


def written(template):
    return lambda numbers: [template.format(number) for number in numbers]


def dates(form):
    def spell(numbers):
        moments = pd.Timestamp("2019-11-03") + pd.to_timedelta(numbers * 977, "min")
        return moments.strftime(form).tolist()

    return spell


def european(numbers):
    return [f"{n:,.2f}".translate(str.maketrans(",.", ".,")) for n in numbers]


def either(*templates):
    return lambda numbers: [
        templates[int(n) % len(templates)].format(n) for n in numbers
    ]


NUMBERS = ["{:.2f}", "{:.0f}", "{:.3f}", "{:.2e}", "-{:.1f}", "+{:.1f}", "{:05.0f}"]
NUMBERS += ["{:.1f}%", "${:,.0f}", "£{:,.2f}", "{:,.0f}", "{:.1f} €", "USD {:.0f}"]
NUMBERS += ["{:.0f} months", "{:.0f}GB", "{:.1f} m²", "−{:.1f}", "No. {:.0f}"]
DATES = ["%Y-%m-%d", "%Y-%m", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M+02:00", "%Y/%m/%d"]
DATES += ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p", "%m/01/%Y"]
DATES += ["%A, %d %B %Y", "%b %d, %Y", "%d-%b-%y", "%B %Y", "%H:%M", "%I:%M:%S %p"]
SPELLINGS = [
    *map(written, NUMBERS),
    *map(dates, DATES),
    european,
    either("{:.0f} kg", "{:.0f} g"),
    either("{:.0f}k", "{:.1f}M", "{:.0f}"),
    either("${:.2f}", "(${:.2f})", "-${:.2f}"),
    either("{:.0f} year", "{:.0f} years", "{:.0f} days"),
    either("red", "Red", " green ", "None", "Total"),
    either("True", "False"),
    either("a; b", "c, d", 'the "e"', "f\ng"),
    either("1.200", "950", "12.500"),
    either("1", "2", "3+"),
]
ODD_CELLS = ["", " ", "NA", "?", "-", "#DIV/0!", "n.a.", "unknown", "refused", "12kg"]


def messy_file(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(25, 60))
    columns = {}
    for i in range(rng.integers(1, 4)):
        spell = SPELLINGS[(seed + 17 * i) % len(SPELLINGS)]
        cells = spell(rng.uniform(1, rng.choice([30, 3000]), n))
        for row in rng.integers(n, size=rng.choice([0, 0, 1, 3])):
            cells[row] = rng.choice(ODD_CELLS)
        columns[rng.choice([f"x{i}", f"length {i}, cm", f" größe {i} "])] = cells
    amounts = rng.integers(10, 99, size=(2, n))
    columns["shop"] = rng.choice(["north", "south", "east"], n)
    columns["count"], columns["y"] = amounts
    names, rows = list(columns), [*map(list, zip(*columns.values(), strict=True))]

    gap = [""] * (len(names) - 3)
    total = [*gap, rng.choice(["Total", "Итого:", "All"]), *amounts.sum(axis=1)]
    extras = [  # each with its place among the rows
        (n, ["Source: a survey"]),
        (n, total),
        (n // 2, names),
        (n // 3, []),
        (0, total),
        (0, [*gap, "", "pieces", "€"]),
    ]
    for place, row in extras:
        if rng.random() < 0.2:
            rows.insert(place, row)
    titles = [["Sales, by shop"], []] if rng.random() < 0.2 else []
    separator, ending = rng.choice([*",,;;\t|"]), rng.choice(["\n", "\r\n"])
    writer = csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=ending
    )
    writer.writerows([*titles, names, *rows])
    return text.getvalue()


def related_table(seed):
    """With any of groups, times, serial numbers, names, copies and a rare class."""
    rng = np.random.default_rng(seed)
    n_things, n_each = int(rng.integers(12, 40)), int(rng.integers(2, 7))
    n = n_things * n_each
    in_blocks = np.repeat(np.arange(n_things), n_each)
    thing = in_blocks if seed % 2 else rng.integers(n_things, size=n)
    days = np.datetime64("2020-01-01") + rng.integers(rng.choice([3, 400]), size=n)
    choices = {
        rng.choice(["patient", "shopId", "batch"]): thing + 1,
        "site": [f"site {i}" for i in thing],
        "colour": np.array(["red", "blue", "green"])[thing % 3],
        "floor": thing % 4,
        rng.choice(["sold", "born"]): days.astype(str),
        "Year": rng.integers(2015, 2021, n),
        rng.choice(["id", "", "line"]): np.arange(n),
        "name": [f"person {chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(n)],
        "opens": [f"{7 + i % 12}:{i % 6}0" for i in thing],
    }
    table = pd.DataFrame({"size": rng.normal(size=n).round(2)})
    table["weight"] = rng.normal(size=n).round(1)
    signal = table["size"] + rng.normal(size=n_things)[thing] + rng.normal(size=n) / 2
    for name, values in choices.items():
        if rng.random() < 0.3:
            is_blank = rng.random(n) < rng.choice([0, 0, 0.05])
            table[name] = pd.Series(values).mask(is_blank)
    targets = [
        signal.round(2),
        pd.qcut(signal, 3, labels=[10, 2, 33]),
        pd.qcut(signal, [0, 0.85, 1], labels=["no", "yes"]),
        pd.qcut(signal, [0, 0.8, 0.99, 1], labels=["usual", "rare", "all but unique"]),
        pd.Series(np.array(["u", "v"])[thing % 2]),
    ]
    table["y"] = targets[seed % 5].mask(rng.random(n) < rng.choice([0, 0, 0.1]))
    copies = rng.integers(n, size=rng.choice([0, 0, n // 2]))
    return pd.concat([table, table.iloc[copies]])
