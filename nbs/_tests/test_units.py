"""Every test and interval takes the same unit from the data. The text is made up."""

import numpy as np
import pandas as pd
import pytest

import distsim as ds

WORDS = [f"w{number}" for number in range(12)]
SPEAKERS = 20
SPEECHES = 24  # by each


def debates(**columns):
    """Twenty speakers in two parties. `columns` add metadata from the numbers of the speaker and of the speech."""
    speaker, speech = np.divmod(np.arange(SPEAKERS * SPEECHES), SPEECHES)
    texts = [" ".join(words) for words in np.random.default_rng(0).choice(WORDS, (len(speaker), 15))]
    table = pd.DataFrame({"text": texts, "speaker": speaker, "party": np.where(speaker % 2, "Owl", "Elk")})
    return ds.tokenize(table.assign(**{name: make(speaker, speech) for name, make in columns.items()}))


SPACE = ds.build(debates(), dims=4)
VERBS = {
    "compare": lambda corpus, **unit: ds.compare(corpus, "party", resamples=5, **unit),
    "keywords": lambda corpus, **unit: ds.keywords(corpus, "party", **unit),
    "frequency": lambda corpus, **unit: ds.frequency(corpus, "w1", by="party", **unit),
    "rate_ratio": lambda corpus, **unit: ds.rate_ratio(corpus, "w1", "party", **unit),
    "regress": lambda corpus, **unit: ds.regress(SPACE, corpus, "w1", "party", resamples=9, baseline=0, **unit),
    "contrast": lambda corpus, **unit: ds.contrast(SPACE, corpus, "w1", "w2", "party", baseline=0, **unit),
    "change": lambda corpus, **unit: ds.change(SPACE, corpus, "w1", "party", **unit),
    "trend": lambda corpus, **unit: ds.trend(corpus, "w1", "w2", by="party", resamples=4, **unit),
    "interval": lambda corpus, **unit: ds.interval(corpus, lambda s: s.matrix.sum(), by="party", resamples=4, **unit),
}
LAYOUTS = {
    "speakers within parties": {},
    "a file for each sitting, in which all speak": {"file": lambda speaker, speech: [f"{n // 2}.txt" for n in speech]},
    "one speech across the aisle": {
        "party": lambda speaker, speech: np.where((speaker % 2 == 1) | (speaker + speech == 0), "Owl", "Elk")
    },
}
# In text this thin, some intervals are missing or have no width, which is not what these tests are about.
pytestmark = pytest.mark.filterwarnings("ignore:an interval in")


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_default_is_the_speaker(verb, layout):
    corpus = debates(**LAYOUTS[layout])
    table = VERBS[verb](corpus)
    pd.testing.assert_frame_equal(table, VERBS[verb](corpus, unit="speaker"))
    assert "unit was 'speaker'" in ds.methods(table)


@pytest.mark.parametrize("verb", VERBS)
def test_a_named_unit_is_obeyed_and_an_unknown_one_refused(verb):
    assert "unit was 'document' (480" in ds.methods(VERBS[verb](debates(), unit="document"))
    with pytest.raises(ValueError, match="nonesuch"):
        VERBS[verb](debates(), unit="nonesuch")


@pytest.mark.parametrize("verb", VERBS)
def test_no_verb_chooses_between_units_that_cross(verb):
    corpus = debates(sitting=lambda speaker, speech: speech % 8 * 2 + speaker % 2)
    choices = "cross.*unit='speaker' or unit='sitting'"
    if verb in ("frequency", "change", "trend", "interval"):  # whose estimates stand without a unit
        with pytest.warns(UserWarning, match=choices):
            table = VERBS[verb](corpus)
        assert table.filter(["p", "low", "high"]).isna().all(axis=None)
    else:
        with pytest.raises(ValueError, match=choices):
            VERBS[verb](corpus)


def test_methods_say_what_was_scored_and_what_was_left_out():
    corpus = debates(stratum=lambda speaker, speech: np.where(speaker < 16, 0, 1 + speaker % 2))
    of_documents = ds.methods(ds.contrast(SPACE, corpus, None, "w2", "party", unit="speaker"))
    assert "all its words" in of_documents and "each side" not in of_documents
    assert "uses of w1*" in ds.methods(ds.regress(SPACE, corpus, "w1*", "party", unit="speaker", resamples=9))
    with pytest.warns(UserWarning, match="dropped 2 of 3 strata"):
        compared = ds.compare(corpus, "party", strata="stratum", unit="speaker", resamples=5, seed=7)
    assert "20.0% of the text" in ds.methods(compared) and "seed 7" in ds.methods(compared)


def test_a_tiny_group_does_not_cost_the_others_their_text():
    corpus = debates(group=lambda speaker, speech: np.where(speaker + speech == 0, "tiny", speaker % 2))
    with pytest.warns(UserWarning, match="no estimate for 'tiny'"):
        table = ds.interval(corpus, lambda space: space.counts.n_tokens, by="group", unit="speaker", resamples=20)
    assert table.estimate.tolist() == [239 * 15, 239 * 15]
