"""score, and evaluate on documents' scores. The texts and ratings are made up."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse, stats

import distsim as ds

# Sparse vectors are not centered. On the axis from bad to good, "fine" has the cosine 0.6, and "the" and "not" 0.
VECTORS = {"good": [1, 0], "bad": [-1, 0], "fine": [3, 4], "poor": [-4, 3], "the": [0, 1], "not": [0, 1]}
SPACE = ds.Space.from_matrix(sparse.csr_array(np.array(list(VECTORS.values()), float)), list(VECTORS))
# Every word has the same share of this text, and so the same weight.
ENCODER = ds.encoder(SPACE, fit_on=ds.tokenize([" ".join(VECTORS)]))
MOOD = {"mood": ("bad", "good")}


def moods(texts, encoder=ENCODER, **options):
    return ds.score(encoder, ds.tokenize(texts), MOOD, **options).mood.tolist()


def test_a_score_is_a_mean_in_which_strong_words_weigh_more():
    assert moods(["good fine zebra", "fine fine poor", "the"]) == approx([1.36 / 1.6, (0.72 - 0.64) / 2, 0])
    assert moods(["good fine " * 50]) == approx(moods(["good fine"]))


def test_a_table_of_expand_gives_a_feature_for_each_concept():
    table = pd.DataFrame({"concept": ["up", "up", "down"], "word": ["good", "the", "bad"]})
    scores = ds.score(ENCODER, ds.tokenize(["good"]), table)
    assert scores.iloc[0].to_dict() == approx({"up": 0.5**0.5, "down": -1})


def test_rare_words_weigh_more():
    encoder = ds.encoder(SPACE, fit_on=ds.tokenize(["good" + " bad" * 3 + " the" * 996]))
    assert moods(["good bad"], encoder) == approx([(1 / 2 - 1 / 4) / (1 / 2 + 1 / 4)])


def test_no_known_word_is_missing_and_rows_keep_their_places():
    corpus = ds.tokenize(["zebra", "bad", "good"])
    scores = ds.score(ENCODER, corpus, MOOD)
    assert_allclose(corpus.assign(mood=scores.mood).documents.mood, [np.nan, -1, 1])


def test_each_pole_has_length_one():
    """The mean of good and the is (1, 1) / 2, and bad is (-1, 0), so the axis lies at 22.5 degrees."""
    scores = ds.score(ENCODER, ds.tokenize(["good"]), {"mood": ("bad", ["good", "the"])})
    assert scores.mood[0] == approx(np.cos(np.pi / 8))


def test_negation_turns_two_words_of_its_own_document():
    texts = ["not good", "isn't the good", "not the the good", "the not", "good"]
    assert moods(texts) == approx([-0.5, -0.5, 1, 0, 1])
    assert moods(texts, negators=()) == approx([1, 1, 1, 0, 1])
    assert moods(["far from good", "not good"], negators=["far from"]) == approx([-0.5, 1])
    assert ds.score(ENCODER, ds.tokenize(["not good"]), "good").good[0] == approx(1)
    with pytest.raises(ValueError, match="no feature has two"):
        ds.score(ENCODER, ds.tokenize(["not good"]), "good", negators=["not"])


def test_english_negators_are_only_for_english():
    encoder = ds.encoder(SPACE, fit_on=ds.tokenize(["fica no centro"]))
    assert moods(["no good"], encoder) == approx([1])
    assert "negation" not in ds.methods(ds.score(encoder, ds.tokenize(["no good"]), MOOD))


@pytest.mark.parametrize("dims", [None, 4])
def test_a_score_splits_into_its_words(dims):
    toy = ds.datasets.toy()
    space = ds.build(toy, dims=dims)
    corpus = ds.tokenize(["never feed the dog the dog", "zebra", "park the truck"])
    features = {"alive": ("car", "cat"), "pets": ["cat", "dog"]}
    scores = ds.score(space, corpus, features)
    parts = ds.score(space, corpus, features, by_word=True)
    assert_allclose(parts.groupby(["document", "feature"]).contribution.sum().unstack(), scores.dropna())
    dogs = parts.query("word == 'dog' and feature == 'alive'")
    assert dogs["count"].tolist() == [2] and set(parts.word[parts.negated]) == {"feed", "the"}
    assert_allclose(ds.score(space, corpus[[2]], features), scores[2:])


def test_unknown_seeds_are_named_together():
    with pytest.raises(KeyError, match="(?s)baad.*goood"):
        ds.score(ENCODER, ds.tokenize(["good"]), {"mood": ("baad", "goood")})


RNG = np.random.default_rng(0)
SCORES = pd.Series(RNG.normal(size=200), name="mood")
RATINGS = (SCORES + RNG.normal(size=200)).round().rename("people")


def test_correlations_equal_scipys():
    scores, ratings = SCORES.mask(SCORES.index < 5), RATINGS.mask(RATINGS.index >= 190)
    found = ds.evaluate(scores, ratings).iloc[0]
    pearson = stats.pearsonr(SCORES[5:190], RATINGS[5:190])
    assert found.pearson == approx(pearson.statistic)
    assert found.spearman == approx(stats.spearmanr(SCORES[5:190], RATINGS[5:190]).statistic)
    assert [found.pearson_low, found.pearson_high] == approx(pearson.confidence_interval(), abs=0.015)
    assert (found.documents, found.covered) == (190, 185) and found.low < found.spearman < found.high


def test_ratings_are_matched_by_document(tmp_path):
    sample = RATINGS.sample(60, random_state=0)
    expected = stats.pearsonr(SCORES[sample.index], sample).statistic
    table = pd.DataFrame({"Document": sample.index, "Rating": sample.to_numpy(), "note": "x"})
    table.to_csv(tmp_path / "rated.csv", index=False)
    two_raters = pd.concat([sample + SCORES[sample.index], sample - SCORES[sample.index]])
    found = ds.evaluate(SCORES, sample, table, tmp_path / "rated.csv", sample.astype(str), two_raters, resamples=9)
    assert_allclose(found.pearson, expected)
    with pytest.raises(ValueError, match="column named document"):
        ds.evaluate(SCORES, table[["Rating"]])
    with pytest.raises(ValueError, match="a value for each of the 200"):
        ds.evaluate(SCORES, sample.tolist())
    with pytest.raises(ValueError, match="'high', at 1, is no finite number"):
        ds.evaluate(SCORES[:3], ["1", "high", "2"])


def test_the_labels_of_a_shuffled_table_are_not_taken_for_positions():
    table = pd.DataFrame({"text": ["bad", "poor", "the", "fine", "good"], "rating": range(5)}).iloc[[2, 0, 4, 1, 3]]
    corpus = ds.tokenize(table)
    scores = ds.score(ENCODER, corpus, MOOD).mood
    with pytest.raises(ValueError, match=r"reindex\(corpus.rows\)"):
        ds.evaluate(scores, table.rating)
    found = ds.evaluate(scores, table.rating.reindex(corpus.rows).to_numpy(), corpus.documents.rating)
    assert found.spearman.tolist() == approx([1, 1]) and "cosine with the axis" in ds.methods(found)


def test_copies_within_a_unit_do_not_narrow_the_interval():
    alone = ds.evaluate(SCORES[:40], RATINGS[:40])
    scores, ratings = (pd.Series(np.tile(values[:40], 9)) for values in (SCORES, RATINGS))
    copied = ds.evaluate(scores, ratings, unit=np.tile(np.arange(40), 9))
    assert_allclose(copied[["low", "high", "pearson_low"]], alone[["low", "high", "pearson_low"]])


def test_several_scores_are_compared_on_the_same_documents():
    found = ds.evaluate(pd.DataFrame({"noise": SCORES[::-1].to_numpy(), "mood": SCORES}), RATINGS, resamples=200)
    assert found.difference[1] == approx(found.spearman[1] - found.spearman[0]) and found.difference_low[1] > 0


def test_scores_bring_the_units_of_their_corpus(tmp_path):
    rng = np.random.default_rng(0)
    texts = [f"{' '.join(rng.choice(['bad', 'poor', 'fine', 'good'], 3))} {n}" for n in range(600)]
    corpus = ds.tokenize(pd.DataFrame({"text": texts, "x": np.repeat([f"s{n}" for n in range(60)], 10)}))
    scores = ds.score(ENCODER, corpus, MOOD).mood
    ratings = scores + rng.normal(size=600)
    speeches = ratings[corpus.documents.x.isin([f"s{n}" for n in range(0, 60, 5)]).to_numpy()]

    found = ds.evaluate(2 * scores, speeches, resamples=50)
    told = ds.evaluate(scores.rename_axis(None), speeches, unit=corpus.documents.x, resamples=50)
    assert found.attrs["unit"] == "x" and "units (x)" in ds.methods(found)
    assert_allclose(found[["low", "high"]], told[["low", "high"]])
    assert ds.evaluate(scores, ratings.sample(100, random_state=0), resamples=9).attrs["unit"] == "document"
    assert ds.evaluate(scores, ratings, unit="x", resamples=9).attrs["unit"] == "x"
    scores.to_frame().to_parquet(tmp_path / "scores.parquet")
    assert ds.evaluate(pd.read_parquet(tmp_path / "scores.parquet"), speeches, resamples=9).attrs["unit"] == "document"


def test_the_lines_of_three_rated_files_give_no_interval(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("\n".join(f"{word} {name}." for word in ("bad", "poor", "fine", "good")))
    scores = ds.score(ENCODER, ds.read(tmp_path), MOOD).mood
    with pytest.warns(UserWarning, match=r"3 units \(file\).*unit='document'"):
        assert ds.evaluate(scores, np.arange(12) % 4).low.isna().all()
