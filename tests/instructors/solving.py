"""Solve each exam problem afresh, from only what the paper prints.

A solver has its problem's name, and returns the results that the scheme sets in bold.
It shares no code with the problem, and uses scikit-learn or `cart` where it can.
"""

import re
from itertools import combinations, permutations

import numpy as np
from bs4 import BeautifulSoup
from scipy.stats import entropy
from sklearn import metrics
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from cart import plain

NUMBER = r"−?\d[\d,]*(?:\.\d+)?"


def value(text):
    """A number if it is one, and otherwise the text without its markup."""
    text = re.sub("<.*?>", "", text)
    if match := re.fullmatch(rf"({NUMBER})(?:/(\d+))?%?", text):
        top = float(match[1].replace("−", "-").replace(",", ""))
        return top / int(match[2] or 1)
    return text


def numbers(text):
    return [value(n.rstrip(",")) for n in re.findall(NUMBER, text)]


class Printed:
    def __init__(self, problem):
        self.given, self.tree = problem.given, problem.tree
        self.asks = [part.ask for part in problem.parts]
        self.rows = [
            [value(cell) for cell in re.findall("<t[dh]>(.*?)</t[dh]>", row)]
            for row in re.findall("<tr>(.*?)</tr>", self.given)
        ]
        self.lines = [np.array(row[1:]) for row in self.rows]

    def after(self, words):
        """The first number that follows these words."""
        return numbers(" ".join([self.given, *self.asks]).split(words, 1)[1])[0]

    def texts(self, anchor):
        chart = BeautifulSoup(self.given, "html.parser")
        return chart("text", attrs={"text-anchor": anchor})

    def axis(self, name):
        """The places and values of its ticks. Across, those share one height."""
        ticks = self.texts("end")
        if name == "x":
            last = self.texts("middle")[-1]
            ticks = [text for text in self.texts("middle") if text["y"] == last["y"]]
        places = [float(tick[name]) for tick in ticks]
        return np.array(places), np.array([value(tick.text) for tick in ticks])

    def corners(self):
        """Of each curve. It is thicker than the grid, and longer than its key."""
        thick = re.findall('points="([^"]*)"[^>]*stroke-width="1.5"', self.given)
        return [points.split() for points in thick if points.count(",") > 2]

    def curves(self):
        """Each curve's heights against the axis, by its name in the legend."""
        places, labels = self.axis("y")
        step, scale = (labels[1] - labels[0]) / 2, np.polyfit(places, labels, 1)
        names = [text.text for text in self.texts("start")] or [""]
        ys = ([float(p.split(",")[1]) for p in points] for points in self.corners())
        heights = (np.round(np.polyval(scale, y) / step) * step for y in ys)
        return dict(zip(names, heights, strict=True))


def column(x):
    return np.reshape(x, (-1, 1))


def middles(x):
    return (np.unique(x)[1:] + np.unique(x)[:-1]) / 2


def information_gain(page):
    yes, no = page.lines[1:]
    each = [entropy(counts, base=2) for counts in (yes + no, yes, no)]
    return [*each, each[0] - np.average(each[1:], weights=[sum(yes), sum(no)])]


def tree_diagram(page):
    def counts(leaf):
        return numbers(" ".join(leaf.lines))

    def predict(ask):
        node = page.tree
        while node.children:
            own = numbers(ask.split(node.lines[0])[1])[0]
            node = node.children[own > numbers(node.lines[1])[0]]
        return ["fox", "koala"][np.argmax(counts(node))]

    leaves = np.array([counts(leaf) for leaf in page.tree.leaves()])
    accuracy = leaves.max(axis=1).sum() / leaves.sum()
    return [predict(page.asks[0]), accuracy, predict(page.asks[2])]


def best_split(page):
    x, y = page.lines
    gains = [plain.gain(y, x <= t) for t in middles(x)]
    stump = DecisionTreeClassifier(max_depth=1).fit(column(x), y).tree_
    after = [stump.impurity[0] - gain for gain in gains]
    return [*middles(x), *after, stump.threshold[0], max(gains)]


def greedy_search(page):
    *features, y, sizes = page.lines
    X = np.transpose(features)
    root = DecisionTreeClassifier(max_depth=1).fit(X, y, sizes).tree_.feature[0]
    [(a, b, rule)] = [
        (a, b, rule)
        for a, b in combinations(range(3), 2)
        for rule in ("equal", "different")
        if all(((X[:, a] == X[:, b]) == (rule == "equal")) == y)
    ]
    return ["ABC"[root], "ABC"[a], "ABC"[b], rule]


def regression_split(page):
    age, y = page.lines
    left = age <= page.after("age ≤")
    sides = [f(y[side]) for side in (left, ~left) for f in (np.mean, np.var)]
    gain = plain.gain(y, left, np.var)
    return [np.var(y), *sides, np.var(y) - gain, gain]


def staircase(page):
    [heights], (places, ages) = page.curves().values(), page.axis("x")
    [corners] = page.corners()
    edges = np.interp([float(c.split(",")[0]) for c in corners], places, ages)
    age, strength = numbers(page.asks[0])
    mse, spread, _ = numbers(page.asks[2])
    return [strength - np.interp(age, edges, heights), heights[-1], 1 - mse / spread]


