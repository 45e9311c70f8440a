"""What is written is shown, or named as a mistake at its line. What a text expands to is bounded."""

import json

import pytest
from markdown_it.token import Token

from representer.ui.lessons import parsing, prose
from representer.ui.lessons.model import Text
from representer.ui.view.typeset.markdown import typeset
from representer.ui.view.typeset.mathml import formula
from tests.authoring.texts import lesson, mistakes, student

LAB = "```{lab} n=10&C=2\n```\n"
WRITER = prose.Writer(lambda: {"C": 2, "n": 10, "degree": 3, "loss": "hinge"}, dict, str)
#: What stands round the text of each element whose shape matters.
SHAPES = {"span": "«»", "mtr": "⟦⟧", "td": "[]", "em": "<>", "strong": "<>", "li": "•.", "munder": "⌊⌋", "sub": "__"}


def outline(nodes):
    pieces = []
    for node in nodes:
        if isinstance(node, str):
            pieces.append(node.replace("\u00a0", " ").replace("\u2009", " "))
        else:
            is_shape = node["attributes"].get("class") != "unbroken"
            left, right = SHAPES.get(node["tag"], ("", "")) if is_shape else ("", "")
            pieces.append(left + outline(node["children"]) + right)
    return "".join(pieces)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"a \(2/\|w\|\) b", "a «2/‖w‖» b"),
        (r"a \[ x^2 \] b \[1\]", "a «x2» b [1]"),
        ("a\n\\[\nx\n=\ny\n\\]\nb", "a«x=y»b"),
        ("\\[ x \\] and so", "«x» and so"),
        ("> \\[\n> x\n> \\]", "«x»"),
        ("a $$\nx\n+ y\n$$, b\n$$\nz\n$$", "a «x+y», b«z»"),
        ("$$\nx\n$$.\n\nb\n\n$$\nz\n$$", "«x».b«z»"),
        ("a\n\\begin{align}\nu &= y \\label{u} \\\\\n- g &= f \\nonumber\n\\end{align}", "a«⟦u=y⟧⟦−g=f⟧»"),
        (r"a \begin{equation} x \tag{1} \end{equation}.", "a «x(1)»."),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "«⟦a=b⟧»"),
        ("```math\nx\n```", "«x»"),
        (r"$$\begin{aligned} a &= b \\[4pt] &= c \end{aligned}$$", "«⟦a=b⟧⟦=c⟧»"),
        (r"$$b = 1 \\ 2w = 3$$", "«⟦b=1⟧⟦2w=3⟧»"),
        (r"$$\operatorname*{arg\,min}_w J$$", "«⌊arg minw⌋J»"),
        (r"$$\mathop{\mathrm{arg\,max}}_w J$$", "«⌊arg maxw⌋J»"),
        (r"$0 \text{ if $u_i > 1$, 5\% \{a\}}$", "«0 if ui>1, 5% {a}»"),
        (r"$\mathds{1} x \sim P$", "«𝟙x∼P»"),
        ("$50% + x$ and $$x % a note\n$$", "«50%+x» and «x»"),
        ("costs $20 when $C=1$, $5-$10 or ($C$)", "costs $20 when «C=1,» $5-$10 or «(C)»"),
        ("5$ or $C$ in ($)", "5$ or «C» in ($)"),
        (r"2$\sigma$, 3$\times$4, $ k $-fold, $2$nd", "2«σ,» 3«×»4, «k-fold,» «2»nd"),
        ("| a | b |\n|-|-|\n| $2/\\|w\\|$ | $P(y|x)$ |\n| $5 | `a\\|b` |", "ab[«2/‖w‖»][«P(y|x)»][$5][a|b]"),
        ("1/(2*C*n), x**2 + y**2, *f*(*x*), *k*th", "1/(2*C*n), x**2 + y**2, <f>(<x>), <k>th"),
        ("x<sub>i</sub>, a<b and c>d", "x_i_, a<b and c>d"),
        ("> > a = b", "a = b"),
        (r"$C = {{C}}$, $x^{{n}}$, $x^{{degree}}$, ${{x}}$", "«C=2,» «xn,» «x3,» «x»"),
        (r"\({{ C }}\) $5 {{ C }} $\text{is {{ loss }}}$", "«2» $5 2 «is hinge»"),
        ("``{{ C }} ` [](lab)`` {{C}}", "{{ C }} ` [](lab) 2"),
    ],
)
def test_it_is_shown_as_it_was_meant(written, shown):
    assert outline(typeset(WRITER.fill(Text(written, 1)))) == shown
    assert not mistakes(lesson(LAB + written))


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("So $x is large and $y$ small", "$ is never closed"),
        ("So $2x + 1 is odd", "$ is never closed"),
        (r"So \(x is", "formula is never closed"),
        ("\\begin{align} x", "formula is never closed"),
        ("{{ zeros } are 0", "two braces"),
        ("{ zeros }} are 0", "two braces"),
        ("$x = {{zeroes}}$", "nearest is “zeros”"),
        ("##Next", "ordinary space"),
        ("##\u00a0Next", "ordinary space"),
        ("-\u00a0An item", "no-break space"),
        ("$a % b$", "hide the rest"),
        (":controls: C", "outside its block"),
        ("![The band](figs/band.png)", "image"),
        ("<details><summary>A</summary>", "HTML"),
        (r"It is \emph{wide}", "only inside a formula"),
        ("A line \\\\", "only in a formula"),
        ("``This'' and ``that''", "quotation marks"),
        ("A note[^1]", "footnotes"),
        (r"$\norm{w}$", r"\norm is not a known command"),
        (r"$\begin{foo} a \end{foo}$", "foo is not an environment"),
        (r"$\frac{a \\ b}{c}$", "cannot break a line"),
        ("```python\nx\n\n## Next", "code is never closed"),
    ],
)
def test_it_is_named_at_its_line_and_the_lesson_still_opens(written, told):
    text = lesson(f"{LAB}One $a\n+b$\n<!-- two -->\n{written}")
    (found,) = mistakes(text)
    assert found.startswith("Line 10:") and told in found
    assert not parsing.parse(text).mistakes


