"""Every control of a page or a lesson's step, found from the page itself, so that a new one is tested by existing.

In the lab each is operated. Elsewhere so is the first of each family, such as sliders or a choice's options. The others
must be within reach of a click, and tests/ui/test_options.py sends what each of them would. Four lessons
stand for the course, unless LESSON_TESTS=all.
"""

import os

import pytest
from playwright.sync_api import TimeoutError as NoChange

from representer.pages import COURSE, ROUTES
from tests.ui.places import COMPLAINTS, EXPLORE, EXPLORE_LINKS, TABLE, WHOLE
from tools.driver import REACH

LESSONS = COURSE.lessons
#: These four have handles, cursors, a map, Play, buttons and controls in the text. test_lessons.py walks them all.
LEFT_OUT = [] if os.environ.get("LESSON_TESTS") == "all" else set(LESSONS) - {"margin", "choosing", "dual", "descent"}
CONTROLS = ":is(.board, .below) :is(button, a[href], input, select, textarea, summary)"
#: Controls of one `family` are the same code of the board, and differ only in the value that they send.
HELPERS = """window.describe = node => {
    const group = node.closest('[role=group]');
    const label = node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent;
    const options = node.closest('.choice')?.textContent;
    const alike = ['.answer', '[type=range]'].find(selector => node.matches(selector));
    return {
        kind: node.type ?? node.localName,
        href: node.href,
        name: [group?.ariaLabel, label].join(' ').trim(),
        usable: !node.disabled && !node.readOnly && node.target !== '_blank'
            && !node.closest('[hidden]:not(.settings)'),
        chosen: node.ariaPressed === 'true' || node.matches('.current, [aria-current]'),
        shared: Boolean(node.closest('.buttons, .below')),
        family: options ?? alike ?? /^Enlarge |^Skip, |, exact value$/.exec(label)?.[0],
    };
};
window.reveal = node => {
    reach([node]);
    // Reaching the class to add has chosen the Add tool.
    if (node.matches('.toolbar > [aria-pressed=true]')) node.parentElement.querySelector('[value=move]').click();
    for (const foldout of document.querySelectorAll('details.foldout')) {
        foldout.open = foldout.contains(node) && node.parentElement !== foldout;
    }
};
window.takesClicks = node => {
    node.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const { x, y, width, height } = node.getClientRects()[0] ?? { x: -1, y: -1, width: 0, height: 0 };
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};"""
DESCRIBE = "controls => [...document.querySelectorAll(controls)].map(describe)"
#: Opens the way to a control, and marks it. Its place among the others would not do, since long work adds a Stop.
FIND = """([controls, wanted]) => {
    const isWanted = it => ['kind', 'name', 'href'].every(key => it[key] == wanted[key]);
    const node = [...document.querySelectorAll(controls)].find(node => isWanted(describe(node)));
    document.querySelector('[data-found]')?.removeAttribute('data-found');
    if (node) reveal(node);
    return node?.toggleAttribute('data-found', true);
}"""
#: What a user can see change, in three parts: the address, what the visit drew, and the page's own state.
LOOK = """window.look = () => {
    const app = document.querySelector('.app');
    const figures = [...app.querySelectorAll('[data-panel]')].map(({ cell }) => [cell.figure, cell.spec.cursor?.x]);
    const states = [...app.querySelectorAll('[aria-pressed], [aria-expanded], details, dialog')]
        .map(n => n.ariaPressed ?? n.ariaExpanded ?? n.open);
    const words = [...app.querySelectorAll(':is(.board, .below) :is(p, td, th, span, a, [role=heading])')];
    const { lecture } = app.querySelector('.board').dataset;
    const enlarged = Boolean(app.querySelector('[aria-label="Show all panels"]'));
    const drawn = JSON.stringify([figures, words.map(node => node.textContent), lecture, enlarged]);
    // An upload's edits never enter the link, so the rest of the history's entry counts as the address too.
    const address = location.href + history.state.snapshot;
    return { address, drawn, local: JSON.stringify([states, window.handedOver]) };
};
// A download, a copy and a file chooser all leave the page as it was.
window.handedOver = 0;
const { clipboard } = navigator;
for (const [owner, name] of [[URL, 'createObjectURL'], [clipboard, 'writeText'], [clipboard, 'write']]) {
    const real = owner[name].bind(owner);
    owner[name] = (...rest) => (window.handedOver++, real(...rest));
}
addEventListener('click', ({ target }) => target.type === 'file' && window.handedOver++, true);"""
#: A slide changes its history entry in place, which would leave nothing to go back to.
SPARE_ENTRY = "document.querySelector('[data-lecture]') && history.pushState(history.state, '', location.href)"
MARKS = """panels => panels.flatMap(({ cell, dataset }) => {
    const draggable = cell.scene.data.filter(trace => trace.meta?.event && trace.x.length);
    const marks = new Map(draggable.map(trace => [trace.meta.event, [trace.x[0], trace.y[0]]]));
    if (cell.spec.cursor) marks.set('cursor', [cell.spec.cursor.x, cell.scene.y.invert(cell.scene.box.bottom - 9)]);
    return [...marks].map(([target, at]) => [dataset.panel, target, at]);
})"""


