"""The states of the figure that prunes the breast cancer tree."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import StratifiedKFold, train_test_split

from ... import TreeClassifier, prune_cv
from ..._engine.prune import collapse_alphas
from ..._words.rules import Rules
from .plane import short


def alpha() -> dict[str, Any]:
    cancer = load_breast_cancer(as_frame=True)
    labels = cancer.target_names[cancer.target]
    X, _, y, _ = train_test_split(
        cancer.data, labels, test_size=0.3, stratify=cancer.target, random_state=0
    )
    model = TreeClassifier().fit(X, y)
    result = prune_cv(model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    rules, tree = Rules.of(model), model._tree
    falls_at = collapse_alphas(tree)

    states = []
    for i, rent in enumerate(result.alphas):
        splits = np.flatnonzero(tree.is_split & (falls_at > rent)).tolist()
        n_leaves, error = len(splits) + 1, 1 - result.mean_score[i]
        says = (
            f"α = {rent:.5f} keeps {n_leaves} {'leaves' if splits else 'leaf'}. "
            f"Cross-validated error {error:.3f} ± {result.std_error[i]:.3f}."
        )
        weakest = []
        if splits:
            is_kept = falls_at > result.alphas[i + 1]
            weakest = [n for n in splits if not is_kept[n]]
            top = weakest[0]
            says += (
                f" The weakest link, {rules.column(top).name} "
                f"{rules.condition(top, '≤')}, falls at {falls_at[top]:.5f}."
            )
        states.append(
            {
                "alpha": f"{rent:.5f}",
                "splits": splits,
                "weakest": weakest,
                "error": short(error),
                "band": short(result.std_error[i]),
                "says": says,
            }
        )

    # Leaves are evenly spaced, and a split stands midway between its children.
    across = np.zeros(len(tree.left))
    leaves = [node for node in rules.walk() if not tree.is_split[node]]
    across[leaves] = (np.arange(len(leaves)) + 0.5) / len(leaves)
    for node in tree.is_split.nonzero()[0][::-1]:
        across[node] = across[tree.left[node] : tree.left[node] + 2].mean()
    return {
        "question": "How much of the tree is worth its rent?",
        "hint": "Raise α. The branch in red is the next to fall.",
        "alt": "The breast cancer tree with its pruned branches faded and its weakest "
        "link in red, beside the cross-validated error of each subtree.",
        "findings": [],
        "classes": model.classes_.tolist(),
        "nodes": [
            {
                "parent": int(tree.parent[node]),
                "depth": int(tree.depth[node]),
                "across": short(across[node]),
                "rows": int(tree.n_rows[node]),
                "class": int(tree.value[node].argmax()),
            }
            for node in range(len(across))
        ],
        "states": states,
    }
