"""Fits the linker's weights and threshold.

`model_labels.csv` holds model-labelled candidates from titles before 2025. Doubtful kinds were
drawn more often; `stands_for` is how many candidates of its kind each row represents. The SEC's
names supply the candidates of imported companies and are not part of what is written.
"""

from pathlib import Path
from typing import get_args

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from techtrends.analysis.companies.evidence import OWN_FEATURE
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.companies.names import Grade
from training.companies.register import with_sec_companies
from training.data import Titles, read_labels

LABELS = Path(__file__).parent / "model_labels.csv"
# Scaling a feature up weakens its penalty. These are rare in the labels but known to be strong.
TRUSTED = {*get_args(Grade), "word for", "word against", "own site", "legal form"}
TRUST = 3.0


def labelled_features(
    data: Path, titles: Titles
) -> tuple[list[dict[str, float]], list[int], list[float]]:
    linker = Linker(with_sec_companies(data))
    rows, labels, shares = [], [], []
    for label in read_labels(LABELS):
        title = titles[label["source"], label["id"]]
        for reading in linker.readings(title.text, "", title.site):
            if (reading.start, reading.end) == (int(label["start"]), int(label["end"])):
                features = reading.features.items()
                rows.append({k: x for k, x in features if not k.startswith(OWN_FEATURE)})
                labels.append(int(label["is_company"]))
                shares.append(float(label["stands_for"]))
    return rows, labels, shares


def fit(data: Path, titles: Titles) -> dict[str, object]:
    rows, labels, shares = labelled_features(data, titles)
    vectorizer = DictVectorizer(sparse=False)
    features = vectorizer.fit_transform(rows)
    scale = np.array([TRUST if name in TRUSTED else 1.0 for name in vectorizer.feature_names_])
    model = LogisticRegression(C=1.0, fit_intercept=False, max_iter=1000)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, features * scale, labels, cv=folds, method="predict_proba")
    precision, recall, thresholds = precision_recall_curve(
        labels, held_out[:, 1], sample_weight=shares
    )
    f_half = 1.25 * precision * recall / np.maximum(0.25 * precision + recall, 1e-9)
    best = int(f_half[:-1].argmax())
    print(
        f"{len(rows)} candidates; at {thresholds[best]:.2f}, cross-validated precision"
        f" {precision[best]:.3f}, recall among candidates {recall[best]:.3f}"
    )
    weights = model.fit(features * scale, labels).coef_[0] * scale
    return {
        "weights": dict(zip(vectorizer.feature_names_, weights.round(2).tolist(), strict=True)),
        "threshold": round(float(thresholds[best]), 2),
    }
