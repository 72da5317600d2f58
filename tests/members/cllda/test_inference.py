import numpy as np
import pytest

from taskkit.members.cllda.inference import Evidence, Priors, choose_priors, classes_of
from taskkit.members.cllda.topics import Counts, Topics


def on_two_types(first, second, rows=1):
    return np.tile([first, second, *[0.0] * 17], (rows, 1))


def test_the_posterior_is_theta_times_the_likelihood():
    logs = on_two_types(np.log(0.1), np.log(0.3))
    evidence = Evidence(on_two_types(0.5, 0.5), on_two_types(6, 0), on_two_types(0, 4), logs)
    # Shared θ is (6 + 1, 0 + 1) / 8, and the community's is (0 + 7, 4 + 1) / 12.
    posterior = Priors(alpha=2, kappa=8, leak=0, power=1).posterior(evidence)
    assert posterior == pytest.approx(on_two_types(0.7 / 2.2, 1.5 / 2.2))


def test_a_community_backs_off_to_the_shared_words():
    # Of one type: the unknown community says `x` 7 times, and the campus says `y` once.
    words = Counts(["x", "y"], np.array([0, 3]), np.array([[7.0], [1.0]]))
    topics = Topics(["", "campus"], words, words, eta=1, backoff=4)
    beta = topics.word_probabilities(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    assert beta.ravel() == pytest.approx([0.8, 0.2, 3.2 / 5, 1.8 / 5])


def test_in_the_papers_method_a_community_has_only_its_own_words():
    words = Counts(["x", "y"], np.array([0, 3]), np.array([[7.0], [1.0]]))
    topics = Topics(["", "campus"], words, words, eta=1, backoff=0)
    beta = topics.word_probabilities(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    assert beta.ravel() == pytest.approx([0.8, 0.2, 1 / 3, 2 / 3])


def test_chosen_priors_follow_the_labels_unless_they_are_few():
    def chosen(rows):
        nothing = on_two_types(0, 0, rows)
        evidence = Evidence(np.full((rows, 19), 1 / 19), nothing, nothing, nothing)
        priors = choose_priors(evidence, np.eye(4)[np.arange(rows) % 2 * 2])
        return priors, classes_of(priors.posterior(evidence))[0]

    assert chosen(100)[1] == pytest.approx([0.5, 0, 0.5, 0], abs=0.1)
    assert chosen(10)[0] == Priors()