def running_sum(page):
    x, y = page.lines
    sums = [np.sum((y - y.mean())[x <= t]) for t in middles(x)]
    gains = [plain.gain(y, x <= t, np.var) for t in middles(x)]
    stump = DecisionTreeRegressor(max_depth=1).fit(column(x), y).tree_
    return [*middles(x), *sums, *gains, stump.threshold[0]]


def growth_of_work(page):
    _, sorts, recounts = np.argsort(page.lines[2] / page.lines[1])
    longer, wider = numbers(page.asks[1])
    return ["PQR"[recounts], "PQR"[sorts], longer * longer * wider]


def bias_and_variance(page):
    p, said = page.after("class one is"), page.lines[1]
    mse = np.mean(p * (1 - said) ** 2 + (1 - p) * said**2)
    return [said.mean() - p, said.var(), p * (1 - p), mse]


def error_curves(page):
    errors = page.curves()["validation"]
    return [page.axis("x")[1][errors.argmin()], errors.min()]


def weakest_links(page):
    def cost(node):
        return numbers(node.lines[1])[0]

    def best(node, alpha):
        """The cost and the leaves of the best subtree, by recursion."""
        below = np.sum([best(child, alpha) for child in node.children] or [[9, 9]], 0)
        return min([cost(node), 1], [*below], key=lambda s: s[0] + alpha * s[1])

    strengths = {
        n.lines[0]: (cost(n) - sum(map(cost, n.leaves()))) / (len(n.leaves()) - 1)
        for n in page.tree.walk()
        if n.children
    }
    weakest = min(strengths, key=strengths.get)
    total, n_leaves = best(page.tree, strengths[weakest] + 1e-6)
    low, high = 0, 1
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if best(page.tree, middle)[1] > 1 else (low, middle)
    return [*map(strengths.get, "PQR"), weakest, n_leaves, total, high]


def one_standard_error(page):
    leaves, alphas, errors, spreads = page.lines
    limit = errors.min() + spreads[errors.argmin()]
    pruned = leaves[alphas <= page.after("with α =")].min()
    return [pruned, limit, leaves[errors <= limit].min(), leaves[errors.argmin()]]


def out_of_bag(page):
    *trees, truth = page.rows[1:]
    voters = [[t for t in trees if row not in t[1]] for row in "ABCDE"]
    names = [value(", ".join(f"{t[0]:g}" for t in each)) for each in voters]
    said = [np.median([t[i] for t in each]) for i, each in enumerate(voters, 2)]
    return [*names, *said, metrics.accuracy_score(truth[2:], said)]


def ensemble_table(page):
    spreads, rhos = np.transpose(page.lines[1:])
    floors, asked = spreads * rhos, "PQR".index(page.asks[2].split()[1])
    now = floors + (1 - rhos) * spreads / 10
    names = "PQR"[rhos.argmin()], "PQR"[floors.argmin()]
    return [names[0], *floors, names[1], (now - floors)[asked]]


def impurity_importance(page):
    def weighted(node):
        return np.prod(numbers(" ".join(node.lines))) / 100

    splits = [node for node in page.tree.walk() if node.children]
    credits = np.array([weighted(n) - sum(map(weighted, n.children)) for n in splits])
    share = credits[["height" in n.lines[0] for n in splits]].sum() / credits.sum()
    return [*credits, share, 1 - share]


def importance_table(page):
    falls = dict(zip(page.lines[0], page.lines[3], strict=True))
    pairs = re.findall(r"([A-F]) and ([A-F]), (0\.\d+)", page.given)
    *twins, _ = max(pairs, key=lambda p: float(p[2]) - falls[p[0]] - falls[p[1]])
    return [min(falls, key=falls.get), *twins]


def two_rounds(page):
    age, y = page.lines
    booster = GradientBoostingRegressor(n_estimators=2, max_depth=1, learning_rate=0.5)
    first, second = (e.tree_ for [e] in booster.fit(column(age), y).estimators_)
    assert first.threshold[0] == page.after("first stump asks")
    assert second.threshold[0] == page.after("second asks")
    residuals = y - next(booster.staged_predict(column(age)))
    leaves = [tree.value.ravel()[1:] for tree in (first, second)]
    last = booster.predict([[page.after("at an age of")]])
    return [y.mean(), *leaves[0], *residuals, *leaves[1], *last]


def booster_curves(page):
    curves = page.curves()
    [forest] = [name for name, c in curves.items() if c[-1] == c.min()]
    timid = max(curves.keys() - {forest}, key=lambda name: curves[name].argmin())
    best = min(curves, key=lambda name: curves[name].min())
    return [forest, timid, best, page.axis("x")[1][curves[best].argmin()]]


def cut_off(page):
    names, frauds, honest = page.lines
    miss, p = page.after("fraud costs"), frauds / (frauds + honest)
    rows = [1] * 5 + [0] * 5, [*(p > 0.5)] * 2
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        *rows, sample_weight=[*frauds, *honest], average="binary"
    )
    flagged, spent = names[honest < miss * frauds], np.minimum(honest, miss * frauds)
    return [precision, recall, 1 / (1 + miss), *flagged, spent.sum()]


