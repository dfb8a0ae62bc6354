import json


def test_cues_name_steps_and_switch_layers_from_there_onward(course):
    course.scenario("four")
    course.lesson("""
        /// story | four
        @ data
        Just {{ four.n }} points.

        @{{ four.iterations }} +lines +regions
        One.

        Two.
        @ last-1 -lines
        ```
        @ 0
        ```
        @someone wrote this.
        @ last
        The end.
        ///
    """)
    story = course.html().select_one("[data-story]")
    assert json.loads(story["data-setup"])["cues"] == [
        {"step": 0, "bare": True, "layers": []},
        {"step": 1, "bare": False, "layers": ["lines", "regions"]},
        {"step": 2, "bare": False, "layers": ["regions"]},
        {"step": 3, "bare": False, "layers": ["regions"]},
    ]
    assert [" ".join(passage.text.split()) for passage in story.select(".passage")] == [
        "Just 4 points.",
        "One. Two.",
        "@ 0 @someone wrote this.",
        "The end.",
    ]


def test_one_build_names_every_faulty_cue_with_its_line(course):
    course.scenario("four")
    course.lesson("""
        /// story | four
        Too early.
        @ 4
        Too far.
        @ 1 +region
        Misspelt.
        @ 2 Text
        Misplaced.
        @ first +groups
        Not a step.
        @ 3
        ///
    """)
    problems = course.problems()
    assert [int(problem.split(":")[1]) for problem in problems] == [4, 5, 7, 9, 11, 11, 13]
    assert "Did you mean 'regions'?" in problems[2]


def test_a_story_without_passages_is_an_error(course):
    course.scenario("four")
    course.lesson("/// story | four\n///")
    (problem,) = course.problems()
    assert problem.startswith("lessons/01-intro.md:3: each passage of a story opens with")
