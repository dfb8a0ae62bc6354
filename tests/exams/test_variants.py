"""How problems vary, which draws are passed over, and the mistakes that would make an unfair question."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from lxml import etree
from PIL import Image

from explainer.theme.palette import LIGHT
from tests.exams.support import GRID, bank, make, mistakes, said

STEM = "## One\nPoints {{ g.points }}, from {{ g.steps[0].centroids }}.\n"
INERTIA = STEM + "/// quiz | Inertia?\n    answer: {{ g.inertia }}\n///\n"


@pytest.fixture
def course(course):
    course.scenario("g", GRID)
    course.scenario("four")
    return course


@pytest.mark.parametrize("kind", ["moodle", "qti", "html"])
def test_a_seed_gives_the_same_bytes_and_another_gives_others(course, kind):
    first, again, other = (make(course, INERTIA, kind=kind, seed=seed).files[0].read_bytes() for seed in (1, 1, 2))
    assert first == again != other


def test_asking_for_more_keeps_the_earlier_variants(course):
    lesson = INERTIA + "## Two\n/// challenge | g\n    kind: switch\n///"
    few, many = (
        [etree.tostring(q.element, with_tail=False) for q in bank(course, lesson, variants=n)] for n in (1, 10)
    )
    assert few == [many[0], many[10]]


def test_with_no_seed_one_is_drawn(course):
    first, second = (make(course, INERTIA, seed=None).exam for _ in range(2))
    assert first.seed != second.seed and first.problems != second.problems
    assert make(course, INERTIA, seed=first.seed).exam == first


def test_scenarios_that_share_data_or_a_seed_still_do_and_problems_do_not(course):
    course.scenario("same", 'algorithm = "k-medoids"\nk = 2\ninit = "random"\n[data]\nlike = "g"')
    problem = INERTIA.replace("Points", "{{ same.points }} | {{ same.seed }} | {{ g.seed }} |")
    stems = [question.stem.split(" | ") for question in bank(course, problem * 2)]
    assert all(rest.startswith(points) and seed == other for points, seed, other, rest in stems)
    assert len({stem[0] for stem in stems}) == len({stem[1] for stem in stems}) == 6


def test_with_nothing_to_reseed_there_is_one_variant(course):
    written = make(course, "## One\n/// data | four\n///\n/// quiz | Inertia?\n    answer: 9\n///", variants=5)
    assert written.exam.count == 1 and said(written.notices)[0].startswith("3: nothing here changes with the seed")


def test_draws_are_passed_over(course):
    """For an [expect], a missing value, and a wrong option that equals the right one."""
    course.scenario("g", GRID + "[expect]\nties = false\nsmallest_size = { at_least = 3 }")
    options = "- [x] {{ g.sizes[0] }}\n- [ ] {{ g.sizes[1] }}\n> {{ g.ties }} {{ g.steps[5].round }}"
    questions = bank(course, f"{STEM}/// quiz | Size?\n{options}\n///", variants=12)
    assert len(questions) == 12 and all(sorted(question.options) == ["3", "5"] for question in questions)
    assert {question.element.findtext("generalfeedback/text") for question in questions} == {"<p>no 3</p>"}
    assert {question.fractions.index(100) for question in questions} == {0, 1}


def test_too_few_draws_name_the_commonest_reason(course, monkeypatch):
    monkeypatch.setattr("explainer.exams.variants._MOST_DRAWS_A_VARIANT", 60)
    course.scenario("g", GRID + "[expect]\niterations = 40")
    [mistake] = mistakes(course, INERTIA)
    assert re.match(r"3: this problem gave 0 of the 3 .* 60 times: .*g\.toml:6: expected iterations to be 40", mistake)
    course.scenario("g", 'k = 2\ninit = "random"\n[data]\npoints = [0, 1, 5]')
    [mistake] = mistakes(course, INERTIA, variants=7)
    assert "gave 6 of the 7 variants" in mistake and "repeats an earlier variant" in mistake


@pytest.mark.parametrize("key", ["    answer: 3", "- [x] Three\n- [ ] {{ g.n }}", "1. $x^{{2}}$\n2. `{{ g.k }}`"])
def test_a_typed_key_needs_fixed_when_the_problem_varies(course, key):
    [mistake] = mistakes(course, f"{STEM}/// quiz | What?\n{key}\n///", variants=1)
    assert mistake.startswith("5: this problem's data varies") and "fixed: true" in mistake
    assert len(bank(course, f"{STEM}/// quiz | What?\n    fixed: true\n{key}\n///")) == 3


@pytest.mark.parametrize(
    ("stem", "key", "mistake"),
    [
        ("/// data | many\n///", "many.inertia", "lists 5 of 300"),
        ("/// data | many\n///", "many.rows[5][0]", "lists 5 of 300"),
        ("/// player | many\n///", "many.sizes[0]", "lists 0 of 300"),
        ("{{ few.points:.0f }}, {{ few.steps[0].centroids }}", "few.inertia", "lists 0 of 6"),
        ("/// quiz | Of {{ g.points }}?\n    answer: {{ g.n }}\n///", "g.column_means[0]", "lists 0 of 8"),
        ("/// data | g\n///", "g.steps[1].inertia", "two variants of this question look the same"),
        ("/// player | many\n///", "many.inertia }}\n    tolerance: {{ 0.1 * many.k", "lists 0 of 300"),
        ("/// player | batches\n///", "batches.steps[2].centroids[0][0]", "which points are in each batch"),
        ("/// player | batches\n///\n{{ batches.steps[2].batch + 1 }}", "batches.steps[2].centroids[0][0]", None),
        ("/// data | many\n///", "many.rows[4][0] + many.n", None),
        ("/// data | many\n    rows: 0\n///", "many.column_means[0] * 2", None),
        ("{{ many.inertias }}", "many.inertias[0] + many.inertias[1]", None),
        ("{{ many.rows[7] }} to {{ many.steps[0].centroids }}", "many.steps[1].squared_distances[7][0]", None),
        ("/// player | many\n///", "many.centroids[0][0] }}\n    tolerance: {{ 0.5 * many.k / 2", None),
        ("Cluster (1, 1), (1, 3), (4, 1) and (4, 3).", "four.inertia", None),
    ],
)
def test_a_key_needs_a_stem_that_gives_its_points_and_its_start(course, stem, key, mistake):
    course.scenario("many", 'k = 2\ninit = "random"\n[data]\ngenerator = "blobs"')
    course.scenario("few", 'k = 2\ninit = "random"\n[data]\ngenerator = "blobs"\nn = 6')
    course.scenario("batches", f'algorithm = "mini-batch"\nbatch = 4\nmax_iter = 3\n{GRID}')
    found = mistakes(course, f"## One\n{stem}\n/// quiz | What?\n    answer: {{{{ {key} }}}}\n///", variants=1)
    assert [mistake in one for one in found] == ([True] if mistake else [])


def test_all_that_would_give_an_answer_away_is_reported_at_once(course):
    lesson = """
        The inertia is {{ g.inertia }}.

        ## Results
        /// clusters | g
        ///
        /// chart | g
            kind: outcomes
        ///
        /// details | Solution
        Three.
        ///
        /// quiz | What?
            answer: {{ g.inerita }}
        ///

        ## Too late
        /// player | g
            step: last
        ///
        /// challenge | g
        ///

        ## Nested
        //// note
        /// quiz | Why?
        > Because.
        ///
        ////
    """
    expected = [
        "1: the text before the first problem shows a run that changes",
        "6: a clusters block shows results",
        "8: this chart states its result",
        "11: a student could open this fold",
        "15: there is no value 'inerita'",
        "19: this shows the answer to the challenge on line 22",
        "27: in an exam, a question stands on its own",
    ]
    assert [found[: len(start)] for found, start in zip(mistakes(course, lesson), expected, strict=True)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "### Solution\nIt is 4.",
        "**Answer:** it is 4.",
        "Solution: it is 4.",
        "> Answer: 4",
        "- **Solution.** It is 4.",
        "/// note | Solution\nIt is 4.\n///",
        "<div hidden>It is 4.</div>",
        'It is <span style="display: none">4</span>.',
    ],
)
def test_a_titled_solution_or_hidden_text_is_refused(course, text):
    quiz = "/// quiz | Answer the question.\n    answer: 4\n///\n"
    [mistake] = mistakes(course, f"## One\n{text}\n\n{quiz}")
    assert mistake.startswith("4: ") and "Move an answer into a quiz's explanation" in mistake


@pytest.mark.parametrize(
    "text", ["### Worked solution\nIt is 4.", "**Solution 1.** It is 4.", "**Model answer:** 4", "> 4", "$$k = 4$$"]
)
def test_text_between_questions_is_refused_whatever_its_title(course, text):
    quiz = "/// quiz | How many?\n    answer: 4\n///\n"
    [mistake] = mistakes(course, f"## One\n{quiz}\n{text}\n\n{quiz}")
    assert mistake.startswith("8: this text follows a question") and "explanation" in mistake and "body" in mistake


def test_a_stem_is_the_opening_and_the_figures_before_its_question(course):
    between = "\n---\n\n[web]: https://example.org\n\n/// data | four\n///\n"
    lesson = f"## One\nOpening.\n/// quiz | A?\n    answer: 1\n///\n{between}/// quiz | B?\n    answer: 2\n///"
    first, second = bank(course, lesson)
    assert first.stem.startswith("Opening. A?") and second.stem.startswith("Opening. All 4 rows")
    assert "A?" not in second.stem


def test_a_data_block_below_a_question_leaves_the_points_listed_above_it(course):
    quiz = "/// quiz | Inertia?\n    answer: {{ g.inertia }}\n///\n"
    assert "Point A B C" in bank(course, f"/// player | g\n///\n{quiz}/// data | four\n///\n{quiz}")[0].stem


def test_text_between_two_quotations_of_a_quiz_is_refused(course):
    quiz = "## One\n/// quiz | Mean?\n    answer: 3\n> Add and halve:\n\n{}\n\n> So it is 3.\n///"
    [mistake] = mistakes(course, quiz.format("$$(2 + 4) / 2$$"))
    assert mistake.startswith("8: this text follows a quotation")
    assert mistakes(course, quiz.format("$$(2 + 4) / 2$$").replace("> So", "So")) == [mistake]
    assert "halve" not in bank(course, quiz.format("> $$(2 + 4) / 2$$"))[0].stem
    assert (
        bank(course, "/// quiz\n> It is 4.\n\nIs it?\n- [x] Yes\n- [ ] No\n> Count.\n///")[0].stem == "It is 4. Is it?"
    )


def test_every_question_and_footnote_reaches_the_bank(course):
    lesson = """
        ## One[^title]
        /// note
        A note.[^own]

        [^own]: Its *own*, with another.[^last]
        ///

        /// quiz | First?
            answer: 1
        ///

        /// quiz | Second?[^last]
            answer: 2
        ///

        [^title]: Easy.

        [^last]: The last.[^last]
    """
    first, second = bank(course, lesson)
    assert "A note. (Its <em>own</em>, with another. (The last.))" in first.html
    assert "Second? (The last.)" in second.stem and second.category == "1b. One (Easy.)"


def test_a_question_in_a_footnote_is_refused(course):
    hidden = "/// quiz | Why?[^q]\n> So.\n///\n\n[^q]: See:\n    /// quiz | Inner?\n    > So.\n    ///"
    assert any("a question stands on its own" in mistake for mistake in mistakes(course, hidden))


def test_options_that_differ_in_their_words_need_fixed_even_with_values(course):
    options = "- [x] Cluster 1, of {{ g.sizes[0] }} points\n- [ ] Cluster 2, of {{ g.sizes[1] }} points"
    # The centroid does stay where it is in some variants.
    stays = "- [x] To {{ g.steps[2].centroids[0] }}\n- [ ] To {{ g.steps[2].centroids[1] }}\n- [ ] It stays"
    for listed in (options, stays, "- [ ] {{ g.n }}\n- [x] None of these"):
        [mistake] = mistakes(course, f"{STEM}/// quiz | Which is larger?\n{listed}\n///")
        assert mistake.startswith("5: this problem's data varies") and "fixed: true" in mistake


def test_an_option_with_no_value_keeps_its_place(course):
    options = "    fixed: true\n- [x] {{ g.sizes[0] }}\n- [ ] {{ g.sizes[0] + 1 }}\n- [ ] None of the above"
    questions = bank(course, f"{STEM}/// quiz | Size?\n{options}\n///", variants=12)
    assert {question.options[-1] for question in questions} == {"None of the above"}
    assert {question.fractions.index(100) for question in questions} == {0, 1}
    assert {question.element.findtext("shuffleanswers") for question in questions} == {"0"}


def test_the_order_of_options_tells_nothing_even_of_two(course):
    order = "/// quiz | Order?\n    fixed: true\n1. Assign\n2. Update\n///\n"
    choice = "/// quiz | Size?\n- [x] {{ g.sizes[0] }}\n- [ ] {{ g.sizes[0] + 1 }}\n- [ ] {{ g.sizes[0] - 1 }}\n///\n"
    [variants] = make(course, STEM + order + choice, 15, "html").exam.problems
    for at, places in enumerate([{0, 1}, {0, 1, 2}]):
        assert {[option.rank for option in one.questions[at].options].index(0) for one in variants} == places


def test_one_challenge_may_not_answer_another_on_the_same_paper(course):
    lesson = "## One\n/// challenge | g\n    step: 1\n///\n/// challenge | g\n    kind: move\n///"
    assert mistakes(course, lesson, kind="html")[0].startswith("7: this shows the answer to the challenge on line 4")
    assert len(bank(course, lesson)) == 9


def test_text_that_no_question_follows_is_left_out_and_a_printed_key_is_pointed_out(course):
    lesson = INERTIA.replace("Points", "{{ g.inertia:.1f }}") + "It was SECRET.\n## Solutions\nSECRET"
    written = make(course, lesson, kind="html")
    assert "SECRET" not in written.files[0].read_text(encoding="utf-8")
    assert [notice[:24] for notice in said(written.notices)] == [
        "4: this value is the ans",
        "8: no question follows t",
        "9: no question follows t",
    ]


def test_figures_show_the_start_and_no_result(course):
    course.scenario("g", f'title = "A bad start"\n{GRID}')
    blocks = "/// player | g\n///\n/// chart | g\n///\n/// chart | g\n    kind: storyboard\n///\n/// data | g\n///\n"
    [question] = bank(course, f"## One\n{blocks}/// quiz | Size?\n    answer: {{{{ g.sizes[0] }}}}\n///", variants=1)
    assert question.html.count('alt="A plot of 8 points, at the start."') == 3
    assert "All 8 rows" in question.stem and not re.search("bad start|Mean|inertia", question.html)
    [file] = question.element.findall("questiontext/file")
    colours = {
        f"#{bytes(rgb).hex()}": n for n, rgb in Image.open(BytesIO(b64decode(file.text))).convert("RGB").getcolors()
    }
    # Each cluster's colour is on its centroid alone, and no region is tinted.
    assert all(0 < colours[colour] < 1100 for colour in LIGHT.clusters[:2])
    assert colours[LIGHT.paper] > 0.85 * sum(colours.values())


def test_graphs_are_drawn_without_their_verdicts(course):
    course.scenario("d", 'algorithm = "dbscan"\neps = 2.5\nmin_points = 3\n[data]\nlike = "g"')
    course.scenario("h", 'algorithm = "hierarchical"\nk = 2\n[data]\nlike = "g"')
    charts = [("g", "silhouette\n    max_k: 3"), ("d", "k-distance"), ("h", "dendrogram")]
    blocks = "".join(f"/// chart | {name}\n    kind: {kind}\n///\n" for name, kind in charts)
    [question] = bank(course, f"## One\n{blocks}/// quiz | Noise?\n    answer: {{{{ d.noise }}}}\n///", variants=1)
    assert re.findall('alt="(.*?)"', question.html) == [
        "A graph: Mean silhouette.",
        "A graph: Least eps that takes in 3 points.",
        "A dendrogram of 8 points.",
    ]
    assert len(question.element.findall("questiontext/file")) == 3 and question.stem.startswith("Noise?")
