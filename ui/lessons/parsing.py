"""A lesson's text as a `Lesson`. The text may be a stranger's, so its size is bounded and none of it is run."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, cast, get_args

from ..explore import EXPLORE_PAGES
from ..state.fields import quoted
from .comments import unclosed_comments
from .comments import without_comments as without_comments
from .model import (
    COMMENTED,
    DONE,
    NOTHING,
    SKIPPED,
    Controls,
    DisplayMistake,
    FigureLink,
    Item,
    Kind,
    Lesson,
    Mistake,
    Question,
    Step,
    Text,
    unknown,
    words,
)
from .settings import MAX_MISTAKES as MAX_MISTAKES
from .settings import front_matter as front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_LENGTH, MAX_STEP_LENGTH, MAX_LINES, MAX_NESTING = 100_000, 20_000, 3_000, 20
MAX_STEPS, MAX_QUESTIONS, MAX_ITEMS, MAX_FOLDOUTS = 40, 6, 10, 50

_SHARED = ("name", "hide")
OPTIONS = {
    "question": (*_SHARED, "reveal", "watch", "answer", "numbered"),
    "number": (*_SHARED, "reveal", "answer", "tolerance", "was"),
    "task": (*_SHARED, "challenge", "solution", "was"),
    "figure": ("panels", "controls"),
    **dict.fromkeys(EXPLORE_PAGES, ("panels", "controls", "vary", "sentence")),
}
DIRECTIVES = (*OPTIONS, "controls", "learned", "proof", "details")
PROOF = "The formal statement and its proof"

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_OPTION = re.compile(r":([\w-]+):(.*)")
_DIRECTIVE = re.compile(r"\{([^{}]*)\}(.*)")
_HOMEWORK = re.compile(r"""\s*:?homework\s*:\s*["']?(true|yes)["']?\s*(#.*)?""", re.IGNORECASE)
_NOT_PLAIN = re.compile(r"\$[^$\d][^$]*\$|\\\(|\{\{")
_TIGHT_HEADING = re.compile(r"##[^ \t#]")
TIGHT_HEADING = "a heading needs an ordinary space after its hashes, as in ## A title"


def lines_of(text: str) -> list[str]:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def parse(text: str) -> Lesson:
    """Never raises: what is wrong is in the lesson's `mistakes`."""
    if len(text) > MAX_LENGTH or len(lines := lines_of(text)) > MAX_LINES:
        return Lesson(
            {}, mistakes=[Mistake(1, f"a lesson has at most {MAX_LENGTH:,} characters, in {MAX_LINES:,} lines")]
        )
    written, text = lines, "\n".join(lines)
    lines = without_comments(text).split("\n")
    lesson, read = front_matter(lines)
    lesson.display_mistakes += [
        DisplayMistake(line, "this comment is never closed: end it with -->") for line in unclosed_comments(text)
    ]
    _require_plain(lesson, lesson.settings.get("title", NOTHING))
    emptied = {k for k, line in enumerate(lines, start=1) if not line.strip() and written[k - 1].strip()}
    size = 0
    for kind, head, body in _sections(lines, read):
        body = [Text(COMMENTED, line.line) if line.line in emptied else line for line in body]
        size = 0 if kind == "step" else size + len(head.text) + sum(len(line.text) + 1 for line in body)
        if size > MAX_STEP_LENGTH:
            lesson.mistakes.append(Mistake(head.line, f"a step has at most {MAX_STEP_LENGTH:,} characters"))
            break
        try:
            _add(lesson, kind, head, body)
        except Mistake as mistake:
            lesson.mistakes.append(mistake)
            if len(lesson.mistakes) >= MAX_MISTAKES or (kind == "step" and len(lesson.steps) == MAX_STEPS):
                break
    if not lesson.steps:
        lesson.mistakes.append(
            Mistake(min(read + 1, len(lines)), "a lesson needs a step, which starts with a line such as ## A title")
        )
    for key in ("numbered", "picture"):
        if key in lesson.settings:
            lesson.mistakes += _strays(lesson.settings[key], "a step", [step.name for step in lesson.steps])
    return lesson


def _strays(names: Text, what: str, valid: Collection[str]) -> list[Mistake]:
    return [Mistake(names.line, unknown(name, what, valid)) for name in words(names.text)[:50] if name not in valid]


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING}).disable(["inline", "reference"])


