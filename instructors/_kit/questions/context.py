"""What the book's questions take from the text round them, by the id of the cell."""

CONCRETE = "the strength of concrete specimens from their age and ingredients"

# Goes before the question, so it must not give the answer away.
SETTING = {
    "entropy-and-information-gain-7": (
        "A tree sorts animals by species, and scores each split by information gain."
    ),
    "the-guest-on-whom-they-disagree-11": (
        "A tree predicts a guest's species from height and weight. It was fitted to a "
        "book of past guests."
    ),
    "when-to-stop-9": (
        "A guest book lists each guest's height, weight and species. A full tree that "
        "is fitted to it still gets the species of some of those guests wrong."
    ),
    "finding-the-best-split-9": (
        "The function `best_split` is CART's search for the split of highest gain."
    ),
    "ties-9": (
        "The species of an iris is to be predicted from the length and width of its "
        "petals."
    ),
    "a-split-that-changes-no-prediction-6": (
        "In a tree for irises, one split has two leaves that both predict *virginica*. "
        "One leaf is pure, and the other holds a stray flower of another species."
    ),
    "greed-15": (
        "In the XOR problem, the label says whether exactly one of two features is "
        "high. CART grows full trees on it, with noise features beside those two."
    ),
    "one-number-for-a-group-10": (
        "A regression tree measures impurity by the mean squared error."
    ),
    "a-staircase-9": (
        "Regression trees are fitted to rows whose targets are a known curve plus "
        "random noise."
    ),
    "back-to-the-concrete-12": (
        f"A regression tree was fitted to a table, to predict {CONCRETE}."
    ),
    "one-slip-of-the-pen-8": f"A regression tree is trained to predict {CONCRETE}.",
    "counting-the-work-8": (
        "One method of finding the best split tries every threshold of every feature, "
        "and works out each impurity afresh from the labels."
    ),
    "sort-once-then-keep-count-14": (
        "The search for a node's best split is much faster if it first sorts the rows "
        "by each feature."
    ),
    "a-whole-level-at-once-15": (
        "Two trees are grown by CART from the same rows, with the same settings."
    ),
    "charging-rent-for-leaves-13": (
        r"In cost-complexity pruning, the best subtree $T$ is the one with the lowest "
        r"$R(T) + \alpha\,|T|$, where $|T|$ is its number of leaves."
    ),
    "the-weakest-link-15": "The trees of scikit-learn and of `cart` can be pruned.",
    "what-two-more-right-answers-prove-11": (
        "Trees that diagnose tumours are compared on a test set of 171 rows."
    ),
    "making-the-trees-disagree-21": "A random forest has `max_features=4`.",
    "a-column-of-noise-13": "A table has one row for each customer.",
    "fit-what-is-left-9": (
        "A gradient booster predicts the strength of concrete. It starts from the mean "
        "strength, and adds stumps one at a time."
    ),
    "too-many-trees-9": (
        "You are growing a random forest and a gradient booster on the same noisy rows."
    ),
    "where-does-a-blank-go-9": "You are using a tree that accepts missing values.",
    "words-as-features-12": (
        "A firm sells in 24 towns, of which a random half are good markets. It wants "
        "to predict whether an offer will sell."
    ),
    "are-leaf-shares-probabilities-10": (
        "Our labels are so noisy that a full tree is right about only two thirds of "
        "held-out rows. We grow another tree, with at least five rows in each leaf."
    ),
    "beyond-the-data-14": "A shop has its monthly sales for the last three years.",
    "the-question-and-a-division-by-time-6": (
        "We have 10,000 reports of bird strikes, from several years. A model is to "
        "judge which future strikes have damaged the aircraft, and we need an honest "
        "score for it."
    ),
    "too-good-to-be-true-13": (
        "A forest predicts whether a bird strike has damaged an aircraft. It scored "
        "well on held-out rows, but its columns of costs turned out to be a leak."
    ),
    "opening-the-test-set-17": (
        "You chose a model of the damage from bird strikes, and then scored it on the "
        "test set. One of the model's columns names the aircraft's operator."
    ),
    "a-loss-function-for-classes-4": (
        "A booster with the log loss gives each row a probability that its label is 1."
    ),
    "the-best-leaf-and-the-best-split-6": (
        "In a booster such as XGBoost, λ sets the L2 regularisation of the leaves."
    ),
    "compared-with-what-3": f"A model predicts {CONCRETE}.",
    "still-not-cause-3": (
        "A model predicts the length of a stay in hospital from the dose of a medicine."
    ),
    "the-spread-of-the-trees-6": (
        "For a prediction interval, you take the spread of a forest's trees: the range "
        "that holds the middle 90% of their predictions."
    ),
}

# Follows the reply to an option, where the replies recall an example in the chapter.
EXAMPLE = {
    "gini-impurity-10": (
        "In the chapter, a leaf's guests are served the food of its most common "
        "species, and koalas eat eucalyptus."
    ),
    "ties-9": "At the chapter's root, length and width fence off the same flowers.",
    "one-slip-of-the-pen-8": "The chapter's tree asks about age first.",
    "what-two-more-right-answers-prove-11": (
        "In the chapter, breaking ties in other ways moves the full tree's score by "
        "more than two rows."
    ),
    "how-many-trees-7": (
        "The chapter's curve shows the held-out error against the number of trees."
    ),
    "none-of-this-is-cause-12": (
        "In the chapter's hospital, a medicine shortens a stay. But the most ill get "
        "the largest doses, so a forest that sees only the dose predicts the opposite."
    ),
    "the-question-and-a-division-by-time-6": (
        "The chapter splits the reports by date, so that the model never sees the "
        "months on which it is scored."
    ),
    "along-the-path-5": (
        "The chapter's two trees ask whether concrete is old and whether it is rich in "
        "cement, in opposite orders."
    ),
    "compared-with-what-3": (
        "The chapter explains one forest's prediction against backgrounds of several "
        "ages."
    ),
    "correlated-features-3": (
        "The chapter adds an exact copy of the cement column, which a single tree "
        "never uses."
    ),
    "still-not-cause-3": (
        "In the chapter's hospital, the medicine shortens a stay, but the most ill get "
        "the largest doses."
    ),
    "where-the-guarantee-fails-5": (
        "The chapter's experiment uses one margin for a common class and a rare one."
    ),
}
