from dataclasses import replace

import numpy as np
import pytest
from sklearn_crfsuite import CRF

from taskkit import Doc, TaskkitError
from taskkit.members.crf import Crf, CrfSettings
from taskkit.members.crf.crfsuite import attributes, run_crfsuite, weights_of
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.likelihood import maximise
from taskkit.text.bio import TAG_NAMES, tags_of

OWN = "U0:%x[0,word]\nU1:%x[-2,lower]/%x[1,case]\nU2:bias\n"


def assert_same(prediction, crf, sequences):
    tags = [tag for items in sequences for tag in crf.predict_single(items)]
    rows = [row for items in sequences for row in crf.predict_marginals_single(items)]
    assert [TAG_NAMES[tag] for tag in prediction.tags] == tags
    expected = np.array([[row[name] for name in TAG_NAMES] for row in rows])
    assert prediction.probabilities == pytest.approx(expected, abs=1e-4)


@pytest.fixture
def own_templates(training, save):
    return lambda text: replace(training, features=save("features/own.template", text).parent)


@pytest.mark.parametrize(
    ("template", "c1", "inputs"),
    [(None, 0, 0), (None, 0.3, 0), (OWN + "B\n", 0, 0), (OWN, 0, 0), (OWN + "B\n", 0, 2)],
    ids=["shipped", "sparse", "a user's", "no transitions", "real-valued inputs"],
)
def test_tags_and_marginals_equal_crfsuites_on_the_same_model(
    own_templates, tmp_path, template, c1, inputs
):
    training, settings = own_templates(template or ""), CrfSettings(c1=c1)
    table, templates = (
        training.table,
        training.templates(["own"] if template else settings.templates),
    )
    values = np.random.default_rng(0).normal(size=(len(table.batch), inputs)) if inputs else None
    examples = Examples.of(table, tags_of(table.batch), templates, False, values)
    crf = run_crfsuite(examples, c1, settings.c2, settings.iterations, tmp_path)
    ours = Crf(weights_of(crf, examples)).predict(table, values)
    assert_same(ours, crf, list(attributes(examples)))


@pytest.mark.parametrize("template", [OWN, OWN + "B\n"], ids=["no transitions", "transitions"])
@pytest.mark.parametrize("longest", [1, 9], ids=["no I", "every tag"])
def test_our_solver_finds_crfsuites_weights(own_templates, tmp_path, template, longest):
    training = own_templates(template)
    docs = [d for d in training.docs if all(len(s.text.split()) <= longest for s in d.spans)]
    table = replace(training, docs=docs).table
    examples = Examples.of(table, tags_of(table.batch), training.templates(["own"]), True)
    ours = maximise(examples, 0.5, 500)
    theirs = weights_of(run_crfsuite(examples, 0, 0.5, 500, tmp_path), examples)
    assert np.array_equal(ours.features, theirs.features)
    assert ours.weights == pytest.approx(theirs.weights, abs=5e-3)
    assert ours.transitions == pytest.approx(theirs.transitions, abs=5e-3)


def test_new_text_is_tagged_as_by_crfsuite_with_features_written_out(own_templates, table_of):
    def features(words):
        padded = ["_B-1", *words]
        return [[f"w={word}", f"pair={padded[t]}/{word}", "bias"] for t, word in enumerate(words)]

    training = own_templates("U0:%x[0,word]\nU1:%x[-1,word]/%x[0,word]\nU2:bias\nB\n")
    batch = training.table.batch
    labels = [[TAG_NAMES[tag] for tag in tags_of(batch)[share]] for share in batch.slices()]
    reference = CRF(c1=0, c2=0.1, max_iterations=80, all_possible_transitions=True)
    reference.fit(list(map(features, batch.sentences())), labels)

    table = table_of("Zorvath Springs in Perth", "Darwin", "to New South Maria")
    ours = Crf.fit(training, CrfSettings(("own",), c2=0.1, name_dropout=False)).predict(table)
    assert_same(ours, reference, list(map(features, table.batch.sentences())))


def test_name_dropout_makes_the_crf_surer_of_a_name_that_it_never_saw(training, table_of):
    def chance(name_dropout):
        crf = Crf.fit(training, CrfSettings(("words",), name_dropout=name_dropout))
        return crf.predict(table_of("Smoke in Zorvath")).in_location[-1]

    assert chance(True) > max(chance(False), 0.5)


def test_a_tag_that_training_lacks_is_never_predicted(training, table_of):
    docs = [doc for doc in training.docs if all(" " not in span.text for span in doc.spans)]
    crf = Crf.fit(replace(training, docs=docs), CrfSettings())
    assert crf.predict(table_of("in Alice Springs")).probabilities[:, 2].tolist() == [0, 0, 0]


@pytest.mark.parametrize("texts", [[], [""], ["no place here"]])
def test_data_with_no_location_is_refused_before_crfsuite_sees_it(training, texts):
    docs = [Doc("1", text, labelled=True) for text in texts]
    with pytest.raises(TaskkitError, match="no location to learn from"):
        Crf.fit(replace(training, docs=docs), CrfSettings())


def test_a_real_input_that_is_always_negative_is_still_learnt_from(training):
    tags = tags_of(training.table.batch)
    inputs = np.where(tags > 0, -1.0, -5.0)[:, None]
    crf = Crf.fit(training, CrfSettings(("stack",), c2=0.01, name_dropout=False), inputs)
    assert np.array_equal(crf.predict(training.table, inputs).tags > 0, tags > 0)