def _sections(lines: list[str], start: int) -> Iterator[tuple[str, Text, list[Text]]]:
    """Each heading, directive and stretch of prose: its kind, the rest of its first line, and its other lines."""
    numbered, done = [Text(line, k) for k, line in enumerate(lines, start=1)], start
    tokens = _block_parser().parse("\n" * start + "\n".join(lines[start:]) + "\n")
    for k, token in enumerate(tokens):
        if token.map and token.nesting > 0 and token.level >= MAX_NESTING - 1:  # the parser has skipped the rest
            yield "nested", Text("", token.map[0] + 1), []
            return
        directive = _DIRECTIVE.match(token.info.strip()) if token.type == "fence" else None
        is_step = token.type == "heading_open" and token.markup == "##" and not token.level
        if not token.map or not (directive or is_step):
            continue
        first, end = token.map
        yield "prose", Text("", done + 1), numbered[done:first]
        done = end
        if directive:
            body = [Text(line, n) for n, line in enumerate(token.content.split("\n")[:-1], start=first + 2)]
            closed = len(body) == end - first - 2 and not any(b.text.startswith(token.markup + "{") for b in body)
            yield f"{{{directive[1].strip()}}}" if closed else "unclosed", Text(directive[2].strip(), first + 1), body
        else:
            yield "step", Text(tokens[k + 1].content, first + 1), []
    yield "prose", Text("", done + 1), numbered[done:]


def _joined(lines: list[Text], line: int = 1) -> Text:
    """Blank lines in between are kept, so that a place in the text still gives its line."""
    filled = [piece.line for piece in lines if piece.text.strip()]
    if not filled:
        return Text("", line)
    by_number = {piece.line: piece.text for piece in lines}
    return Text("\n".join(by_number.get(k, "") for k in range(filled[0], filled[-1] + 1)), filled[0])


def _name(text: str, line: int, taken: Collection[str]) -> str:
    if not _NAME.fullmatch(text):
        raise Mistake(line, f"{quoted(text)} is not a name: use up to 40 of a-z, 0-9 and -, starting with a letter")
    if text in taken:
        raise Mistake(line, f"the name {quoted(text)} is already taken")
    return text


def slug(title: str, taken: Collection[str]) -> str:
    """A name made from a title."""
    stem = "-".join(re.findall("[a-z][a-z0-9]*", title.lower()))[:30].strip("-") or "step"
    return next(name for name in (stem, *(f"{stem}-{k}" for k in range(2, len(taken) + 3))) if name not in taken)


def _add_step(lesson: Lesson, head: Text) -> None:
    if len(lesson.steps) == MAX_STEPS:
        raise Mistake(head.line, f"a lesson has at most {MAX_STEPS} steps")
    title, marked, name = head.text.partition("{#")
    taken = [step.name for step in lesson.steps]
    step = Step(slug(title, taken), Text(title.strip(), head.line))
    lesson.steps.append(step)
    if marked:
        step.name = _name(name.removesuffix("}").strip(), head.line, taken)
    if not 0 < len(step.title.text) <= 200:
        raise Mistake(head.line, "a step needs a title, of up to 200 characters")