def needs_plotly(found):
    return found["name"].startswith(("Save as", "Web page"))


class Operator:
    def __init__(self, board, whole_families):
        self.board, self.page, self.failures, self.checked = board, board.page, [], 0
        self.whole_families, self.families = whole_families, set()
        self.page.on("filechooser", lambda chooser: None)
        self.page.evaluate(f"() => {{ window.reach = {REACH}; {HELPERS} {LOOK} }}")
        self.followed = set()
        self.moved_to = None  # the value of the last slider, which its own box is then asked for

    def expect(self, name, act, *ways):
        """Each of `ways` is parts that must all change. Afterwards, Back returns to where it began."""
        start = self.page.evaluate("(window.before = look(), [location.href, navigation.currentEntry.key])")
        self.page.evaluate(SPARE_ENTRY)
        act()
        self.checked += 1
        try:
            changed = "ways => { const now = look(); return ways.some(w => w.every(p => now[p] !== before[p])); }"
            self.page.wait_for_function(changed, arg=ways, polling=40, timeout=30_000)
        except NoChange:
            self.failures.append(f"{start[0]}: {name} had no effect")
        notices = self.board.notices
        if any(words in notices for words in COMPLAINTS):
            self.failures.append(f"{start[0]}: {name} gave “{notices}”")
        self.moved_to = self.page.evaluate("""() => {
            document.querySelectorAll('dialog').forEach(dialog => dialog.close());
            return document.querySelector('.slider:focus-within .number')?.value;
        }""")
        self.board.return_to(start[1])
        assert self.page.evaluate("location.href") == start[0]

    def operate(self, control, kind, name):
        whole = ["address", "drawn"]
        if kind == "range":
            key = "PageDown" if control.evaluate("n => n.valueAsNumber > (+n.min + +n.max) / 2") else "PageUp"
            self.expect(name, lambda: self._slide(control, key), whole)
        elif name == "Markdown":  # Back does not change a draft, so it is put back by hand
            box = self.page.get_by_label(name)
            for text in (box.input_value() + "\n## One more\n\nWords.", box.input_value()):
                self.expect(name, lambda text=text: (box.fill(text), box.blur()), ["drawn"])
        elif kind in ("text", "number", "textarea"):
            text = self.moved_to if name.endswith("exact value") else "3" if control.input_value() != "3" else "2"
            self.expect(name, lambda: (control.fill(text), control.blur()), ["address"], ["drawn"])
        elif kind == "select-one":
            other = control.evaluate("n => [...n.options].findLast(option => !option.selected)?.value")
            if other is not None and not name.endswith("Picture of"):  # which only steers the two buttons beside it
                self.expect(name, lambda: control.select_option(other), whole)
        elif kind in ("checkbox", "a"):
            self.expect(name, control.click, whole)
        else:
            self.expect(name, control.click, ["drawn"], ["local"])

    def use_everything(self, shared=True):
        """`shared` includes the buttons that every step of every lesson has."""
        for panel, target, at in self.page.locator("[data-panel]").evaluate_all(MARKS):
            self._drag(panel, target, at)
        for found in sorted(self.page.evaluate(DESCRIBE, CONTROLS), key=needs_plotly):
            # Start again has nothing to undo yet. It is tested with the course page and with practice.
            wanted = found["usable"] and not found["chosen"] and found["name"] != "Start again"
            if not wanted or (found["shared"] and not shared) or found["href"] in self.followed:
                continue
            if found["href"]:
                self.followed.add(found["href"])
            if needs_plotly(found):
                self.board.allow_plotly()
            control = self._find(found)
            if found["family"] in self.families:
                self._reach(control, found["name"])
            else:
                self.operate(control, found["kind"], found["name"])
            if found["family"] and not self.whole_families:
                self.families.add(found["family"])
        self.page.evaluate("reveal(document.body)")

    def use_every_step(self, shared):
        """Each step is reached by its dot, which is the test of that dot."""
        dots = self.board.root.locator("a.dot")
        self.followed |= set(dots.evaluate_all("dots => dots.slice(1).map(dot => dot.href)"))
        self.use_everything(shared)
        for dot in dots.all()[1:]:
            before = self.page.evaluate("look()")
            dot.click()
            after = self.board.rest().page.evaluate("look()")
            assert after["address"] != before["address"] and after["drawn"] != before["drawn"]
            assert not self.board.notices
            self.use_everything(shared=False)

    def _slide(self, control, key):
        """Over part of its range a slider may rightly change nothing, as C does past the hard margin."""
        for press in (key, "Home", "End"):
            control.press(press)
            self.page.wait_for_selector("[data-answered]")
            if self.page.evaluate("look().drawn !== before.drawn"):
                return

    def _find(self, found):
        """Some controls come back only when long work is done."""
        for _ in range(2):
            if self.page.evaluate(FIND, [CONTROLS, found]):
                return self.page.locator("[data-found]")
            self.board.rest()
        raise AssertionError(f"{found['name']} did not come back")

    def _reach(self, control, name):
        self.checked += 1
        if not control.evaluate_all("([node]) => takesClicks(node)"):
            self.failures.append(f"{self.page.url}: {name} cannot be clicked")

    def _drag(self, panel, target, at):
        for move in self.board.panel(panel).get_by_role("button", name="Move", exact=True).all():
            move.click()
        (x, y), box = self.board.pixel(panel, at), self.board.panel(panel).bounding_box()
        inward = (
            x + (45 if x < box["x"] + box["width"] / 2 else -45),
            y + (35 if y < box["y"] + box["height"] / 2 else -35),
        )
        if target == "tail":  # a tail bends only away from the other one
            inward = x, y + 35

        def drag():
            self.board.drag((x, y), inward, steps=2, release=False).page.mouse.up()

        self.expect(f"{target} in {panel}", drag, ["address", "drawn"])


def operator(visit, link):
    return Operator(visit(link, permissions=["clipboard-read", "clipboard-write"]), whole_families=link == WHOLE)


def test_the_menu_lists_every_page(visit):
    listed = visit().page.locator("nav .popup a").evaluate_all("links => links.map(a => a.dataset.to ?? a.pathname)")
    assert listed == [*ROUTES, "/streamlit"]


@pytest.mark.parametrize("link", EXPLORE_LINKS)
def test_every_control_of_an_explore_page(visit, link):
    user = operator(visit, link)
    user.use_everything()
    assert user.checked > 25 and not user.failures


def test_every_control_on_an_upload(visit):
    user = operator(visit, "")
    user.board.upload(TABLE).use_data()
    user.use_everything()
    assert user.checked > 25 and not user.failures


@pytest.mark.parametrize("name", [name for name in ROUTES if name not in (*EXPLORE, *LEFT_OUT)])
def test_every_control_of_every_step(visit, name):
    user = operator(visit, name)
    user.use_every_step(shared=name not in LESSONS[1:])
    assert user.checked > 3 and not user.failures
