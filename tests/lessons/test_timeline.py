def test_a_timeline_shows_each_date_with_its_text_and_references(course):
    course.scenario("four")
    course.lesson("""
        /// timeline | How *k-means* began
        - 1957: **Lloyd** writes: a loop with {{ four.k }} moves.

          - a nested point: kept

          > Least squares quantization in PCM.
          > Published in *1982*.
        - c. 10:30, May 1967: MacQueen names it.
        ///
    """)
    timeline = course.html().select_one(".timeline")
    first, second = timeline.select(":scope > ol > li")
    assert timeline.select_one(".timeline-title em").text == "k-means"
    assert [date.text for date in timeline.select(".timeline-date")] == ["1957", "c. 10:30, May 1967"]
    assert first.select_one(".timeline-event p").text == "Lloyd writes: a loop with 2 moves."
    assert first.select_one("ul li").text == "a nested point: kept"
    assert [reference.text for reference in first.select(".timeline-reference")] == [
        "Reference: Least squares quantization in PCM.",
        "Reference: Published in 1982.",
    ]
    assert second.select(".timeline-reference") == []
    index = course.html("index").select_one("#data-search").text
    assert index.count("1957 Lloyd writes") == index.count("quantization") == 1


def test_every_event_without_a_date_is_reported_at_its_line(course):
    course.lesson("""
        /// timeline
        Stray text
        - 1957: Lloyd
        - MacQueen names it
        ///

        /// timeline
        ///
    """)
    problems = course.problems()
    assert [problem.split(": ")[0] for problem in problems] == [f"lessons/01-intro.md:{line}" for line in (4, 6, 9)]
    assert "a date and a colon" in problems[1]
    assert "no events" in problems[2]