def _add(lesson: Lesson, kind: str, head: Text, body: list[Text]) -> None:
    directive, text = kind.strip("{}"), _joined(body, head.line)
    if kind == "step":
        return _add_step(lesson, head)
    if kind == "prose" and not text.text:
        return None
    if kind == "unclosed":
        raise Mistake(head.line, "this block is never closed: end it with a line of three backticks")
    if kind == "nested":
        raise Mistake(head.line, "lists and quotations are nested too deeply here")
    _refuse_late_homework(lesson, text)
    if not lesson.steps:
        told = (
            TIGHT_HEADING if _TIGHT_HEADING.match(text.text) else "this is in no step: put a line ## A title above it"
        )
        raise Mistake(text.line if kind == "prose" else head.line, told)
    step = lesson.steps[-1]
    if directive in ("proof", "details") and "{{" in head.text:
        lesson.display_mistakes.append(DisplayMistake(head.line, "this title cannot hold a number of the figure"))
    if kind == "prose":
        step.parts.append(text)
    elif directive not in DIRECTIVES:
        raise Mistake(head.line, unknown(directive, "a kind of block", DIRECTIVES))
    elif (directive == "learned" and lesson.learned) or (directive == "proof" and lesson.proof):
        raise Mistake(head.line, f"a lesson has one {kind}")
    elif directive == "learned":
        lesson.learned = _joined([head, *body], head.line)
    elif directive == "proof":
        lesson.proof = head._replace(text=head.text or PROOF), text
    elif directive == "details":
        if len(step.foldouts) == MAX_FOLDOUTS:
            raise Mistake(head.line, f"a step has at most {MAX_FOLDOUTS} of {kind}")
        step.foldouts.append((head._replace(text=head.text or "Details"), text))
    elif directive == "controls":
        step.parts.append(_controls(step, head, text))
    elif directive in get_args(Kind):
        question = _question(step, cast(Kind, directive), head, body)
        if not lesson.is_students_copy:
            _require_complete(question)
        if directive == "question" and re.match(rf"[*+] {_NAME.pattern}: ", question.explanation.text):
            told = "this is not a choice: start every choice with the same sign, such as -"
            lesson.display_mistakes.append(DisplayMistake(question.explanation.line, told))
        step.parts.append(question)
    elif step.figure:
        raise Mistake(head.line, "a step has one figure: start another step with a line ## A title")
    else:
        step.figure = _figure(directive, head, body)
    return None


def _require_plain(lesson: Lesson, title: Text) -> None:
    if _NOT_PLAIN.search(title.text):
        told = "this title is plain text, with no formula or number: type a symbol such as α itself"
        lesson.display_mistakes.append(DisplayMistake(title.line, told))


def _refuse_late_homework(lesson: Lesson, text: Text) -> None:
    """As an ordinary lesson, it would show the students every answer."""
    if lesson.homework or "homework" not in text.text.lower():
        return
    code = [range(*token.map) for token in _block_parser().parse(text.text) if token.type == "fence" and token.map]
    for k, line in enumerate(text.text.split("\n")):
        if _HOMEWORK.fullmatch(line) and not any(k in lines for lines in code):
            raise Mistake(text.line + k, "homework: true belongs at the top of the file, on the line after title: …")


def _add_option(options: dict[str, Text], line: Text, valid: Collection[str]) -> bool:
    """Whether the line is an option."""
    found = _OPTION.fullmatch(line.text.strip())
    if not found:
        return False
    if found[1] not in valid:
        raise Mistake(line.line, unknown(found[1], "an option here", valid))
    if found[1] in options:
        raise Mistake(line.line, f":{found[1]}: is given twice")
    options[found[1]] = Text(found[2].strip(), line.line)
    return True


def _figure(page: str, head: Text, body: list[Text]) -> FigureLink:
    options: dict[str, Text] = {}
    for line in body:
        if line.text.strip() and not _add_option(options, line, OPTIONS[page]):
            raise Mistake(
                line.line, "a figure holds only options such as :panels:, and its link goes on its first line"
            )
    if "vary" in options and options["vary"].text != "seed":
        raise Mistake(options["vary"].line, unknown(options["vary"].text, "what can vary", ["seed"]))
    return FigureLink(page, head, options)


def _controls(step: Step, head: Text, body: Text) -> Controls:
    names = words(head.text)
    if not names or body.text:
        raise Mistake(head.line, "name the controls on this line, as in ```{controls} C, and leave the block empty")
    placed = {name for part in step.parts if isinstance(part, Controls) for name in part.names}
    for name in names:
        if name in placed:
            raise Mistake(head.line, f"the control {quoted(name)} already has a place in this step")
        placed.add(name)
    return Controls(tuple(names), head.line)


def _bullet(kind: Kind, body: list[Text]) -> re.Pattern[str]:
    """What starts a choice or a goal. Where there are dashes, or nothing to list, stars make an ordinary list."""
    has_dashes = any(line.text.startswith("- ") for line in body)
    has_goals = any(line.text.strip().startswith(":when:") for line in body)
    if kind == "number" or (kind == "task" and not has_goals):
        return re.compile("- ")
    return re.compile(r"-\s" if has_dashes else r"[-*+]\s")


