"""Train the block model that refines extraction.

python -m training.extraction DATA             write techtrends/preprocess/data/blocks.npz
python -m training.extraction DATA --folds 4   score pages that each model has not seen
"""

import argparse
import html
import random
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from techtrends.preprocess import article, metadata
from techtrends.preprocess.block_features import features
from techtrends.preprocess.block_model import MODEL_FILE, BlockModel
from techtrends.preprocess.blocks import Block, Layout, layout_of
from techtrends.preprocess.markup import parse
from training.gold_pages import WORD, GoldPage, f1, four_grams, gold_pages

DEPTH = 6
# In a forum the replies are the content, which would teach the model to keep comments.
WEIGHT_OF_KIND = {"scrapinghub": 1.5, "wcxb article": 1.0, "wcxb forum": 0.0, "plain": 0.3}
OTHER_KINDS = 0.1


class Example(NamedTuple):
    page: GoldPage
    layout: Layout
    proposed: str
    features: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def labels_of(blocks: list[Block], gold: str, was_proposed: np.ndarray) -> np.ndarray:
    """A block belongs if most of its words lie in 4-grams of the gold text, each used once."""
    words = [WORD.findall(block.text) for block in blocks]
    flat = [word for block in words for word in block]
    unused = four_grams(gold)
    covered = np.zeros(len(flat))
    for start in range(len(flat) - 3):
        if tuple(flat[start : start + 4]) in unused:
            covered[start : start + 4] = 1
    parts = np.split(covered, np.cumsum([len(block) for block in words])[:-1])
    labels = np.array([2 * part.sum() > len(part) for part in parts])
    for index in sorted(np.flatnonzero(labels), key=lambda index: -was_proposed[index]):
        if len(words[index]) >= 8:
            grams = four_grams(blocks[index].text)
            labels[index] = 2 * (grams & unused).total() > grams.total()
            if labels[index]:
                unused.subtract(grams)
    return labels


def example_of(page: GoldPage) -> Example:
    root = parse(page.html)
    layout = layout_of(root)
    proposed = article.proposal(root, layout)
    rows = features(layout, proposed, metadata.title_of(root, metadata.declared(root)))
    # A block matters as much as it could move its page's score.
    words = np.array([len(WORD.findall(block.text)) for block in layout.blocks])
    weights = np.minimum(words / max(200, len(page.text.split())), 0.1)
    weights *= WEIGHT_OF_KIND.get(page.kind, OTHER_KINDS)
    labels = labels_of(layout.blocks, page.text, rows[:, 0])
    return Example(page, layout, proposed, rows, labels, weights)


def plain_version(page: GoldPage, draw: random.Random) -> GoldPage:
    """Part of the gold text on a bare page: rare in the gold sets, common on personal sites."""
    lines = [line for line in page.text.split("\n") if line.strip()][
        : draw.choice((1, 2, 4, 9, 60))
    ]
    body = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    title = html.escape(page.url[-draw.choice((10, 40)) :])
    heading = draw.choice(("", f"<h1>{title}</h1>"))
    tag = draw.choice(("article", "main", "div", "section"))
    menu = "<li><a>Section</a></li>" * draw.choice((0, 1, 8))
    footer = draw.choice(("", "", f"<footer><p>Copyright {page.site}.</p></footer>"))
    markup = f"<title>{title}</title><nav><ul>{menu}</ul></nav>"
    markup += f"<{tag}>{heading}{body}</{tag}>{footer}"
    return page._replace(kind="plain", html=markup, text="\n".join(lines))


def examples_in(data: Path) -> list[Example]:
    pages, draw = gold_pages(data), random.Random(0)
    plain = [plain_version(page, draw) for page in pages if page.text]
    return list(map(example_of, pages + plain))


def train(examples: list[Example]) -> BlockModel:
    rows = np.vstack([example.features for example in examples])
    labels = np.concatenate([example.labels for example in examples])
    weights = np.concatenate([example.weights for example in examples])
    # Most blocks are menu items of little weight; a sample of them stands for all.
    light = np.quantile(weights[weights > 0], 0.8)
    drawn = np.random.default_rng(0).random(len(weights)) < weights / light
    weights = np.maximum(weights, light)[drawn]
    boosted = HistGradientBoostingClassifier(
        max_iter=150,
        learning_rate=0.07,
        max_depth=DEPTH,
        max_leaf_nodes=24,
        min_samples_leaf=40,
        l2_regularization=20,
        max_features=0.2,
        max_bins=48,
        early_stopping=False,
        random_state=0,
    ).fit(rows[drawn], labels[drawn], sample_weight=weights / weights.mean())
    model = as_arrays(boosted)
    expected = boosted.predict_proba(rows[:1000])[:, 1]
    assert np.allclose(model.probabilities(rows[:1000]), expected, atol=1e-4)
    return model


def as_arrays(boosted: Any) -> BlockModel:
    trees, inner = boosted.n_iter_, 2**DEPTH - 1
    feature = np.zeros((trees, inner), np.intp)
    threshold = np.full((trees, inner), np.inf)
    leaves = np.zeros((trees, inner + 1), np.float32)
    for tree, (predictor,) in enumerate(boosted._predictors):
        waiting = [(0, 0)]
        while waiting:
            place, number = waiting.pop()
            node = predictor.nodes[number]
            if place >= inner:
                leaves[tree, place - inner] = node["value"]
            elif node["is_leaf"]:
                waiting.append((2 * place + 1, number))
            else:
                feature[tree, place] = node["feature_idx"]
                threshold[tree, place] = node["num_threshold"]
                waiting += [(2 * place + 1, node["left"]), (2 * place + 2, node["right"])]
    leaves[0] += boosted._baseline_prediction.item()
    return BlockModel(feature, threshold, leaves)


def cross_validate(examples: list[Example], folds: int) -> None:
    """Pages of one site stay in one fold, so that no model has seen the layout it is scored on."""
    sites = sorted({example.page.site for example in examples})
    fold_of = {site: number % folds for number, site in enumerate(sites)}
    scores: dict[str, list[float]] = {}
    for fold in range(folds):
        model = train([example for example in examples if fold_of[example.page.site] != fold])
        for page, layout, proposed, rows, _, _ in examples:
            if fold_of[page.site] == fold:
                text = article.refined(proposed, layout, model.probabilities(rows))
                scores.setdefault(page.kind, []).append(f1(text, page.text))
    for kind, values in sorted(scores.items()):
        print(f"{kind:20} {len(values):4} pages  F1 {np.mean(values):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the block model.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int)
    arguments = parser.parse_args()
    examples = examples_in(arguments.data)
    if arguments.folds:
        cross_validate(examples, arguments.folds)
    else:
        np.savez_compressed(MODEL_FILE, **train(examples)._asdict())


if __name__ == "__main__":
    main()
