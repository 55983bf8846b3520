"""A hire desk on Bootstrap 3, moved to 5 as the migration guides say: new markup, and new icons."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def desk(tab, version):
    tab.goto("/")


def dialog(tab, version):
    desk(tab, version)
    tab.get_by_role("button", name="New hire").click()
    tab.locator("#hirer").wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release("3.4.1", npm=["bootstrap@3.4.1", "jquery@3.7.1"], build="cp $VERSION.html index.html"),
    Release("5.3.3", npm=["bootstrap@5.3.3", "bootstrap-icons@1.11.3"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "desk",
            desk,
            [
                Target("click", ".navbar-nav > li > a", ".navbar-nav .nav-link", each=3),
                Target("enter", ".navbar-form input", "form.d-flex input"),
                Target("click", ".navbar-form button", "form.d-flex button"),
                Target("click", ".alert .close", ".alert .btn-close"),
                Target("read", ".alert-warning span.text", ".alert-warning span.text"),
                Target("click", ".nav-tabs a", ".nav-tabs button", each=2),
                Target("read", ".panel-body .lead", ".card-body .display-6", each=2),
                Target("see", ".panel-title >> nth=1", ".card-header >> nth=1"),
                Target("click", "tbody .btn-default", "tbody .btn-outline-secondary", each=2),
                Target("click", "tbody .btn-danger >> nth=2", "tbody .btn-outline-danger >> nth=2"),
                Target("read", "tbody .label >> nth=1", "tbody .badge >> nth=1"),
                Target("list", "tbody tr", "tbody tr"),
                Target("click", ".pagination a >> nth=-1", ".pagination a >> nth=-1"),
                Target("click", ".pagination a >> nth=2", ".pagination a >> nth=2"),
                Target("click", ".pull-right.btn-primary", ".float-end.btn-primary"),
                Target("click", ".btn-link", None),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                Target("click", ".modal .close", ".modal .btn-close"),
                Target("enter", ".modal .form-group input", ".modal .mb-3 input", each=2),
                Target("enter", ".modal select", ".modal select"),
                Target("click", ".modal .checkbox input", ".modal .form-check-input"),
                Target("click", ".modal-footer button", ".modal-footer button", each=2),
            ],
        ),
    ],
)