def _question(step: Step, kind: Kind, head: Text, body: list[Text]) -> Question:
    if len(step.questions) == MAX_QUESTIONS:
        raise Mistake(head.line, f"a step has at most {MAX_QUESTIONS} questions")
    options: dict[str, Text] = {}
    prompt, explanation, listed = [head], list[Text](), list[list[Text]]()
    bullet, last = _bullet(kind, body), prompt
    for line in body:
        if bullet.match(line.text):
            listed.append(last := [line])
        elif not line.text.strip():
            last.append(line)
        elif listed and not explanation and line.text.startswith((" ", "\t", "\u00a0")):
            listed[-1].append(line)
        elif not _add_option(options, line, OPTIONS[kind]):
            last = explanation if options or listed else prompt
            last.append(line)
    if len(listed) > MAX_ITEMS:
        raise Mistake(head.line, f"a question has at most {MAX_ITEMS} choices or goals")
    items: list[Item] = []
    for lines in listed:
        items.append(_item(lines, kind == "question", [SKIPPED, *(item.name for item in items)]))
    asked = _joined(prompt, head.line)
    return Question(kind, _key(step, options), asked, options, tuple(items), _joined(explanation, head.line))


def _key(step: Step, options: Mapping[str, Text]) -> str:
    """A question with no name is `guess`, or `guess-2` and so on if the step has several such."""
    taken = [question.key for question in step.questions]
    if name := options.get("name"):
        return "guess-" + _name(name.text, name.line, [key.removeprefix("guess-") for key in taken])
    return slug("guess", taken)


def _item(lines: list[Text], named: bool, taken: Collection[str]) -> Item:
    label, line = lines[0].text[2:].strip(), lines[0].line
    name, colon, rest = label.partition(": ")
    if named and colon and _NAME.fullmatch(name):
        name, label = _name(name, line, taken), rest.strip()
    elif named:
        raise Mistake(line, "a choice starts with a short name of its own, as in - wider: It gets wider")
    options: dict[str, Text] = {}
    reason = [more for more in lines[1:] if not _add_option(options, more, ["when"])]
    indent = next((len(more.text) - len(more.text.lstrip()) for more in reason if more.text.strip()), 0)
    reason = [Text(re.sub(rf"^[ \t\xa0]{{0,{indent}}}", "", more.text), more.line) for more in reason]
    return Item(name, Text(label, line), _joined(reason, line), options.get("when"))


def _require_complete(question: Question) -> None:
    line, options, items = question.line, question.options, question.items
    names = [item.name for item in items]
    if not question.prompt.text:
        raise Mistake(line, f"write what is asked after {{{question.kind}}}")
    if question.kind == "number":
        if "answer" not in options or items:
            raise Mistake(line, "a number needs an option such as :answer: support_vectors, and has no choices")
    elif question.kind == "task":
        if not items and "challenge" not in options:
            raise Mistake(line, "a task needs a list of goals, or a :challenge:")
        if bare := [item for item in items if not item.when]:
            raise Mistake(bare[0].label.line, "a goal needs an indented line such as :when: zeros > 0")
    elif len(items) < 2:
        raise Mistake(line, "a question needs two choices or more, each a line such as - wider: It gets wider")
    elif sum(["answer" in options, "watch" in options, any(item.when for item in items)]) != 1:
        raise Mistake(line, "say which choice is right in just one way: :watch:, :answer:, or :when: under a choice")
    elif "watch" in options:
        for item in items:
            if item.name not in ("rises", "stays", "falls"):
                raise Mistake(item.label.line, unknown(item.name, "a choice for :watch:", ["rises", "stays", "falls"]))
    if question.kind == "question" and "answer" in options and len(question.words("answer")) != 1:
        raise Mistake(options["answer"].line, f"name the one right choice, of: {', '.join(names)}")
    taken = [SKIPPED, DONE]
    for name in question.words("was"):
        taken.append(_name(name, options["was"].line, taken))
    for key in ("answer", "numbered"):
        if question.kind == "question" and key in options and (strays := _strays(options[key], "a choice", names)):
            raise strays[0]
