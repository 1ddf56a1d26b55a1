import inspect
import json
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, zipf_documents
from pytest import approx
from typer.main import get_command

import distsim as ds
from distsim._cli import app, shared_flags
from distsim._engine.threads import thread_count
from distsim._model import recipe

TEXT = "the cat ran\nthe dog ran\nthe car\n"
COMMAND = [sys.executable, "-c", "from distsim._cli import main; main()"]


def rows(run, line, stdin=""):
    status, out, err = run(line + " --format json", stdin)
    assert (status, err) == (0, [])
    return json.loads(out)


def test_questions_to_a_space(run, write):
    raw = "--score count --decay flat --window 2"
    assert rows(run, f"neighbors my.txt Cat -k 1 {raw}") == [{"word": "cat", "neighbor": "dog", "score": approx(1)}]
    assert rows(run, f"similarity - cat car {raw}", TEXT) == [
        {"word": "cat", "other": "car", "score": approx(0.5**0.5)}
    ]
    assert rows(run, f"collocates my.txt ran -k 1 {raw}") == [{"word": "ran", "context": "the", "score": 2, "count": 2}]
    assert [row["contribution"] for row in rows(run, f"explain my.txt cat dog {raw}")] == approx([0.5, 0.5])
    assert (
        rows(run, "concordance - elk --stdin-format csv", "n,text\n7,An Elk!")[0].items()
        >= {"word": "Elk", "n": 7}.items()
    )
    write("pairs.txt", "cat dog 9\ncat car 2\ncat yak 1")
    assert rows(run, f"evaluate my.txt pairs.txt {raw}")[0].items() >= {"covered": 2, "spearman": 1}.items()
    assert run("neighbors my.txt cat")[1].splitlines()[1].split()[:2] == ["cat", "dog"]
    assert run("--version")[1] == f"distsim {ds.__version__}\n"


def test_sotu_is_the_data_set_unless_it_is_a_path(run, write):
    write("sotu", TEXT)
    assert rows(run, "info ./sotu")[0]["tokens"] == 8
    assert "liberty" in [row["neighbor"] for row in rows(run, "neighbors sotu freedom -k 3")]


def test_build_info_export(run, tmp_path):
    for line in ("my.txt -o corpus --stage corpus", "corpus -o counts --stage counts", "counts -o model --dims 2"):
        assert run(f"build {line}")[0] == 0
    assert [rows(run, f"info {name}")[0]["kind"] for name in ("corpus", "counts", "model")] == [
        "Corpus",
        "Counts",
        "Space",
    ]
    assert run("export model -o a.bin")[0] == 0 and rows(run, "neighbors a.bin cat")[0]["neighbor"] == "dog"
    assert run("build my.txt -o streamed --shard-size 5 --window 0,2 --stop-words car")[0] == 0
    assert_same_space(ds.load("streamed"), ds.build(ds.tokenize(TEXT), window=(0, 2), stop_words=["car"]))
    assert "already counted" in run("neighbors model cat --window 3")[2][0]


def test_the_same_flags_give_the_same_space_from_any_stage(run, write):
    write("long.txt", "\n".join(" ".join(tokens) for tokens in zipf_documents(0, 4000)))  # past the first size
    corpus = ds.read("long.txt")
    saved = {"sparse": ds.build(corpus), "dense": ds.build(corpus, dims=4), "counts": ds.build(corpus).counts}
    for name, thing in saved.items():
        ds.save(thing, name)
    for line, options in [
        *[(f"{source} --dims 3", {"dims": 3}) for source in ("long.txt", *saved)],
        ("dense --score ppmi", {"score": "ppmi", "dims": 4}),
        ("dense --score simple-ll --seed 1", {"score": "simple-ll", "dims": 4, "seed": 1}),
        ("sparse --score ppmi --dims 3", {"score": "ppmi", "dims": 3}),
        ("sparse --seed 0", {}),
    ]:
        assert run(f"build {line} -o out")[0] == 0
        assert_same_space(ds.load("out"), ds.build(corpus, **options))
    ds.save(ds.build(corpus, shift=1.5), "chosen")
    assert run("build chosen --dims 3 -o out")[0] == 0 and ds.load("out").settings["shift"] == 1.5


