"""An orchard survey in Datasette, from 0.35 to a 1.0 alpha."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def at(path):
    return lambda tab, version: tab.goto(path)


SERVE = "datasette serve orchard.db -m metadata.json -h 127.0.0.1 -p $PORT"
OLD = ["datasette==0.35", "markupsafe==2.0.1", "setuptools==69.5.1", "uvicorn==0.22.0", "pint==0.19.2"]
MEND = "uv pip install -q aiofiles==0.8.0"  # the one that 0.35 asks for does not run on Python 3.11
APPLICATION = Application(
    Release("0.35", pip=OLD, build=f"{MEND}; python seed.py", serve=SERVE),
    Release("1.0a19", pip=["datasette==1.0a19"], build="python seed.py", serve=SERVE),
    [
        Screen(
            "home",
            at("/"),
            [
                same("see", "h1"),
                same("read", ".metadata-description"),
                same("click", "h2 a"),
                same("read", "p:text('33 rows')"),
                same("click", "a[href='/orchard/harvests']"),
                same("list", "a[title$=rows]"),
                same("click", ".ft a >> nth=0"),
                Target("click", ".bd a[href='/licence']", ".content a[href='/licence']", also=".ft a[href='/licence']"),
            ],
        ),
        Screen(
            "database",
            at("/orchard"),
            [
                same("click", ".crumbs a[href='/']"),
                Target("click", ".bd a[href='/licence']", None),
                same("see", "form.sql h3"),
                Target("enter", ".CodeMirror textarea", ".cm-content"),
                same("click", "#sql-format"),
                same("click", "form.sql [type=submit]"),
                same("click", ".db-table a[href$=plots]"),
                same("read", ".db-table:has(a[href$=trees]) p >> nth=-1"),
                same("read", ".db-table em >> nth=0"),
                same("list", ".db-table"),
                same("click", "a[href*=_show_hidden]"),
                same("see", "h2:text-is('Views')"),
            ],
        ),
        Screen(
            "table",
            at("/orchard/trees?height__gt=200&_facet=fruit&_size=5"),
            [
                same("click", ".crumbs a[href='/orchard']"),
                same("read", "h3:text('rows')"),
                same("enter", "#_search"),
                same("enter", "[name=_filter_column_1]"),
                same("enter", "[name=_filter_op_1]"),
                same("enter", "[name=_filter_value_1]"),
                same("enter", "[name=_filter_column]"),
                same("enter", "[name=_filter_value]"),
                same("click", ".filter-row [type=submit]"),
                same("click", "a.not-underlined"),
                same("click", ".export-links a:text-is('CSV')"),
                same("click", ".suggested-facets a"),
                same("read", ".facet-info-name strong"),
                same("click", ".facet-info a.cross"),
                same("click", ".facet-info a:text-is('plum')"),
                same("read", ".facet-info li:has-text('quince')"),
                same("list", ".facet-info li"),
                same("click", "th.col-id a"),
                same("click", "th.col-height a"),
                same("click", "td.col-id a >> nth=2"),
                same("click", "td.col-plot a >> nth=3"),
                same("read", "td.col-height >> nth=1"),
                same("list", ".rows-and-columns tbody tr"),
                same("click", "a:text-is('Next page')"),
                same("click", "#export a:text-is('array')"),
                same("click", "[name=_labels]"),
                same("click", "#export [type=submit]"),
                same("read", "pre.wrapped-sql"),
                Target("click", ".ft a[href='/licence']", None),
            ],
        ),
        Screen(
            "query",
            at("/orchard?sql=select+label,+height+from+trees+where+fruit+%3D+:fruit&fruit=pear"),
            [
                same("read", "form.sql h3 >> nth=0"),
                same("click", ".show-hide-sql a"),
                Target("read", ".CodeMirror-line", ".cm-line"),
                same("enter", "#qp1"),
                same("click", "form.sql [type=submit]"),
                same("click", ".export-links a:text-is('json')"),
                same("list", "td.col-label"),
                Target("see", ".bd > p:text('Data license')", None),
            ],
        ),
        Screen(
            "row",
            at("/orchard/trees/2"),
            [
                same("read", "h1"),
                same("click", ".crumbs a >> nth=2"),
                same("read", "td.col-fruit"),
                same("see", "h2"),
                same("click", "a[href*='harvests?']"),
            ],
        ),
    ],
)
