"""The baseline of other words in contrast and regress. The text is made up."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import distsim as ds
from distsim._evidence import baseline
from distsim._uses.encoder import UseEncoder

WORDS = [f"w{number}" for number in range(40)]


def debates():
    """The Owls say more of 'sun' beside any word, and the Elks of 'moon'. Only beside 'tax' do the Owls say 'rich'."""
    rng = np.random.default_rng(0)
    rows = []
    for number in range(2400):
        is_owl = number % 12 >= 6
        word = rng.choice(["tax", *WORDS])
        sky = "sun" if rng.random() < (0.8 if is_owl else 0.2) else "moon"
        money = "rich" if rng.random() < (0.5 if word != "tax" else 0.05 + 0.9 * is_owl) else "poor"
        text = f"{sky} {word} {money} n{number}"
        rows.append((text, number % 12, "Owl" if is_owl else "Elk", 1900 + number // 40))
    return ds.tokenize(pd.DataFrame(rows, columns=["text", "speaker", "party", "year"]))


CORPUS = debates()
SPACE = ds.Space.from_matrix(np.eye(4), ["sun", "moon", "rich", "poor"])
FEATURES = {"sky": ("moon", "sun"), "money": ("poor", "rich")}


class Counting(UseEncoder):
    """An encoder whose row has the words on both sides of a use, and which counts its work."""

    is_slow = needs_text = False

    def __init__(self, is_slow=False):
        self.is_slow = is_slow
        self.sizes = []
        self.documents = []

    def encode(self, uses):
        words = uses.corpus.vocabulary.words[uses.corpus.ids]
        of_use = words[uses.starts] if uses.is_mixed else np.zeros(len(uses))
        for word in set(of_use):
            self.sizes.append((of_use == word).sum())
            self.documents.append(uses.documents[of_use == word])
        sides = [words[uses.starts - 1], words[np.minimum(uses.ends, len(words) - 1)]]
        return sum((side[:, None] == SPACE.words.to_numpy()) * 1.0 for side in sides)

    def encode_documents(self, corpus):
        return np.random.default_rng(0).normal(size=(len(corpus), 4))

    def word_vectors(self, words, corpus):
        return np.eye(4)[SPACE.words.get_indexer(words)]

    def words_along(self, direction, uses, k):
        return []

    def described(self, of_documents=False):
        return ""


def contrast(term, formula="party", encoder=None, corpus=CORPUS, **options):
    return ds.contrast(encoder or Counting(), corpus, term, FEATURES, formula, unit="speaker", **options)


def test_what_every_word_does_is_not_specific():
    sky, money = contrast("tax", baseline=39).itertuples()
    assert sky.p < 0.01 and sky.typical == approx(0.6, abs=0.05) and sky.p_specific > 0.1
    assert money.p < 0.01 and money.typical == approx(0, abs=0.05) and money.p_specific == 1 / 40


@pytest.mark.parametrize("formula", ["party + year", "year + C(speaker)", "party + C(year // 20)"])
@pytest.mark.parametrize("dims", [None, 4])
def test_listed_words_get_the_estimates_of_their_own_calls(formula, dims):
    space = ds.build(CORPUS, dims=dims)
    others = np.array([contrast(word, formula, space, baseline=0).estimate for word in WORDS[:4]])
    found = contrast("w9", formula, space, baseline=[*WORDS[:4], "w9"])
    typical = np.median(others, axis=0)
    assert_allclose(found.typical, typical, atol=1e-9)
    assert_allclose(found.p_specific, (1 + (abs(others - typical) >= abs(found.estimate.values - typical)).sum(0)) / 5)
    assert found.attrs["baseline"] == WORDS[:4] and "4 other words that we chose" in found.attrs["method"]


@pytest.mark.parametrize("dims", [None, 4])
def test_words_encoded_together_get_the_estimates_of_their_own_calls(dims, monkeypatch):
    monkeypatch.setattr(baseline, "BATCH_USES", 12_000)
    # Each word comes twice in a text, so that it is its own context. The term has more uses, so none is thinned.
    corpus = ds.tokenize(CORPUS.documents.assign(text=CORPUS.texts + " tax " + CORPUS.texts + " tax w1"))
    space = ds.build(corpus, dims=dims)
    lines = ds.concordance(corpus, ["tax", "sun", "moon", "rich", "poor", "w1"])
    found = contrast(lines, "party", space, corpus, baseline=5)
    alone = [contrast(word, "party", space, corpus, baseline=0).estimate for word in found.attrs["baseline"]]
    assert len(alone) == 5
    assert_allclose(found.typical, np.median(alone, axis=0), atol=1e-6)


def test_regress_ranks_the_size():
    def regress(word, others):
        return ds.regress(Counting(), CORPUS, word, "party + year", unit="speaker", baseline=others, resamples=9)

    sizes = np.array([regress(word, 0)["size"] for word in WORDS[:6]])
    for word in ["tax", "w7", "w8"]:
        found = regress(word, WORDS[:6])
        assert_allclose(found.typical, np.median(sizes, axis=0))
        assert_allclose(found.p_specific, (1 + (sizes >= found["size"].values).sum(axis=0)) / 7)
    assert list(regress("tax", 0)) == ["covariate", "size", "p", "toward", "away", "uses", "units"]


def test_other_words_are_on_the_terms_scale():
    lines = ds.concordance(CORPUS, "tax")
    by_year, scaled = (contrast("tax", formula, baseline=WORDS[:5]) for formula in ["year", "scale(year)"])
    assert_allclose(scaled.typical, by_year.typical * lines.year.std())


def test_a_word_that_one_side_never_says_is_left_out():
    is_elks = CORPUS.texts.str.contains(" w0 ") & (CORPUS.documents.party == "Elk")
    found = contrast("tax", corpus=CORPUS[~is_elks], baseline=WORDS[:3])
    assert found.attrs["baseline"] == ["w1", "w2"] and found.p_specific[1] == 1 / 3


def test_the_words_are_the_nearest_in_frequency_and_none_is_the_terms():
    frequencies = CORPUS.frequencies
    found = contrast(["w1", "w2"], baseline=10).attrs["baseline"]
    assert sorted(frequencies[found]) == sorted(frequencies[WORDS + ["tax"]].drop(["w1", "w2"]).nlargest(10))


def test_no_word_has_more_uses_than_the_term_and_the_budget_holds():
    encoder = Counting()
    contrast("w0", encoder=encoder, baseline=40)
    assert max(encoder.sizes) == encoder.sizes[0] == CORPUS.frequencies["w0"]

    slow = Counting(is_slow=True)
    with pytest.warns(UserWarning, match="p_specific has little power"):
        found = contrast(WORDS[:10], encoder=slow)
    assert slow.sizes[0] < sum(slow.sizes[1:]) * 2 and sum(slow.sizes) <= 2.5 * slow.sizes[0]
    assert "at most 10 evenly spaced uses" in found.attrs["method"]


@pytest.mark.filterwarnings("ignore:.*(few units|little power)")
def test_other_words_are_spread_as_the_term_is(monkeypatch):
    monkeypatch.setattr(baseline, "QUICK_USES", 600)
    about = CORPUS.documents
    lines = ds.concordance(CORPUS, "tax")
    lines = lines[(lines.year >= 1915) & ((lines.party == "Owl") | (lines.speaker < 2))]
    encoder = Counting()
    contrast(lines, "party + year", encoder, baseline=30)

    n_elks = (lines.party == "Elk").sum()
    for documents in encoder.documents[1:]:
        assert len(documents) <= 20 and about.year[documents].min() >= 1915 and np.ptp(about.year[documents]) > 20
        assert (about.party[documents] == "Elk").sum() <= max(2, 20 * n_elks / len(lines))


@pytest.mark.parametrize(
    ("given", "error"),
    [(-1, ValueError), (10**6, ValueError), (True, TypeError), (2.5, TypeError), ([], ValueError), (["nix"], KeyError)],
)
def test_a_bad_baseline_is_refused(given, error):
    with pytest.raises(error):
        contrast("tax", baseline=given)


def test_whole_documents_have_no_baseline():
    assert "typical" not in contrast(None)
    with pytest.raises(ValueError, match="needs a term"):
        contrast(None, baseline=WORDS)