@pytest.mark.parametrize(
    ("written", "line", "told"),
    [
        ("| a |\n|---|\n| 1 |\n| 2 | 3 |", 8, "more cells"),
        ("| a | b |\n|---|\n| 1 | 2 |", 6, "as many cells"),
        ("a\n\n[Hint]: differentiate", 7, "does not use"),
        ("a\n\n    $$x$$", 7, "four spaces"),
    ],
)
def test_nothing_is_dropped_in_silence(written, line, told):
    (found,) = mistakes(lesson(written))
    assert found.startswith(f"Line {line}:") and told in found


@pytest.mark.parametrize(
    ("written", "line", "told"),
    [
        ("a\n<!-- a note", 6, "comment is never closed"),
        ("```{details} Why {{ C }}\n```", 5, "cannot hold a number"),
        ("```{question} Q\n:answer: a\n- a: A\n- b: B\n* c: C\n```", 9, "same sign"),
    ],
)
def test_parsing_lists_what_only_the_checker_reports(written, line, told):
    parsed = parsing.parse(lesson(written))
    (found,) = parsed.display_mistakes
    assert found.line == line and told in found.reason and not parsed.mistakes


def test_a_lead_leaves_a_list_whole():
    assert outline(typeset(prose.led("**So.**", "- a\n- b"))) == "<So.>•a.•b."
    assert prose.led("So.", "*a*") == "So. *a*"


PADDED = "|" * 331 + "\n" + "|-" * 330 + "|\n" + "a\n" * 198 + "\n"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (PADDED * 14, "too many cells"),
        (f"```{{details}}\n{PADDED}```\n" * 14, "too many cells"),
        (f"```{{proof}}\n{PADDED * 13}```\n" + "## B\n" * 39, "too many cells"),
        ("[a] " * 2490 + "\n\n[a]: https://example.org/" + "x" * 9900, "too many times"),
        ("[a] " * 2490 + f"\n\n[a]: lab '{'x' * 9900}'", "too many times"),
        (LAB + "${{ u }}$ " * 1900, "too many numbers"),
        ("[](sparsity) " * 1500, "too many numbers and links"),
        ("```{details}\n" + "> " * 5000 + "a\n```", "nested too deeply"),
        (LAB + "```{details}\n${{ u }}$\n```\n" * 51, "at most 50"),
    ],
    ids=range(9),
)
def test_a_short_lesson_cannot_make_a_large_frame(body, told, monkeypatch):
    made, make = [], Token.__init__
    monkeypatch.setattr(Token, "__init__", lambda *given, **named: made.append(make(*given, **named)))
    assert told in mistakes(lesson(body))[0]
    assert len(json.dumps(student(lesson(body)).view)) < 100_000
    assert len(made) < 15 * len(body)


def test_the_caches_are_bounded_by_size(monkeypatch):
    monkeypatch.setattr("representer.ui.view.typeset.sized_cache.MAX_SIZE", 50_000)
    for k in range(40):
        assert typeset(f"${'x+' * 50}{k}$") is typeset(f"${'x+' * 50}{k}$")
        assert all(len(repr(cache.kept)) <= 50_000 for cache in (typeset, formula))


def test_a_foldouts_title_is_typeset_and_checked():
    page = student(lesson("```{details} Why $\\sqrt2$?\nSo.\n```"))
    (foldout,) = (block for block in page.blocks("popover") if block["style"] == "foldout")
    assert foldout["label"] == "Why √2?" and outline(foldout["nodes"]) == "Why «2?»"
    (mistake,) = mistakes(lesson("```{details} Why $\\alpah$\nSo.\n```"))
    assert mistake.startswith("Line 5") and "cannot be typeset" in mistake


@pytest.mark.parametrize(("C", "shown"), [(1e-7, "1×10−7"), (12000, "12,000"), (-0.5, "−0.5")])
def test_a_number_in_a_formula_is_set_as_a_number(C, shown):
    writer = prose.Writer(lambda: {"C": C}, dict, str)
    assert outline(typeset(writer.fill(Text("${{ C }}$", 1)))) == f"«{shown}»"
