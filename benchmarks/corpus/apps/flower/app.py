"""Flower watching one Celery worker, from 1.0 on Bootstrap 2 to 2.0 on Bootstrap 5."""

from benchmarks.corpus.application import Application, Release, Screen, Target

LAST_TASK = "/task/44444444-0000-4000-8000-444444444444"


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def once_it_has(tab, path, words):
    for _ in range(40):
        if words in tab.goto(path).text():
            return
        tab.wait_for_timeout(300)
    raise TimeoutError(f"{path} never had {words}")


def task(tab, version):
    once_it_has(tab, LAST_TASK, "SUCCESS")


def workers(tab, version):
    task(tab, version)
    tab.goto("/")
    tab.get_by_role("link", name="celery@mill").wait_for()


def tasks(tab, version):
    task(tab, version)
    tab.goto("/tasks")
    tab.get_by_text("FAILURE").wait_for()


def worker(tab, version):
    task(tab, version)
    once_it_has(tab, "/worker/celery@mill", "mill.grind")


def limits(tab, version):
    worker(tab, version)
    tab.get_by_text("Limits", exact=True).click()
    tab.wait_for_timeout(400)


BOTH = ["celery==5.3.6", "tornado==6.4.1", "setuptools==69.5.1"]
SERVE = "FLOWER_UNAUTHENTICATED_API=true python server.py"
APPLICATION = Application(
    Release("1.0.0", pip=["flower==1.0.0", *BOTH], serve=SERVE),
    Release("2.0.1", pip=["flower==2.0.1", *BOTH], serve=SERVE),
    [
        Screen(
            "workers",
            workers,
            [
                Target("click", "a.brand", "a.navbar-brand", also=".navbar a[href='/workers']"),
                Target("click", ".navbar a[href='/dashboard']", ".navbar a[href='/workers']", also="a.navbar-brand"),
                same("click", ".navbar a[href='/broker']"),
                Target("click", ".navbar a:text-is('Docs')", ".navbar a:text-is('Documentation')"),
                Target("click", ".navbar a:text-is('Code')", ".navbar a[href*=github]"),
                Target("click", "#btn-active", None),
                Target("read", "#btn-processed", "tfoot a[href='/tasks']"),
                Target("click", "#btn-failed", "tfoot a[href*=FAILURE]"),
                Target("click", "#btn-succeeded", "tfoot a[href*=SUCCESS]"),
                Target("read", "#btn-retried", "tfoot th >> nth=6"),
                same("enter", ".dataTables_filter input"),
                Target("click", ".dataTables_scrollHead th >> nth=0", "thead th >> nth=0"),
                Target("click", ".dataTables_scrollHead th >> nth=4", "thead th >> nth=4"),
                same("click", "#workers-table tbody a"),
                Target("read", "#workers-table .label", "#workers-table .badge"),
                same("read", "#workers-table tbody td >> nth=5"),
                same("read", ".dataTables_info"),
            ],
        ),
        Screen(
            "tasks",
            tasks,
            [
                same("enter", ".dataTables_length select"),
                same("enter", ".dataTables_filter input"),
                same("click", ".dataTables_scrollHead th:text-is('State')"),
                same("click", ".dataTables_scrollHead th:text-is('Started')"),
                same("see", ".dataTables_scrollHead th:text-is('UUID')"),
                same("click", "tr[id^='2222'] a[href^='/task/']"),
                same("click", "tr[id^='1111'] a[href^='/worker/']"),
                Target("read", "tr[id^='3333'] .label", "tr[id^='3333'] .badge"),
                Target("read", "tr[id^='1111'] .label", "tr[id^='1111'] .badge"),
                same("read", "tr[id^='2222'] td:text-is('175')"),
                same("list", "#tasks-table tbody tr"),
                same("read", ".dataTables_info"),
                same("see", "#tasks-table_next"),
            ],
        ),
        Screen(
            "task",
            task,
            [
                same("click", ".navbar a[href='/tasks']"),
                same("read", "h2 small"),
                Target("see", "caption:text('Basic')", None),
                Target("see", "caption:text('Advanced')", None),
                Target("read", "td .label", "td .badge"),
                same("read", "td:text-is('Result') + td"),
                same("read", "td:text-is('args') + td"),
                same("read", "td:text-is('Retries') + td"),
                same("click", "td a[href^='/worker/']"),
                same("click", "td a[href^='/task/']"),
            ],
        ),
        Screen(
            "worker",
            worker,
            [
                same("read", "#workername"),
                Target("see", ".page-header small", None),
                Target("click", ".btn-group .dropdown-toggle", "#worker-group"),
                same("click", "a[href='#tab-broker']"),
                same("click", "a[href='#tab-tasks']"),
                same("list", ".nav-tabs a"),
                same("see", "#tab-pool caption"),
                same("read", "td:text-is('Prefetch Count') + td"),
                same("see", "#tab-pool legend"),
                same("enter", "#pool-size"),
                same("click", "#tab-pool button:text-is('Grow')"),
                same("click", "#tab-pool button:text-is('Shrink')"),
                same("enter", "#min-autoscale"),
                same("enter", "#max-autoscale"),
                same("click", "#tab-pool button:text-is('Apply')"),
            ],
        ),
        Screen(
            "limits",
            limits,
            [
                Target("see", "#tab-limits h3", "#tab-limits caption"),
                same("read", "#tab-limits th >> nth=0"),
                same("enter", "#tab-limits tr:has-text('mill.share') input", each=2),
                same("click", "#tab-limits tr:has-text('mill.share') button:text-is('Apply')"),
                same("click", "#tab-limits tr:has-text('mill.grind') button:text-is('Soft')"),
                same("click", "#tab-limits tr:has-text('mill.share') button:text-is('Hard')"),
                same("click", "a[href='#tab-pool']"),
            ],
        ),
    ],
)