def test_a_flag_at_its_default_changes_nothing(run):
    run("build my.txt -o counts --stage counts")
    for flag in ("", "--seed 0", "--smoothing 1"):
        assert rows(run, f"similarity counts cat car {flag}")[0]["score"] == approx(0.5**0.5)
    assert "leave it out" in run("similarity counts cat car --seed 4")[2][0]


def test_concordance_gives_the_lines_behind_a_count(run, write):
    write("far.txt", "owl a b c elk\nowl x x x x x x elk")
    run("build far.txt -o model --stop-words x")
    for flags, offsets in [
        ("", [4]),
        ("--window 2", []),
        ("--space far.txt", [4]),
        ("--space far.txt --stop-words x --window 2", [7]),
        ("--space model", [4, 7]),
    ]:
        assert [row["offset"] for row in rows(run, f"concordance far.txt owl --near elk {flags}")] == offsets
    assert "without --space" in run("concordance far.txt owl --min-count 2")[2][0]


def test_analogies_and_duplicates(run, write):
    write("royals.txt", "man he\nwoman she\nking he\nking crown\nqueen she\nqueen crown\nman he")
    write("questions.txt", "man woman king queen\nman woman king crown\nman woman uncle aunt")
    total = rows(run, "evaluate royals.txt questions.txt --analogies --score count")[-1]
    assert (total["questions"], total["covered"], total["correct"]) == (3, 2, 1)
    assert [rows(run, f"info royals.txt {flag}")[0]["tokens"] for flag in ("", "--drop-duplicates")] == [14, 12]


def test_scheduler_does_the_counting(run):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert run(f"build my.txt -o counts --stage counts --scheduler {cluster.scheduler_address}")[0] == 0
        assert cluster.scheduler.n_tasks > 0
    assert ds.load("counts")["the"].to_dict() == {"the": 0, "ran": 2, "car": 1, "cat": 1, "dog": 1}


def test_resampling_commands(run):
    texts = [" ".join(tokens) for tokens in zipf_documents(0, 300, 10)]
    pd.DataFrame({"text": texts, "n": range(300), "side": list("xyz") * 100}).to_csv("a.csv", index=False)
    expected = ds.stability(ds.read("a.csv"), "w1", k=3, resamples=9, seed=4)
    assert [row["stability"] for row in rows(run, "stability a.csv w1 -k 3 --resamples 9 --seed 4")] == approx(
        list(expected.stability)
    )
    assert (
        rows(run, "compare a.csv --by n --at 100 --resamples 9")[0].items()
        >= {"units_a": 200, "group_b": "n < 100"}.items()
    )
    assert "a: x; b: z; unit: document (100 and 100)" in run("compare a.csv --by side --groups x,z --resamples 9")[1]
    assert "a: x; b: y; c: z; unit: document (100 and 100 and 100)" in run("compare a.csv --by side --resamples 9")[1]
    assert "--at" in run("compare a.csv --by n")[2][0]
    assert "--groups" in run("keywords a.csv --by side")[2][0]


def test_terms_and_concepts(run, write):
    write("concepts.csv", "Term;Concept\nca*;thing\ndog ran;thing")
    assert rows(run, "find my.txt c?t d*") == [{"word": "cat", "count": 1}, {"word": "dog", "count": 1}]
    assert [row["word"] for row in rows(run, "concordance my.txt ca[rt] --regex --also d.g")] == ["cat", "dog", "car"]
    assert [row["word"] for row in rows(run, "concordance my.txt thing --merge concepts.csv")] == [
        "cat",
        "dog ran",
        "car",
    ]
    write("stop.txt", "# pets\ncat, dog\nthe | article")
    assert run("build my.txt --stop-words stop.txt --stage counts -o out")[0] == 0 and list(ds.load("out").words) == [
        "ran",
        "car",
    ]
    assert rows(run, "phrases - --min-count 2", "hot tea\nhot tea") == [{"phrase": "hot tea", "count": 2, "score": 1}]
    assert rows(run, "find - eau --language fr --clean html", "l'eau<br>d'eau") == [{"word": "eau", "count": 2}]


