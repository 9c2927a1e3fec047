"""CART in NumPy alone. It grows the same trees as `cart.plain`, so read that first.

`plain` recurses, and scores one threshold at a time. Each NumPy call has a fixed cost,
so the engine instead scores every threshold of every node of one depth in a few calls.

Terms
-----
run      Neighbouring elements of an array that belong together. One long array holds
         many runs, end to end.
entry    One training row in one node. Each node is a run of entries.
rank     A value's place among the distinct values of its feature, from 1. A missing
         value has rank 0.
order    The positions that a sort gives, as from `argsort`.
view     One way to rank a feature. Numbers have one view, and categories have several.
line     One row of a two-dimensional array of ranks. It has one view of one feature
         for each node, so that many features are searched in one call.
item     One entry in one line.
bin      Items of one node and line that no useful cut would part.
cut      A possible split, between two neighbouring ranks.
residual An entry's target minus its node's mean, times the entry's weight.
score    A number in proportion to a cut's gain. Its scale differs from node to node.
perfect  The score of a cut that would leave both children pure.
relative gain
         A score over the perfect one: the fraction of the impurity that is removed.
hand     The features that one node of a forest draws at random.

Modules, in reading order
-------------------------
runs           arrays that are cut into runs
nodes          the entries of many nodes, and one sort for them all
criteria       Gini impurity, entropy and squared error, and a tree's other settings
grow           the loop over depths, which turns cuts into questions
scan           the best cut of each node among the features that it may use
cuts           what a search returns
features       X as ranks, and the views of categories
tally          the weights and residuals, as whole numbers whose sums are exact
sorted_search  the search of chapter 4, for features with many distinct values
binned_search  the search over bins, which can do all that the other cannot
sparse         bins for a table that is mostly zeros, at the cost of the other cells
tree           the result as flat arrays
structure      the same in scikit-learn's form, as `tree_`
routing        prediction, by one tree or many at once
prune          weakest-link pruning
sampling       a forest's random draws, and whether its weights count repeated rows
ranking        how a forest orders categories
forest         the rows of each tree, and batches of trees

The engine trusts its input. X is float64, with NaN for a missing value and
codes 0, 1, ... for categories. Classes are codes too. Weights are positive.
"""
