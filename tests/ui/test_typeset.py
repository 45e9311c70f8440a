"""Markdown and LaTeX, from the lessons and from strangers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from representer.pages import COURSE
from representer.ui.view.typeset import markdown, mathml, spacing, syntax, tree
from representer.ui.view.typeset.latex import MAX_FORMULA
from representer.ui.view.typeset.markdown import typeset
from representer.ui.view.typeset.plain import plain_text, with_latex

PROOFS = {path: proof[1].text for path in COURSE.entries if (proof := COURSE.open(path).lesson.proof)}
TAGS = {*markdown.HTML_TAGS, *mathml.MATH_TAGS, "math", "span", "code", "pre"}
ATTRIBUTES = {*mathml.MATH_ATTRIBUTES, "href", "title", "start", "target", "rel", "display"}
ATTRIBUTES |= {"data-means", "aria-description"}


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from elements(node["children"])


def text(nodes):
    return "".join(node if isinstance(node, str) else text(node["children"]) for node in nodes)


def depth(nodes):
    return max((1 + depth(node["children"]) for node in nodes if not isinstance(node, str)), default=0)


def find(markdown, tag):
    return [element for element in elements(typeset(markdown)) if element["tag"] == tag]


def errors(markdown):
    return [text([code]) for code in find(markdown, "code") if code["attributes"].get("class") == "math-error"]


def spaces(latex, symbol):
    (attributes,) = (mo["attributes"] for mo in find(f"${latex}$", "mo") if mo["children"] == [symbol])
    return attributes["lspace"], attributes["rspace"]


def check_is_safe(markdown):
    for element in elements(typeset(markdown)):
        assert element["tag"] in TAGS and set(element["attributes"]) <= ATTRIBUTES
        assert element["tag"] == "a" or "href" not in element["attributes"]


def test_every_proof_is_typeset():
    assert len(PROOFS) >= 12
    for name, proof in PROOFS.items():
        assert find(proof, "math") and not errors(proof), name
        assert not set(text(typeset(proof))) & set("$\\&*"), name


def test_the_parts_of_markdown():
    source = "# H\n\n*a* **b** `$c$`\n\n3. x\n4. y\n\n| p | q |\n|--:|---|\n| $1$ | 2 |\n\n```\n<b>\n```\n"
    assert [node["tag"] for node in typeset(source)] == ["h1", "p", "ol", "table", "pre"]
    assert [text([code]) for code in find(source, "code")] == ["$c$", "<b>\n"]
    assert find(source, "ol")[0]["attributes"] == {"start": "3"}
    assert find(source, "td")[0]["attributes"] == {"class": "align-right"}
    assert not find("It costs $5 or $10.", "math")


@pytest.mark.parametrize("source", ["so\n$$\na\n- b\n$$\nholds", "so $$a - b$$ holds", "- so\n  $$a - b$$\n  holds"])
def test_a_display_may_interrupt_a_paragraph(source):
    (math,) = find(source, "math")
    assert math["attributes"] == {"display": "block"} and text([math]) == "a−b"


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\mathcal H\mathcal S\mathbb R\mathbf 1\boldsymbol\alpha\mathfrak H", "ℋ𝒮ℝ𝟏𝜶ℌ"),
        (r"\Bigl\|x^*\Bigr\|", "‖x∗‖"),
        (r"\begin{aligned}a&=b\\&\not=c\end{aligned}", "a=b≠c"),
        (r"\arg\min_w", "argminw"),
        (r"\binom nk^2", "(nk)2"),
    ],
)
def test_symbols(latex, shown):
    assert text(typeset(f"${latex}$")) == shown


def test_spacing_is_that_of_tex():
    assert spaces("a-b", "−") == (spacing.MEDIUM, spacing.MEDIUM)
    assert spaces("a=b", "=") == (spacing.THICK, spacing.THICK)
    for tight in ("a=-b", "(-b)", "|-b|", "F_-", "x_{a-b}"):
        assert spaces(tight, "−") == ("0", "0")
    assert spaces(r"\ln x", "ln") == ("0", spacing.THIN) and spaces(r"\ln(x)", "ln") == ("0", "0")


def test_only_brackets_that_ask_to_grow_do():
    for latex, grows in ((r"\lVert\frac ab\rVert", "false"), (r"\left(a\right)", "true"), (r"\binom ab", "true")):
        assert {mo["attributes"]["stretchy"] for mo in find(f"${latex}$", "mo")} == {grows}


def test_scripts():
    assert find(r"$$\max_j a$$", "munder") and not find(r"$\max_j a$", "munder")
    assert not find("$f'$", "msup") and not find("$F'_-$", "msubsup")
    assert find(r"$\mathrm{d}$", "mi")[0]["attributes"] == {"mathvariant": "normal"}


def test_a_line_may_break_only_outside_brackets():
    assert [text([math]) for math in find(r"$a:=(b+c)+\|d-e\|$", "math")] == ["a:=", "(b+c)+", "‖d−e‖"]
    assert len(find("$C = 1$", "math")) == len(find("$K(x,x_i)y=1$", "math")) == 1


def test_punctuation_stays_on_its_formulas_line():
    spans = find("so ($a+b+c+d+e$), $P$’s and $q$-quantile", "span")
    kept = [text([span]) for span in spans if span["attributes"]["class"] == "unbroken"]
    assert kept == ["(a+b+", "d+e),", "P’s", "q-quantile"]
    assert text(typeset("$P$ and")) == "P and"  # the formula that both texts share is unchanged


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\alpha_i\in-C\,\partial V(u_i)", "αᵢ ∈ −C ∂V(uᵢ)"),
        (r"\tfrac12\lVert f\rVert^2+\frac{a+b}{2}", "½‖f‖² + (a + b)/2"),
        (r"e^{-u}\sqrt{x_1^2}", "e^(−u)√(x₁²)"),
    ],
)
def test_a_formula_as_plain_text_keeps_its_meaning(latex, plain):
    assert plain_text(typeset(f"${latex}$")) == plain


@pytest.mark.parametrize("plain", ["f = Σ cᵢK(·, xᵢ)", "½‖f⊥‖²", "max(0, 1 − u)²", "log₂(1 + x₁²)"])
def test_the_apps_own_unicode_is_typeset_with_real_scripts(plain):
    nodes = typeset(with_latex(f"${plain}$"))
    assert plain_text(nodes).replace(" ", "") == plain.replace(" ", "") and not set(text(nodes)) & set("ᵢ²₁₂½")


@pytest.mark.parametrize("latex", [r"\nonsense", r"\frac{a}", r"\frac{a", "a}", "x^", "x_1_2", r"\left(a", "a&b"])
def test_bad_latex_is_shown_as_its_source(latex):
    assert errors(f"before ${latex}$ after") == [f"${latex}$"]


@pytest.mark.parametrize("source", ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "a <b>b</b>"])
def test_html_stays_text(source):
    assert typeset(source) == [{"tag": "p", "attributes": {}, "children": [source]}]


@pytest.mark.parametrize(
    "url", ["javascript:a()", "JaVaScRiPt:a()", "java&#115;cript:a()", "data:image/png;a", "file:a"]
)
def test_only_web_links_are_links(url):
    for source in (f"[a]({url})", f"<{url}>", f"[a]\n\n[a]: {url}", f"[a](< {url}>)"):
        assert not find(source, "a")


def test_a_link_to_another_site_opens_apart():
    outside, inside = find("[a](https://example.org) [b](sparsity?step=2:3)", "a")
    assert outside["attributes"]["rel"] == "noopener noreferrer"
    assert inside["attributes"] == {"href": "sparsity?step=2:3"}


@pytest.mark.parametrize(
    "source",
    [
        "![a](https://example.org/a.png)",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{position:fixed}{x}\class{board}{y}\color{url(a)}z$",
        r"$\text{</math><script>}$",
        r"$\hspace{99999em}\rule{99999em}{99999em}$",
    ],
)
def test_nothing_loads_styles_or_covers_the_page(source):
    check_is_safe(source)
    values = {value for element in elements(typeset(source)) for value in element["attributes"].values()}
    assert not values & {"board", "99999em"}


PIECES = r"$ $$ \ { } ^ _ ' & \\ * [ ]( ) < > | - # ` x 1 \frac \left( \right) \text{ \sqrt \hat \mathbf \unicode \not"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", r"\begin{cases}", r"\end{cases}"]), max_size=30))
def test_any_text_gives_a_safe_tree(pieces):
    for source in ("".join(pieces), f"${''.join(pieces)}$"):
        check_is_safe(source)


@pytest.mark.parametrize(
    "latex",
    [
        r"\def\a{\a\a}\a",
        r"\newcommand{\a}{\a\a}\a",
        "x+" * MAX_FORMULA,
        "{" * 900 + "}" * 900,
        r"\sqrt" * 60 + "2",
        r"\sideset{_1}{_2}{" * 30 + "x" + "}" * 30,
        r"\begin{array}{*{99999}{c}} a \end{array}",
    ],
    ids=range(7),
)
def test_a_formula_cannot_ask_for_unbounded_work(latex):
    assert errors(f"${latex}$")


@pytest.mark.parametrize("source", ["> " * 5000, "*" * 5000 + "a" + "*" * 5000, "$$a\n" * 2000], ids=range(3))
def test_a_tree_is_never_too_deep_to_send(source):
    assert depth(typeset(source)) <= 2 * tree.MAX_DEPTH


def test_a_text_that_is_too_long_is_not_parsed():
    assert text(typeset("*a* " * syntax.MAX_TEXT)) == "This is not shown, since a text has at most 20,000 characters."