def test_commands_print_what_their_verbs_return(run):
    frame = pd.DataFrame({"text": [" ".join(tokens) for tokens in zipf_documents(0, 200, 10)], "n": range(200)})
    frame.assign(side=frame.n % 2, era=frame.n // 100).to_csv("a.csv", index=False)
    corpus = ds.read("a.csv")
    space, few = ds.build(corpus, dims=4), {"words": "w1", "resamples": 5, "pool": False}
    for line, expected in {
        "sketch a.csv w1 w2": ds.sketch(ds.count(corpus, relation="position"), "w1", "w2"),
        "neighbors a.csv w1 --evidence --dims 4": ds.neighbors(space, "w1", evidence=True),
        "senses a.csv w5 -n 2 --dims 4": ds.senses(space, corpus, "w5", n=2),
        "axis a.csv --low w1,w2 --high w3 --dims 4": ds.axis(space, ["w1", "w2"], "w3"),
        "weat a.csv w1,w2 w3,w4 w5 w6 --dims 4": ds.weat(space, ["w1", "w2"], ["w3", "w4"], "w5", "w6").to_frame().T,
        "embed a.csv w1 --by era --dims 4": ds.embed(space, corpus, "w1", by="era").reset_index().rename(columns=str),
        "trend a.csv w1 w2 --by n --every 100 --resamples 3": ds.trend(
            corpus, "w1", "w2", by="n", every=100, resamples=3
        ),
        "compare a.csv --by side --strata era --words w1 --resamples 5 --no-pool": ds.compare(
            corpus, "side", strata="era", **few
        ),
    }.items():
        pd.testing.assert_frame_equal(pd.DataFrame(rows(run, line)), expected, check_dtype=False, check_names=False)
    assert run("methods a.csv --dims 4")[1].strip() == ds.methods(space)


def test_each_option_of_read_and_build_has_its_flag():
    assert set(shared_flags.COUNTING) == set(recipe.COUNTING) and set(shared_flags.BUILDING) == set(recipe.OPTIONS)
    flags = {name.removeprefix("input_") for name in shared_flags.READING}
    assert flags == set(inspect.signature(ds.read).parameters) - {"paths", "threads"}


def test_a_command_has_its_verbs_defaults():
    commands = get_command(app).commands
    differing = set()
    for name in set(commands) & set(ds.__all__):
        of_verb = inspect.signature(getattr(ds, name)).parameters
        for flag in commands[name].params:
            if (
                flag.name in of_verb
                and flag.default is not None
                and str(flag.default) != str(of_verb[flag.name].default)
            ):
                differing.add(f"{name} {flag.name}")
    assert not differing and len(commands) > 20


def test_threads_last_for_one_command(run, monkeypatch):
    seen = []
    monkeypatch.setattr(ds, "methods", lambda space: seen.append(thread_count(None)))
    environment = dict(os.environ)
    before = thread_count(None)
    assert run("methods my.txt --threads 37")[0] == 0
    assert seen == [37] and thread_count(None) == before and dict(os.environ) == environment


VERTICAL = '<doc year="1950">\n<s>\nOld\tADJ\told\nowls\tNOUN\towl\nnest\tVERB\tnest\n</s>\n</doc>\n'


def test_the_command_line_reads_what_read_does(run, write):
    write("texts/1950_Green.txt", "owl"), write("about.csv", "name,era\n1950_Green,old"), write("a.dat", VERTICAL)
    [line] = rows(run, "concordance texts owl --names {year}_{party} --metadata about.csv --key name")
    assert line.items() >= {"year": 1950, "party": "Green", "era": "old"}.items()
    found = [{"word": "owl", "count": 1}]
    assert rows(run, "find a.dat owl --input-format vertical --columns word,upos,lemma --using lemma") == found
    assert rows(run, "find - owl --stdin-format vert --columns word,upos,lemma --using lemma", VERTICAL) == found
    play = '<TEI><text><sp who="#ash"><speaker>Ash</speaker><l>An owl</l><l>an elk</l></sp></text></TEI>'
    assert (
        rows(run, "info - --stdin-format xml --split speech", play)[0].items() >= {"documents": 1, "tokens": 4}.items()
    )
    write("glove.txt", "owl 1 0\nelk 1 1")
    assert rows(run, "similarity glove.txt owl elk --input-format word2vec")[0]["score"] == approx(0.5**0.5)


def test_a_term_in_brackets_is_a_query(run, write):
    write("a.vert", VERTICAL), write("said.txt", "so [laughter] well"), write("a.yml", "kind: '[upos=\"ADJ\"] []'")
    source = "a.vert --columns word,upos,lemma"
    assert rows(run, f"""concordance {source} '[upos="ADJ"] [lemma="owl"]' """)[0]["word"] == "Old owls"
    assert rows(run, f"concordance {source} kind --merge a.yml")[0]["word"] == "Old owls"
    assert rows(run, "find said.txt [laughter] --tokenizer whitespace") == [{"word": "[laughter]", "count": 1}]
    assert rows(run, "concordance my.txt [bc]at --regex")[0]["word"] == "cat"
    status, _, [error] = run("""find my.txt '[word="cat"' """)
    assert status == 1 and "]" in error


def test_a_dictionary_with_shared_words(run, write):
    write("a.dic", "%\n1\tpet\n2\tc\n%\ncat\t1\t2\ndog\t1\ncar\t2")
    assert "--shared" in run("find my.txt pet --merge a.dic")[2][0]
    assert rows(run, "find my.txt pet c --merge a.dic --shared first") == [
        {"word": "pet", "count": 2},
        {"word": "c", "count": 1},
    ]
    counted = rows(run, "frequency my.txt --dictionary a.dic --per 8 --unit document")
    assert [(row["term"], row["rate"]) for row in counted] == [("pet", 2), ("c", 2)]


def test_a_model_stands_in_for_the_space(run, monkeypatch):
    made = []
    monkeypatch.setitem(sys.modules, "distsim.transformer", SimpleNamespace(Encoder=lambda *a, **k: (a, k)))
    monkeypatch.setattr(ds, "encoder", lambda model, **_: model)
    monkeypatch.setattr(ds, "regress", lambda encoder, *_, **__: made.append(encoder) or pd.DataFrame())
    assert run("regress my.txt cat --formula file --model some/name --layer -2 --seed 3")[0] == 0
    assert made == [(("some/name",), {"layer": -2})]


def test_a_file_without_evidence(run):
    assert run("build my.txt -o small --dims 2 --no-evidence")[0] == 0
    assert run("neighbors small cat")[0] == 0
    status, _, [error] = run("explain small cat dog")
    assert status == 1 and "evidence" in error


def cosine_of_two(space):
    return pd.Series({"w1, w2": ds.similarity(space, "w1", "w2")})


def place_on_axis(space):
    return pd.Series({"w1": ds.axis(space, "w2", "w3", ["w1"]).score[0]})


STUDIES = {
    "analogy w1 w2 w3 -k 2 --dims 4": lambda c, s: ds.analogy(s, "w1", "w2", "w3", k=2),
    "pairwise w1 w2 --others w3 --dims 4": lambda c, s: ds.pairwise(s, ["w1", "w2"], ["w3"]).reset_index(names="word"),
    "embed w1 --by era --map map.txt --reach 2 --dims 4": lambda c, s: (
        ds.embed(s, c, "w1", by="era", transform=np.tri(4), window=2).reset_index().rename(columns=str)
    ),
    "frequency w1 'w2*' --by n --every 100": lambda c, s: ds.frequency(c, ["w1", "w2*"], by="n", every=100),
    "frequency w1 --by era,side": lambda c, s: ds.frequency(c, ["w1"], by=["era", "side"]),
    "keywords --by third --groups 0,2": lambda c, s: ds.keywords(c[c.documents.third != 1], "third"),
    "rate-ratio w1 'w2*' --formula 'side + n'": lambda c, s: ds.rate_ratio(c, ["w1", "w2*"], "side + n"),
    "regress w1 --formula 'side + n' --resamples 9 --baseline w2,w3 --dims 4": lambda c, s: ds.regress(
        s, c, "w1", "side + n", resamples=9, baseline=["w2", "w3"]
    ),
    "contrast w1 --formula side --features w4 --low w2 --high w3 --dims 4": lambda c, s: ds.contrast(
        s, c, "w1", {"w4": "w4", "w2 to w3": (["w2"], ["w3"])}, "side"
    ),
    "score --low w2 --high w3 --negators w1 --dims 4": lambda c, s: ds.score(
        s, c, {"w2 to w3": ("w2", "w3")}, negators=["w1"]
    ).reset_index(),
    "score --features w2 --ratings n --dims 4": lambda c, s: ds.evaluate(ds.score(s, c, "w2"), c.documents.n),
    "change w1 --by era --dims 4 --reach 1": lambda c, s: ds.change(ds.encoder(s, window=1), c, "w1", "era"),
    "change w1 w2 --by era --dims 4 --measure means --max-uses 20": lambda c, s: ds.change(
        s, c, ["w1", "w2"], "era", measure="means", max_uses=20
    ),
    "interval w1 w2 --by era --resamples 4": lambda c, s: ds.interval(c, cosine_of_two, by="era", resamples=4),
    "interval w1 --low w2 --high w3 --resamples 4": lambda c, s: ds.interval(c, place_on_axis, resamples=4),
    "trend w1 w2 --by era --split side --equal-size": lambda c, s: ds.trend(
        c, "w1", "w2", by="era", split="side", equal_size=True
    ),
    "compare --by third --resamples 9": lambda c, s: ds.compare(c, "third", resamples=9),
    "compare --by era,side --resamples 9": lambda c, s: ds.compare(c, ["era", "side"], resamples=9),
    "compare --by side --unit pair --resamples 9": lambda c, s: ds.compare(c, "side", unit="pair", resamples=9),
}


@pytest.mark.filterwarnings("ignore::UserWarning")  # of small groups
@pytest.mark.parametrize("line", STUDIES)
def test_studies_from_the_command_line(run, line):
    frame = pd.DataFrame({"text": [" ".join(tokens) for tokens in zipf_documents(0, 200, 10)], "n": range(200)})
    frame.assign(side=frame.n % 2, third=frame.n % 3, era=frame.n // 100, pair=frame.n // 2).to_csv(
        "a.csv", index=False
    )
    np.savetxt("map.txt", np.tri(4))
    corpus = ds.read("a.csv")
    expected = STUDIES[line](corpus, ds.build(corpus, dims=4))
    line = line.replace(" ", " a.csv ", 1)
    assert rows(run, line) == json.loads(expected.to_json(orient="records", double_precision=15))
    if "method" in expected.attrs:
        assert expected.attrs["method"] in run(f"{line} --methods")[1]
        _, out, err = run(f"{line} --methods --format csv")
        assert len(out.splitlines()) == len(expected) + 1 and expected.attrs["method"] in "\n".join(err)


def test_formulas_stay_text_in_csv(run):
    assert (
        run("neighbors - =a --tokenizer whitespace --format csv", "=a x\n@b x")[1]
        .splitlines()[1]
        .startswith("'=a,'@b,")
    )


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("neighbors my.txt catt", "did you mean 'cat'"),
        ("neighbors my.txt cat --min-count 2", "lower --min-count"),
        ("neighbors missing.txt cat", "check the path"),
        ("neighbors - cat", "empty"),
        ("neighbors my.txt cat --stop-words ,", "is empty"),
        ("neighbors my.txt cat --window 0", "from 1 to"),
        ("neighbors my.txt cat --window wide", "document"),
        ("neighbors my.txt cat --measure angle", "one of cosine"),
        ("neighbors my.txt cat --encoding klingon", "--encoding"),
        ("neighbors my.txt cat -k 0", "--help"),
        ("neighbors my.txt cat --format xml", "--help"),
        ("neighbors my.txt", "--help"),
        ("neighbours my.txt cat", "--help"),
        ("similarity my.txt cat", "two words"),
        ("neighbors my.txt cat --shared first", "without --merge"),
        ("neighbors my.txt cat --input-format sheet", "one of text, csv"),
        ("senses my.txt cat --layer 2", "without --model"),
        ("senses my.txt cat --model folder --dims 2", "--dims has no effect with --model"),
        ("embed my.txt --reach 2 --dims 2", "--reach has no effect without a term"),
        ("embed my.txt cat --map my.txt", "a row of numbers"),
        ("contrast my.txt cat --formula file", "needs --features"),
        ("interval my.txt cat --low dog", "both --low and --high"),
        ("frequency my.txt", "either terms or --dictionary"),
        ("export my.txt -o a.xyz", "or pass --format"),
        ("build my.txt -o my.txt", "would be lost"),
        ("build my.txt -o no/folder", "create it"),
    ],
)
def test_errors_are_one_line_with_the_fix(run, line, fix):
    status, out, [error] = run(line)
    assert status and not out and fix in error


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("threads", ["1", "2"])  # with one, the signal arrives inside a kernel
def test_progress_in_a_terminal_and_ctrl_c(write, tmp_path, threads):
    path = write("long.txt", " ".join(f"w{i % 3000}" for i in range(3_000_000)))
    ours, theirs = os.openpty()
    environment = os.environ | {"DISTSIM_PROGRESS": "1", "TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    arguments = ["build", path, "-o", tmp_path / "model", "--window", "1000", "--threads", threads]
    # Run as a background job, the tests would pass on an order to ignore Ctrl-C, which no terminal gives.
    heed_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [*COMMAND[:-1], f"{heed_ctrl_c}; {COMMAND[-1]}", *arguments]
    with subprocess.Popen(command, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while b"counting" not in shown:
            shown += os.read(ours, 1000)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=120) == 130
        finally:
            process.kill()  # one that did not stop would fill the terminal and wait for ever
    assert list(tmp_path.iterdir()) == [path]


VECTORS = "5 2\nowl 1 0\nowls 0 1\nelk 1 2\nbat 3 1\nowlet 2 -1\n"
USES = "side,text\na,owl x elk\na,owls x bat\na,elk x elk owlish\nb,bat x bat\nb,owl x owls\nb,elk x bat\n"


@pytest.mark.filterwarnings("always")
def test_a_concept_in_contrast_is_the_words_that_its_terms_match(run, write):
    write("words.vec", VECTORS)
    write("uses.csv", USES)
    write("patterns.yml", "bird: [owl*, Owl]\nflier: [owlet, '[word=\"b.t\"]', yak]\nfish: [cod*]\n")
    write("words.yml", "bird: [owl, owls]\nflier: [owlet, bat]\n")
    command = "contrast uses.csv x --formula side --space words.vec --format json --dictionary"
    status, out, err = run(f"{command} patterns.yml")
    assert status == 0, err
    assert json.loads(out) == json.loads(run(f"{command} words.yml")[1])
    assert all(name in " ".join(err) for name in ("'owlish'", "'yak'", "'cod*'", "'fish'"))

    write("none.yml", "fish: [cod*]\n")
    status, _, err = run(f"{command} none.yml")
    assert status == 1 and "no concept" in err[-1]


@pytest.mark.filterwarnings("ignore:this corpus is too small to fit a good map")
@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("--encoding latin-1", "owl elk bat é\nowls elk owl\nbat owls".encode("latin-1")),
        ("--clean html", "owl <span class=owl>elk</span> bat é\nowls elk owl\nbat owls"),
        ("--merge elk.yml", "owl moose bat é\nowls elk owl\nbat owls"),
    ],
)
def test_the_text_to_fit_on_is_read_as_the_source_is(run, write, flags, text):
    write("words.vec", VECTORS)
    write("uses.csv", USES)
    write("elk.yml", "elk: ['[word=\"elk|moose\"]']\n")
    write("plain.txt", "owl elk bat é\nowls elk owl\nbat owls")
    write("large.txt", text)
    ds.save(ds.read("plain.txt"), "plain.distsim")
    command = "embed uses.csv x --text text --language en --space words.vec --fit-on"
    expected = run(f"{command} plain.txt")[:2]
    assert expected[0] == 0
    assert run(f"{command} large.txt {flags}")[:2] == expected
    assert run(f"{command} plain.distsim")[:2] == expected


def test_documents_without_a_label_can_be_left_out(run, write):
    write("play.csv", "sex,text\nf,love love\n,love\nm,love war\nf,war\nm,war\n")
    status, _, err = run("frequency play.csv love --by sex")
    assert status == 1 and err[0].endswith("leave them out with --drop-missing sex")
    table = rows(run, "frequency play.csv love --by sex --drop-missing Sex")
    assert [(row["group"], row["count"], row["tokens"]) for row in table] == [("f", 2, 3), ("m", 1, 3)]
    assert "there are: " in run("frequency play.csv love --drop-missing age")[2][0]


def test_an_acronym_is_not_its_word(run, write):
    write("us.txt", "Give us time. The US agreed.")
    assert [row["word"] for row in rows(run, "concordance us.txt US")] == ["US"]
