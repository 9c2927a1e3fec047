"""What readers search for, where the book has another name for it."""

# Each key is a term of the glossary.
SYNONYMS = {
    "Extrapolation": ["time series", "forecasting"],
    "Grid search": ["hyperparameter tuning", "tuning"],
    "Imbalanced": ["class imbalance", "unbalanced"],
    "Impurity importance": ["feature importance", "variable importance", "MDI"],
    "Missing value": ["missing data", "NaN"],
    "Permutation importance": ["feature importance", "variable importance"],
    "Prediction interval": ["uncertainty", "error bars"],
    "Shapley value": ["SHAP", "SHAP value", "explainability"],
    "Split conformal prediction": ["conformal", "conformal prediction"],
}
