"""The estimators and `prune_cv`, in the form that scikit-learn expects."""
