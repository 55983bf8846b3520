"""The admin site of a parts depot, from Django 2.2 to 5.2."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def signed_in(path):
    def open_screen(tab, version):
        tab.goto(f"/admin/{path}")
        if tab.locator("#login-form").count():
            tab.fill("#id_username", "admin")
            tab.fill("#id_password", "depot")
            tab.click("[type=submit]")
        tab.locator("#user-tools").wait_for()
        tab.wait_for_load_state()

    return open_screen


def saved(tab, version):
    signed_in("depot/warehouse/2/change/")(tab, version)
    tab.click("[name=_continue]")
    tab.locator(".messagelist").wait_for()
    tab.wait_for_load_state()


def release(number):
    settings = "export PYTHONPATH=. DJANGO_SETTINGS_MODULE=depot.settings"
    return Release(
        number,
        pip=[f"django=={number}"],
        build=f"{settings}; rm -f live.sqlite3; python seed.py; mv live.sqlite3 seed.sqlite3",
        serve=f"{settings}; cp seed.sqlite3 live.sqlite3; django-admin runserver --noreload 127.0.0.1:$PORT",
    )


APPLICATION = Application(
    release("2.2.28"),
    release("5.2.7"),
    [
        Screen(
            "index",
            signed_in(""),
            [
                Target("click", "#user-tools a[href*=logout]", "#logout-form button"),
                same("click", "#user-tools a[href*=password]"),
                same("read", "#user-tools strong"),
                same("see", "#site-name a"),
                same("click", ".model-part th a", also=".model-part .changelink"),
                same("click", ".model-tag .addlink"),
                same("click", ".model-user .changelink", also=".model-user th a"),
                same("see", "#recent-actions-module h2"),
                same("list", ".app-depot tbody th a"),
            ],
        ),
        Screen(
            "list",
            signed_in("depot/part/"),
            [
                same("click", ".object-tools .addlink", also="#nav-sidebar .model-part .addlink"),
                same("enter", "#searchbar"),
                same("click", "#changelist-search [type=submit]"),
                Target("click", ".date-back a", "a.date-back"),
                same("click", ".toplinks a:text('February')"),
                Target(
                    "see",
                    "#changelist-filter h3:text('By warehouse')",
                    "#changelist-filter summary:text('By warehouse')",
                ),
                same("click", "#changelist-filter a:text-is('All') >> nth=1"),
                same("click", "#changelist-filter a:text-is('No')"),
                same("enter", "select[name=action]"),
                same("click", ".actions button"),
                same("read", ".action-counter"),
                same("click", "#action-toggle"),
                same("click", ".action-select >> nth=2"),
                same("click", ".sortoptions .toggle"),
                same("click", ".column-warehouse .text a"),
                same("click", ".field-name a >> nth=1"),
                same("read", "td.field-warehouse >> nth=3"),
                same("enter", "#id_form-3-stock"),
                same("list", "#result_list tbody tr"),
                same("click", ".paginator a.end"),
                same("click", ".paginator [name=_save]"),
            ],
        ),
        Screen(
            "form",
            signed_in("depot/part/2/change/"),
            [
                same("click", "#user-tools a[href='/']"),
                same("click", ".historylink"),
                same("enter", "#id_code"),
                Target("see", ".field-code .help", ".field-code .help > div"),
                same("enter", "#id_warehouse"),
                same("click", "#change_id_warehouse", also="#view_id_warehouse"),
                same("click", "#add_id_warehouse"),
                same("click", "#id_active"),
                same("click", ".datetimeshortcuts a >> nth=0"),
                same("click", "#calendarlink0"),
                same("enter", "#id_tags_input"),
                same("enter", "#id_tags_from"),
                same("enter", "#id_tags_to"),
                Target("click", "#id_tags_add_all_link", "#id_tags_add_all"),
                Target("click", "#id_tags_add_link", "#id_tags_add"),
                Target("click", "#id_tags_remove_link", "#id_tags_remove"),
                Target("click", "#id_tags_remove_all_link", "#id_tags_remove_all"),
                Target("see", ".selector-chosen h2", ".selector-chosen-title label"),
                Target("click", "#fieldsetcollapser0", "fieldset.collapse summary"),
                same("enter", "#id_batch_set-1-quantity"),
                same("click", "#id_batch_set-0-DELETE"),
                same("click", ".add-row a"),
                same("click", "[name=_addanother]"),
                same("click", "a.deletelink"),
            ],
            "de",
        ),
        Screen(
            "delete",
            signed_in("depot/part/3/delete/"),
            [
                same("read", "#content h1"),
                same("read", "#content > p"),
                same("list", "#content > ul:nth-of-type(1) > li"),
                same("click", "#content [type=submit]"),
                same("click", ".cancel-link"),
                same("click", ".breadcrumbs a >> nth=2", also="#nav-sidebar .model-part th a"),
                Target("click", "#user-tools a[href*=logout]", "#logout-form button"),
            ],
            "ja",
        ),
        Screen(
            "saved",
            saved,
            [
                same("read", ".messagelist .success"),
                same("click", ".messagelist a"),
                same("see", "#content h1"),
                same("enter", "#id_name"),
                same("click", "[name=_save]"),
                same("click", "[name=_continue]"),
            ],
            "ja",
        ),
    ],
)
