"""CART in NumPy alone, growing all the nodes of one depth together.

In reading order:

nodes          the rows of many nodes, side by side in one array
features       each feature as ranks, so that a node is sorted as integers
settings       the rules that a tree is grown by
criteria       each node's prediction and impurity
tally          weights and targets as whole numbers, for exact running sums
sorting        all the nodes in one sort
sorted_search  the score of every cut, from that sort, as in chapter 4
bins           equal values pooled, for columns that have few
binned_search  the score of every cut, from those bins, for any criterion
cuts, scan     the best cut of every node, with ties broken
sampling       the random features and rows of a forest
grow           the loop over depths
ranking        a forest's way with categories
forest         the rows of each tree, and batches of trees
tree           the result as flat arrays, and prediction
structure      the same in scikit-learn's form, as `tree_`
prune          weakest-link pruning

An *order* is always the positions that a sort gives, and a *rank* is a value's
place among the distinct values of its feature.

The engine trusts its input. X is float64, with NaN for a missing value and
codes 0, 1, ... for categories. Classes are codes too. Weights are positive.
"""