def reliability_diagram(page):
    curves, claimed = page.curves(), page.axis("x")[1]
    good, bad = sorted(curves, key=lambda name: abs(curves[name] - claimed).sum())
    size, asked = numbers(page.asks[1])
    cause = "class weights" if all(curves[bad] < claimed) else "very small leaves"
    return [good, size * np.interp(asked, claimed, curves[bad]), cause]


def detrending(page):
    t, seasons, sales = page.lines
    start, slope = numbers(page.given)[:2]
    future = page.after("forecast for")
    season = seasons[int(future - 1) % 4]
    assert f"which is in {season}" in page.given
    flat = DecisionTreeRegressor().fit(column(t), sales).predict([[future]])
    left = (sales - start - slope * t)[seasons == season]
    return [*flat, *left, left.mean(), start + slope * future + left.mean()]


def related_rows(page):
    errors = dict(page.rows[1:])
    groups, places = re.search(r"new (\w+) in the same (\w+)", page.asks[0]).groups()
    [careless] = [error for name, error in errors.items() if "random" in name]
    return [errors[f"whole {groups}"], errors[f"whole {places}"], careless]


def average_precision(page):
    risk, hit = page.lines[0], page.lines[1] == "yes"
    places, top = np.flatnonzero(hit[np.argsort(-risk)]) + 1, page.after("inspect only")
    score = metrics.average_precision_score(hit, risk)
    return [*places, score, np.mean(places <= top), top / len(hit)]


def leak(page):
    later = "refund|calls|nights|the stay|discharge|this loan"
    [row] = [row for row in page.rows[1:] if re.search(later, row[0])]
    return row


def newton_step(page):
    sides, y, p = page.lines
    sums = [
        (np.sum((p - y)[rows]), np.sum((p - p**2)[rows]))
        for rows in (sides == "left", sides == "right", sides != "")
    ]
    steps = np.linspace(-3, 3, 60_001)  # the parabola's lowest point, by search
    losses = [G * steps + (H + page.after("λ =")) * steps**2 / 2 for G, H in sums]
    gain = losses[2].min() - losses[0].min() - losses[1].min()
    values = [steps[loss.argmin()] for loss in losses[:2]]
    is_made = "Yes" if gain > page.after("γ =") else "No"
    return [*sums[0], *sums[1], *values, gain, is_made]


def three_settings(page):
    first, runs = page.lines[2], dict(zip("PQR", page.lines[3:], strict=True))
    [gamma] = [name for name, run in runs.items() if sum(run == first) == 2]
    rate, lam = sorted(runs.keys() - {gamma}, key=lambda n: np.ptp(runs[n] / first))
    H, G = page.lines[1], -first * page.lines[1]
    penalty = min(range(1, 9), key=lambda n: abs(-G / (H + n) - runs[lam]).sum())
    for pair in ([0, 1], [2, 3]):  # each split must still be worth making
        apart = np.sum(G[pair] ** 2 / (H[pair] + penalty))
        assert apart > G[pair].sum() ** 2 / (H[pair].sum() + penalty)
    return [lam, rate, gamma, *np.flatnonzero(runs[gamma] != first) + 1]


def shapley_values(page):
    names = ["age", "cement", "water"]
    sets = (frozenset(known.split(",")) - {"none"} for known in page.lines[0])
    worth = dict(zip(sets, page.lines[1], strict=True))

    def adds(name):
        befores = (frozenset(o[: o.index(name)]) for o in permutations(names))
        return [worth[known | {name}] - worth[known] for known in befores]

    asked, told, last = re.findall("|".join(names), " ".join(page.asks))
    assert np.mean(adds(told)) == numbers(page.asks[2])[0]
    ends = worth[frozenset()], worth[frozenset(names)]
    return [*ends, *adds(asked), np.mean(adds(asked)), np.mean(adds(last))]


def waterfall_plot(page):
    bars = [text.text.split()[0].lstrip("+") for text in page.texts("start")]
    prediction = page.after("base value") + sum(map(value, bars))
    return [prediction, 0, prediction - page.after("mean prediction is")]


def conformal_interval(page):
    errors, percent = np.sort(abs(page.lines[0] - page.lines[1])), page.after("least")
    rank = next(k for k in range(1, 11) if 100 * k >= percent * 11)
    margin, new = errors[rank - 1], page.after("model predicts")
    strict = numbers(page.asks[2])[0]
    fewest = next(n for n in range(1, 999) if 100 * n >= strict * (n + 1))
    return [rank, margin, new - margin, new + margin, fewest]


def coverage_table(page):
    methods = {row[0]: row[1:] for row in page.rows[1:]}
    [short] = [name for name, row in methods.items() if row[0] < 89]
    [uneven] = [n for n, row in methods.items() if n != short and min(row[1:4]) < 89]
    group = page.rows[0][2 + np.argmin(methods[uneven][1:4])]
    by_width = sorted(methods.keys() - {short, uneven}, key=lambda n: methods[n][-1])
    return [short, uneven, group, *by_width]
