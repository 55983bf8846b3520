"""A small manual, moved from Sphinx 1.8 with the classic theme to Sphinx 8 with Furo."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def at(path):
    return lambda tab, version: tab.goto(path)


def search(tab, version):
    tab.goto("/en/search.html?q=sensor")
    tab.get_by_text("Search finished").wait_for()
    tab.wait_for_timeout(500)


BUILD = "for language in en de ja; do sphinx-build -q -E -b html -D language=$language docs $language; done"
OLD = [
    "sphinx==1.8.6",
    "jinja2==3.0.3",
    "docutils==0.17.1",
    "alabaster==0.7.12",
    "sphinxcontrib-websupport==1.2.4",
    "sphinxcontrib-serializinghtml==1.1.5",
    "setuptools==69.5.1",
]
APPLICATION = Application(
    Release("1.8.6", pip=OLD, build=BUILD),
    Release("8.1.3", pip=["sphinx==8.1.3", "furo==2024.8.6"], build=BUILD),
    [
        Screen(
            "home",
            at("/en/index.html"),
            [
                same("see", "h1"),
                Target("click", ".related a[href='genindex.html'] >> nth=0", "article a[href='genindex.html']"),
                Target("click", ".related a[href='py-modindex.html'] >> nth=0", "article a[href='py-modindex.html']"),
                Target("click", ".related a:text-is('next') >> nth=0", "a.next-page", also="a[href='install.html']"),
                same("click", ".toctree-wrapper a[href='usage.html']", also=".sidebar-tree a[href='usage.html']"),
                same("click", ".toctree-wrapper a[href='api.html#classes']"),
                same("list", ".toctree-wrapper .toctree-l1 > a"),
                same("see", ".toctree-wrapper .caption-text"),
                Target("click", ".body a[href='search.html']", "article a[href='search.html']"),
                Target(
                    "click", ".sphinxsidebar a[href='#indices-and-tables']", ".toc-tree a[href='#indices-and-tables']"
                ),
                Target("click", ".this-page-menu a", ".view-this-page a"),
                Target("enter", "#searchbox [name=q]", ".sidebar-search"),
                Target("click", "#searchbox [type=submit]", None),
                Target("see", ".sphinxsidebar h3:text('This Page')", None),
                Target("read", ".footer", ".left-details"),
            ],
        ),
        Screen(
            "guide",
            at("/de/usage.html"),
            [
                Target("click", ".related a[href='genindex.html'] >> nth=0", None),
                Target(
                    "click",
                    ".related a:text-is('weiter') >> nth=0",
                    "a.next-page",
                    also=".sidebar-tree a[href='api.html']",
                ),
                Target(
                    "click",
                    ".topless a[href='install.html']",
                    "a.prev-page",
                    also=".sidebar-tree a[href='install.html']",
                ),
                Target("click", ".nav-item-0 a >> nth=0", "a.sidebar-brand"),
                same("click", "a[title='tidegauge.read']"),
                same("click", "a.footnote-reference"),
                Target("click", "a.fn-backref", "a[role=doc-backlink]"),
                same("read", ".highlight pre"),
                same("see", ".warning .admonition-title"),
                Target("read", ".note p.last", ".note p >> nth=1"),
                same("read", "#stations tbody tr:nth-child(2) td:nth-child(3)"),
                same("list", "#stations table:not(.footnote) tbody tr"),
                same("read", ".versionmodified"),
                Target("click", ".sphinxsidebar a[href='#stations']", ".toc-tree a[href='#stations']"),
                Target("enter", "#searchbox [name=q]", ".sidebar-search"),
                Target("click", ".this-page-menu a", ".view-this-page a"),
            ],
            "de",
        ),
        Screen(
            "reference",
            at("/ja/api.html"),
            [
                Target("click", ".related a[href='py-modindex.html'] >> nth=0", None),
                Target(
                    "click",
                    ".related a:text-is('前へ') >> nth=1",
                    "a.prev-page",
                    also=".sidebar-tree a[href='usage.html']",
                ),
                same("read", "[id='tidegauge.calibrate']"),
                same("see", "[id='tidegauge.Gauge'] .descname"),
                same("list", ".descname"),
                Target("see", "th.field-name >> nth=1", "dt.field-even"),
                Target("read", ".field-even .field-body p", "dd.field-even p"),
                same("click", "a[title='tidegauge.read']", also=".toc-tree a[href='#tidegauge.read']"),
                Target("click", ".sphinxsidebar a[href='#classes']", ".toc-tree a[href='#classes']"),
                Target("enter", "#searchbox [name=q]", ".sidebar-search"),
                Target("click", "#searchbox [type=submit]", None),
                Target("click", ".footer a", ".left-details a:text-is('Sphinx')"),
            ],
            "ja",
        ),
        Screen(
            "search",
            search,
            [
                Target("see", "#search-documentation", None),
                Target("enter", ".body [name=q]", ".sidebar-search"),
                Target("click", ".body [type=submit]", None),
                same("see", "#search-results h2"),
                same("read", "#search-results > p"),
                same("list", "ul.search > li"),
                same("click", "ul.search a[href^=usage]", also=".sidebar-tree a[href='usage.html']"),
                same("click", "ul.search a[href^=index]", also="a.sidebar-brand"),
                same("read", "ul.search .context >> nth=0"),
            ],
        ),
        Screen(
            "index",
            at("/en/genindex.html"),
            [
                same("see", "h1"),
                same("click", ".genindex-jumpbox a[href='#R']"),
                Target("see", "h2#G", "#G h2"),
                same("click", "a[href='api.html#tidegauge.Gauge.close']"),
                Target(
                    "click",
                    "a[href='api.html#module-tidegauge']",
                    "#T a[href='api.html#module-tidegauge']",
                    also="#M a",
                ),
                Target("click", ".related a[href='py-modindex.html'] >> nth=0", None),
            ],
        ),
    ],
)
