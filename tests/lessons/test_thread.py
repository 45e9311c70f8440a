"""On each route, a lesson builds on those before it, and repeats none of them."""

import re
from collections import Counter

import pytest

from representer.pages import COURSE
from representer.ui.lessons.model import Question, Text
from representer.ui.view.typeset.markdown import typeset
from representer.ui.view.typeset.plain import plain_text

ROUTES = COURSE.course_routes
#: Each symbol as a definition and a lesson write it, and the name by which a definition can introduce it.
GREEK = {"α": "alpha", "∂": "partial", "σ": "sigma", "φ": "phi", "η": "eta", "λ": "lambda", "ε": "epsilon", "ξ": "xi"}
#: How some figures draw a point, and others do not.
LOOKS = re.compile("hollow|solid|ringed|filled|dashed|purple")


def texts_of(path):
    """What every student of the lesson reads, which leaves out what is folded away."""
    lesson, texts = COURSE.open(path).lesson, []
    for part in (part for step in lesson.steps for part in step.parts):
        if isinstance(part, Question):
            texts += [part.prompt, part.explanation, *(text for i in part.items for text in (i.label, i.reason))]
        elif isinstance(part, Text):
            texts.append(part)
    return [" ".join(text.text.split()) for text in (*texts, lesson.learned)]


def text_of(path):
    return "\n".join(texts_of(path))


def defined_in(path):
    """Bold words, but for sentences, the leads of lists, and the names of controls."""
    loaded = COURSE.open(path)
    controls = {block.get("label") for step in loaded.lesson.steps for block in loaded.figure(step).first.screen.top}
    bold = re.findall(r"\*\*(.+?)\*\*", text_of(path))
    return [words.lower().removesuffix("s") for words in bold if words[-1] not in ".:," and words not in controls]


def explained_in(visitor, path):
    """The terms that pop up in its text, as the lesson's page words them."""
    prose = re.sub(r"\*\*.+?\*\*", "", text_of(path))
    for term in visitor(path).blocks("glossary")[0]["terms"]:
        if re.search(rf"(?<![\w-])({'|'.join(map(re.escape, term['spellings']))})(?![\w-])", prose, re.IGNORECASE):
            yield plain_text(term["name"]), plain_text(term["meaning"])


def test_the_routes_have_every_lesson_in_the_order_of_the_menu():
    assert {path for route in ROUTES.values() for path in route.lessons} == set(COURSE.lessons)
    for route in ROUTES.values():
        assert list(route.lessons) == [path for path in COURSE.lessons if path in route.lessons]


@pytest.mark.parametrize("name", ROUTES)
def test_a_term_is_defined_once_on_a_route(name):
    defined = [(term, path) for path in ROUTES[name].lessons for term in defined_in(path)]
    times = Counter(term for term, _ in defined)
    assert times["support vector"] == times["kernel"] == 1
    assert not sorted(pair for pair in defined if times[pair[0]] > 1)


@pytest.mark.parametrize("name", ROUTES)
def test_a_lesson_links_only_to_those_before_it(name):
    lessons = ROUTES[name].lessons
    for place, path in enumerate(lessons):
        linked = set(re.findall(r"\]\(/?(\w+)", text_of(path))) & set(COURSE.lessons)
        assert linked <= set(lessons[: place + 1]), path


@pytest.mark.parametrize("path", COURSE.lessons)
def test_a_lesson_names_none_by_its_place_and_leaves_slips_to_the_reference(path):
    lesson = COURSE.open(path).lesson
    folded = [text.text for step in lesson.steps for _, text in filter(None, [*step.foldouts, lesson.proof])]
    whole = " ".join(" ".join([text_of(path), *folded]).split())
    assert not re.findall(r"(?i)lesson \d|(?:next|last|previous|later) lesson|in the print", whole)


@pytest.mark.parametrize("name", ROUTES)
def test_each_definition_suits_the_lessons_that_use_it(visitor, name):
    read, checked, faults = "", set(), []
    for path in ROUTES[name].lessons:
        read += text_of(path)
        untaught = {sign: word for sign, word in GREEK.items() if not re.search(rf"\\(var)?{word}", read)}
        for term, meaning in explained_in(visitor, path):
            checked.add(term)
            unexplained = [s for s, word in untaught.items() if s in meaning and s not in term and word not in meaning]
            faults += [(path, term, fault) for fault in [*unexplained, *LOOKS.findall(meaning)]]
    assert "Support vector" in checked and not faults


def test_a_support_vector_has_its_alpha_once_that_is_taught(visitor):
    early, late = (dict(explained_in(visitor, path))["Support vector"] for path in ("lift", "sparsity"))
    assert "α" not in early and late.startswith(early) and "α" in late


def test_the_first_route_takes_about_an_hour():
    """At 130 words a minute, with half a minute for each figure and a minute for each question."""
    lessons = [COURSE.open(path).lesson for path in ROUTES["svm"].lessons]
    words = sum(len(plain_text(typeset(text)).split()) for path in ROUTES["svm"].lessons for text in texts_of(path))
    minutes = words / 130 + sum(0.5 + len(step.questions) for lesson in lessons for step in lesson.steps)
    assert 50 <= minutes <= 70 and 55 <= sum(int(lesson.setting("minutes")) for lesson in lessons) <= 65, minutes
