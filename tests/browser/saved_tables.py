"""Tables as files, and the playground's modules run on them without its page."""

import io
import json
from contextlib import chdir, redirect_stdout

import numpy as np
import pandas as pd

NAME = "table.csv"
# Read a file, answer its doubts or undo a choice if asked to, grow a tree and prune it.
READ_AND_GROW = """async ({content, options, answer, undo, depth, pruning, byHand}) => {
    const load = name => import(`/_static/play/${name}.js`);
    const {readTable} = await load("playground/reading/table");
    const {suspects} = await load("playground/planning/suspects");
    const {pythonFor} = await load("playground/python");
    const {alphasFor, prune} = await load("trees/prune");
    const {baseline, score} = await load("trees/scores");
    const {fit, grow} = await load("trees/tree");

    const bytes = typeof content === "string" ? content : Uint8Array.from(content);
    const file = new File([bytes], "table.csv");
    let table = await readTable(file, options);
    const take = fix => readTable(file, options = {...options, ...fix.change});
    const stops = table.notes.map(note => note.text);
    const reply = () => table.notes[0]?.fixes[answer];
    while (reply()) table = await take(reply());
    const undoes = table.decisions.flatMap(note => note.fixes);
    if (undo) table = await take(undoes.find(fix => fix.label === undo));
    const {data} = table;
    const decisions = table.decisions.map(note => note.text);
    const found = {stops, decisions, undoes: undoes.map(fix => fix.label)};
    if (!data) return JSON.stringify(found);

    const unpruned = fit(grow(data, data.train, depth), data, data.train);
    const alphas = alphasFor(unpruned);
    const alpha = alphas[Math.floor(pruning * alphas.length)];
    const tree = fit(prune(unpruned, alpha), data, data.train);
    const plain = ({question: q, left, right, rows}) => !q ? rows.length : {
        feature: q.feature,
        test: q.categories
            ? [...q.categories].map(c => data.features[q.feature].levels[c]).sort()
            : String(q.threshold),
        missingLeft: q.missingLeft,
        children: [plain(left), plain(right)],
    };
    const recipe = byHand ? null : {depth, alpha};
    return JSON.stringify({
        ...found,
        values: data.features.map(({x, levels}) => [...x].map(v => levels?.[v] ?? v)),
        tree: plain(tree),
        features: data.features.map(feature => feature.name),
        train: data.train,
        heldOut: data.heldOut,
        metric: data.target.metric,
        baseline: baseline(data),
        score: score(tree, data, data.heldOut),
        suspects: suspects(data, options).map(note => note.text),
        python: pythonFor({file, options, table, recipe}, tree),
    });
}"""


def read_and_grow(page, content, **settings):
    content = content if isinstance(content, str) else list(content)
    usual = {"content": content, "options": {}, "depth": 4, "pruning": 0}
    return json.loads(page.evaluate(READ_AND_GROW, usual | settings))


def run_python(code, content, folder, name=NAME):
    """The variables that the code leaves, and the score that it prints last."""
    is_text = isinstance(content, str)
    (folder / name).write_bytes(content.encode() if is_text else content)
    variables = {}
    with chdir(folder), redirect_stdout(printed := io.StringIO()):
        exec(code, variables)
    return variables, float(printed.getvalue().split()[-1])


def random_table(seed):
    """Small, with few distinct values, so that ties and odd corners are common."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(25, 150))
    makers = [
        lambda: rng.normal(size=n).round(3),
        lambda: rng.integers(rng.integers(1, 6), size=n),
        lambda: 1e6 + rng.integers(30, size=n) / 10,
        lambda: rng.choice(list("abcdéFGH")[: rng.integers(1, 9)], n),
        lambda: rng.choice(["True", "False"], n),
        lambda: (np.datetime64("2020-02-20") + rng.integers(20, size=n)).astype(str),
    ]
    columns, signal = {}, rng.normal(size=n)
    for i in range(rng.integers(1, 6)):
        values = pd.Series(rng.choice(makers)())
        signal += rng.normal() * values.rank().to_numpy() / n * 4
        columns[f"x{i}"] = values.mask(rng.random(n) < rng.choice([0, 0, 0.1, 0.5]))
    n_classes = rng.choice([0, 0, 2, 2, 3, 6])
    if n_classes:
        codes = pd.qcut(signal, n_classes, labels=False)
        columns["y"] = np.array(list("uvwxyz"))[codes]
    else:
        columns["y"] = signal.round(rng.choice([0, 3])) + 0.5
    return pd.DataFrame(columns)


def homes(n=60):
    rng = np.random.default_rng(0)
    area = rng.uniform(30, 160, n).round(1)
    return pd.DataFrame(
        {
            "rooms": rng.integers(1, 6, n),
            "area": area,
            "street": rng.choice(["Mühlweg", "None", "High St, north"], n),
            "built": (np.datetime64("1990-01-01") + rng.integers(9999, size=n)).astype(
                str
            ),
            "garden": pd.Series(rng.uniform(0, 99, n).round(2)).mask(
                rng.random(n) < 0.2
            ),
            "price": (15 * area + rng.normal(0, 400, n) + 900).round(2),
        }
    )
