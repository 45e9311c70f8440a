"""Every control of every page and lesson step, found from the page itself, so that a new one is tested by existing."""

import pytest
from playwright.sync_api import TimeoutError as NoChange

from representer.pages import COURSE, ROUTES

EXPLORE = [name for name, route in ROUTES.items() if route.section == "Explore"]
LESSONS = [path for path, entry in COURSE.entries.items() if entry.number]
CONTROLS = ":is(.board, .below) :is(button, a[href], input, select, textarea, summary)"
DESCRIBE = """nodes => nodes.map(node => {
    const group = node.closest('[role=group]');
    return {
        kind: node.type ?? node.localName,
        href: node.href,
        name: [group?.ariaLabel, node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent].join(' ').trim(),
        usable: !node.disabled && !node.readOnly && !node.closest('[hidden]') && node.target !== '_blank',
        chosen: node.ariaPressed === 'true' || node.matches('.current, [aria-current]'),
        shared: Boolean(node.closest('.buttons, .below')),
    };
})"""
#: What a user can see change, in three parts: the address, what the visit drew, and the page's own state.
LOOK = """window.look = () => {
    const app = document.querySelector('.app');
    const figures = [...app.querySelectorAll('[data-panel]')].map(({ cell }) => [cell.figure, cell.spec.cursor?.x]);
    const states = [...app.querySelectorAll('[aria-pressed], details, dialog')].map(n => n.ariaPressed ?? n.open);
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
for (const [owner, name] of [[URL, 'createObjectURL'], [navigator.clipboard, 'writeText']]) {
    const real = owner[name].bind(owner);
    owner[name] = (...rest) => (window.handedOver++, real(...rest));
}
addEventListener('click', ({ target }) => target.type === 'file' && window.handedOver++, true);"""
MARKS = """panels => panels.flatMap(({ cell, dataset }) => {
    const draggable = cell.scene.data.filter(trace => trace.meta?.event && trace.x.length);
    const marks = new Map(draggable.map(trace => [trace.meta.event, [trace.x[0], trace.y[0]]]));
    if (cell.spec.cursor) marks.set('cursor', [cell.spec.cursor.x, cell.scene.y.invert(cell.scene.box.bottom - 9)]);
    return [...marks].map(([target, at]) => [dataset.panel, target, at]);
})"""
TABLE = "length,depth,kind\n" + "\n".join(f"{40 + i},{i * 7 % 11}.5,{'ab'[i % 3 == 0]}" for i in range(32))


def needs_plotly(found):
    return found["name"].startswith(("Save as", "Web page"))


class Operator:
    def __init__(self, board):
        self.board, self.page, self.failures, self.operated = board, board.page, [], 0
        self.page.on("filechooser", lambda chooser: None)
        self.page.evaluate(LOOK)
        self.followed = set()
        self.moved_to = None  # the value of the last slider, which its own box is then asked for

    def expect(self, name, act, *ways):
        """Each of `ways` is parts that must all change. Afterwards, Back returns to where it began."""
        start = self.page.evaluate("(window.before = look(), [location.href, navigation.currentEntry.key])")
        act()
        self.operated += 1
        try:
            changed = "ways => { const now = look(); return ways.some(w => w.every(p => now[p] !== before[p])); }"
            self.page.wait_for_function(changed, arg=ways, polling=40, timeout=30_000)
        except NoChange:
            self.failures.append(f"{start[0]}: {name} had no effect")
        if any(words in self.board.notices for words in ("went wrong", "not a number", "could not be used")):
            self.failures.append(f"{start[0]}: {name} gave “{self.board.notices}”")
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
        controls = self.page.locator(CONTROLS)
        for panel, target, at in self.page.locator("[data-panel]").evaluate_all(MARKS):
            self._drag(panel, target, at)
        for found in sorted(controls.evaluate_all(DESCRIBE), key=needs_plotly):
            # Start again has nothing to undo yet. It is tested with the course page and with practice.
            wanted = found["usable"] and not found["chosen"] and found["name"] != "Start again"
            if not wanted or (found["shared"] and not shared) or found["href"] in self.followed:
                continue
            if found["href"]:
                self.followed.add(found["href"])
            if needs_plotly(found):
                self.board.allow_plotly()
            control = self._find(controls, found)
            self._reveal(control)
            self.operate(control, found["kind"], found["name"])
        self._reveal(self.board.root)

    def _slide(self, control, key):
        """Over part of its range a slider may rightly change nothing, as C does past the hard margin."""
        for press in (key, "Home", "End"):
            control.press(press)
            self.page.wait_for_selector("[data-answered]")
            if self.page.evaluate("look().drawn !== before.drawn"):
                return

    def _find(self, controls, found):
        """Some controls come back only when long work is done."""
        for _ in range(2):
            now = [(other["kind"], other["name"], other["href"]) for other in controls.evaluate_all(DESCRIBE)]
            if (wanted := (found["kind"], found["name"], found["href"])) in now:
                return controls.nth(now.index(wanted))
            self.board.rest()
        raise AssertionError(f"{found['name']} did not come back")

    def _reveal(self, control):
        control.evaluate("""node => document.querySelectorAll('details').forEach(details => {
            details.open = details.contains(node) && node.parentElement !== details;
        })""")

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
    return Operator(visit(link, permissions=["clipboard-read", "clipboard-write"], plotly=False))


def test_the_menu_lists_every_page(visit):
    listed = visit().page.locator("nav .popup a").evaluate_all("links => links.map(link => link.dataset.to)")
    assert listed == list(ROUTES)


@pytest.mark.parametrize("link", [*(f"{page}?n=20" for page in EXPLORE), "lab?data=penguins", "compare?n=20&lecture=1"])
def test_every_control_of_an_explore_page(visit, link):
    user = operator(visit, link)
    user.use_everything()
    assert user.operated > 25 and not user.failures


def test_every_control_on_an_upload(visit):
    user = operator(visit, "")
    user.board.upload(TABLE.encode()).use_data()
    user.use_everything()
    assert user.operated > 25 and not user.failures


@pytest.mark.parametrize("name", [name for name in ROUTES if name not in EXPLORE])
def test_every_control_of_every_step(visit, name):
    user = operator(visit, name)
    user.use_everything(shared=name not in LESSONS[1:])
    for step in user.board.root.locator("a.dot").all()[1:]:
        step.click()
        user.board.rest()
        user.use_everything(shared=False)
    assert user.operated > 3 and not user.failures
