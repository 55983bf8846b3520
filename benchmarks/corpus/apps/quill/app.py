"""A garden centre's newsletter editor on Quill 1.3, moved to 2."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def editor(tab, version):
    tab.goto("/")
    tab.get_by_text("Crocuses").wait_for()


def headings(tab, version):
    editor(tab, version)
    tab.locator(".ql-header .ql-picker-label").click()
    tab.locator(".ql-expanded").wait_for()


def link(tab, version):
    editor(tab, version)
    tab.get_by_text("bulb catalogue").click()
    tab.locator(".letter .ql-action").wait_for()


def link_form(tab, version):
    link(tab, version)
    tab.locator(".letter .ql-action").click()
    tab.locator(".ql-editing input").wait_for()


APPLICATION = Application(
    Release("1.3.7", npm=["quill@1.3.7"], build="cp $VERSION.html index.html"),
    Release("2.0.3", npm=["quill@2.0.3"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "editor",
            editor,
            [
                Target("enter", "label input", "label input"),
                Target("enter", ".letter .ql-editor", ".letter .ql-editor"),
                Target("enter", ".footer .ql-editor", ".footer .ql-editor"),
                Target("click", ".ql-header .ql-picker-label", ".ql-header .ql-picker-label"),
                Target("click", ".ql-size .ql-picker-label", ".ql-size .ql-picker-label"),
                Target("click", ".ql-color .ql-picker-label", ".ql-color .ql-picker-label"),
                Target("click", ".ql-background .ql-picker-label", ".ql-background .ql-picker-label"),
                Target("click", ".ql-align .ql-picker-label", ".ql-align .ql-picker-label"),
                Target("click", ".letter button.ql-bold", ".letter button.ql-bold"),
                Target("click", ".letter button.ql-underline", ".letter button.ql-underline"),
                Target("click", "button.ql-list", "button.ql-list", each=2),
                Target("click", "button.ql-indent[value='+1']", "button.ql-indent[value='+1']"),
                Target("click", "button.ql-script[value=super]", "button.ql-script[value=super]"),
                Target("click", "button.ql-code-block", "button.ql-code-block"),
                Target("click", ".letter button.ql-link", ".letter button.ql-link"),
                Target("click", "button.ql-image", "button.ql-image"),
                Target("click", "button.ql-clean", "button.ql-clean"),
                Target("click", ".footer button.ql-bold", ".footer button.ql-bold"),
                Target("click", ".footer button.ql-link", ".footer button.ql-link"),
                Target("read", ".words", ".words"),
                Target("read", "pre.ql-syntax", "div.ql-code-block"),
                Target("list", ".letter .ql-editor ul > li", ".letter .ql-editor li[data-list=bullet]"),
                Target("see", ".ql-editor h2", ".ql-editor h2"),
                Target("click", "button:text-is('Send')", "button:text-is('Send')"),
            ],
        ),
        Screen(
            "headings",
            headings,
            [
                Target("click", ".ql-header .ql-picker-item", ".ql-header .ql-picker-item", each=2),
                Target(
                    "click",
                    ".ql-header .ql-picker-item:not([data-value])",
                    ".ql-header .ql-picker-item:not([data-value])",
                ),
                Target("list", ".ql-header .ql-picker-item", ".ql-header .ql-picker-item"),
            ],
        ),
        Screen(
            "link",
            link,
            [
                Target("read", ".letter .ql-preview", ".letter .ql-preview"),
                Target("click", ".letter .ql-action", ".letter .ql-action"),
                Target("click", ".letter .ql-remove", ".letter .ql-remove"),
            ],
        ),
        Screen(
            "link_form",
            link_form,
            [
                Target("enter", ".ql-editing input", ".ql-editing input"),
                Target("click", ".ql-editing .ql-action", ".ql-editing .ql-action"),
            ],
        ),
    ],
)
