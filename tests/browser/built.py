"""Where the built site and its pages are."""

from cart_course import book
from cart_course.addresses import configured_address
from cart_course.book import ROOT

SITE = ROOT / "_build/html"
ADDRESS = configured_address(ROOT)  # the live one, which no test may ask for anything
AXE = ROOT / "_build/web/fetched/node_modules/axe-core/axe.min.js"
PAGES = [path.relative_to(ROOT).with_suffix("").as_posix() for path in book.PAGES]
NOTEBOOKS = [name for name in PAGES if (ROOT / f"{name}.ipynb").exists()]
HOMES = {
    "threshold": "book/01-jungle-party",
    "growth": "book/01-jungle-party",
    "depth": "book/05-overfitting",
    "alpha": "book/06-pruning",
    "voters": "book/07-forests",
    "resamples": "book/07-forests",
    "trees": "book/07-forests",
    "cutoff": "book/10-messy-tables",
    "penalties": "book/13-boosting-in-earnest",
    "background": "book/14-explaining",
    "intervals": "book/15-how-sure",
}
STEPPERS = {
    "impurity": "book/01-jungle-party",
    "recursion": "book/02-from-scratch",
    "depths": "book/03-regression-trees",
    "scan": "book/04-making-it-fast",
    "folds": "book/05-overfitting",
    "links": "book/06-pruning",
    "bagging": "book/07-forests",
    "shuffle": "book/08-importance",
    "boosting": "book/09-boosting",
    "promises": "book/11-when-not-to",
    "leak": "book/12-project",
    "shapley": "book/14-explaining",
}
