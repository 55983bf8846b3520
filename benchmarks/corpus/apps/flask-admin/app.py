"""A ferry timetable in Flask-Admin, whose default theme went from Bootstrap 2 to Bootstrap 4."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def sailings(tab, version):
    tab.goto("/admin/sailing/")


def filtered(tab, version):
    tab.goto("/admin/sailing/?search=S-2&flt0_0=Tern")
    tab.locator("a.dropdown-toggle", has_text="With selected").click()


def form(tab, version):
    tab.goto("/admin/sailing/edit/?id=2")
    tab.click("[name=_continue_editing]")
    tab.locator(".alert").wait_for()
    tab.wait_for_load_state()


def details(tab, version):
    tab.goto("/admin/sailing/details/?id=3")


def dialog(tab, version):
    tab.goto("/admin/harbour/")
    tab.locator("tbody a[title^=Edit]").nth(1).click()
    tab.locator(".modal #name").wait_for()
    tab.wait_for_timeout(500)


OLD = ["flask==1.1.4", "markupsafe==2.0.1", "wtforms==2.3.3", "sqlalchemy==1.3.24"]
NEW = ["flask==3.1.2", "wtforms==3.2.1", "sqlalchemy==2.0.43"]
APPLICATION = Application(
    Release("1.5.8", pip=["flask-admin==1.5.8", *OLD], serve="python server.py"),
    Release("2.0.0", pip=["flask-admin==2.0.0", *NEW], serve="python server.py"),
    [
        Screen(
            "list",
            sailings,
            [
                Target("click", "a.brand", "a.navbar-brand"),
                same("click", ".navbar a:text-is('Home')"),
                same("click", ".navbar .dropdown-toggle"),
                Target("read", ".nav-tabs .active a", ".nav-tabs a.active"),
                same("click", "a[title='Create New Record']"),
                same("click", "a[title=Export]"),
                same("click", ".nav-tabs .dropdown-toggle", each=3),
                same("enter", "input[name=search]"),
                same("click", ".action-rowtoggle"),
                same("click", ".action-checkbox >> nth=3"),
                same("click", "th.col-seats a"),
                same("see", "th.col-harbour"),
                same("click", "a[title='View Record'] >> nth=1"),
                same("click", "a[title='Edit Record'] >> nth=4"),
                same("click", "tbody form button", each=2),
                same("read", "td.col-harbour >> nth=3"),
                same("read", "td.col-seats >> nth=1"),
                same("list", ".model-list tbody tr"),
                same("click", ".pagination a:text-is('3')"),
                same("click", ".pagination a:text-is('>')"),
            ],
        ),
        Screen(
            "filtered",
            filtered,
            [
                Target("click", ".open .dropdown-menu a", ".dropdown-menu.show a"),
                Target("click", ".search-form a.clear", "form[role=search] .input-group-append a"),
                same("enter", "input[name=search]"),
                same("click", "#filter_form .pull-right a"),
                same("click", ".remove-filter"),
                same("click", ".filter-op .select2-choice"),
                same("enter", "input.filter-val"),
                same("list", "td.col-code"),
                same("click", "tbody form button >> nth=2"),
            ],
        ),
        Screen(
            "form",
            form,
            [
                same("read", ".alert-success"),
                same("click", ".alert .close"),
                same("click", ".nav-tabs a:text-is('List')", also=".navbar a:text-is('Sailing')"),
                same("click", ".nav-tabs a:text-is('Details')"),
                same("click", "#s2id_harbour .select2-choice"),
                same("enter", "#code"),
                same("enter", "#seats"),
                same("enter", "#day"),
                same("click", "#pets"),
                same("enter", "#notes"),
                same("click", ".admin-form .btn-primary"),
                same("click", "[name=_add_another]"),
                same("click", "[name=_continue_editing]"),
                same("click", ".admin-form .btn-danger"),
            ],
        ),
        Screen(
            "details",
            details,
            [
                same("enter", "#fa_filter"),
                Target("see", ".fa_filter_container .add-on", ".fa_filter_container label"),
                same("click", ".nav-tabs a:text-is('Edit')"),
                same("read", "tr:has(b:text-is('Vessel')) td >> nth=1"),
                same("read", "tr:has(b:text-is('Seats')) td >> nth=1"),
                same("see", "b:text-is('Notes')"),
                same("list", "table.searchable tr"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                Target("see", ".modal-header h3", ".modal-title"),
                same("click", ".modal-header .close"),
                same("enter", ".modal #name"),
                same("click", ".modal .btn-primary"),
                same("click", ".modal .btn-danger"),
            ],
        ),
    ],
)
