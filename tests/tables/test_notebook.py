from dataclasses import replace

import likeso
from likeso.notebook import as_html


def test_a_result_shows_its_program_and_its_question_as_text():
    result = likeso.learn([("<b>_2024_123", "123")], inputs=["<script>"])
    html = as_html(replace(result, question=("<script>",)))
    assert "Add an example for <code>&quot;&lt;script&gt;&quot;" in html and "Confidence" in html
    assert "<script>" not in html and "<b>" not in html


def test_no_program():
    assert "No program fits" in as_html(likeso.learn([("a", "b"), ("a", "c")]))
